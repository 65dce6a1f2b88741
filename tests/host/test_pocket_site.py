import pytest
from werkzeug.test import Client

from scorekeeper.host.context import HostOptions
from scorekeeper.pocket.builder.site import write_site

TYPES = {
    "index.html": "text/html",
    "service-worker.js": "text/javascript",
    "pyodide/pyodide.asm.wasm": "application/wasm",
    "app.webmanifest": "application/manifest+json",
}


@pytest.fixture
def options(tmp_path):
    return HostOptions("http://localhost", pocket=tmp_path / "pocket")


@pytest.fixture
def get(app):
    return lambda path: Client(app).get(path, buffered=True)


def test_a_folder_with_no_built_site_is_not_served_or_offered(get, options):
    assert get("/pocket/").status_code == 404
    options.pocket.mkdir()
    (options.pocket / "index.html").write_text("Something else")
    assert (get("/pocket/").status_code, get("/pocket/index.html").status_code) == (404, 404)
    assert "/pocket/" not in get("/").text


def test_a_built_site_is_served_as_it_is_and_offered(get, options):
    write_site({name: name.encode() for name in TYPES}, options.pocket)
    assert 'href="/pocket/"' in get("/").text
    assert get("/pocket").location == "http://localhost/pocket/"
    assert get("/pocket/").text == "index.html"
    for name, kind in TYPES.items():
        file = get(f"/pocket/{name}?fresh=1")
        assert (file.text, file.mimetype) == (name, kind)
        assert file.headers["Content-Security-Policy"] == "frame-ancestors 'self'"
    assert get("/pocket/release.json").headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("name", ["games/1", "pyodide", "../beside.txt", "%2e%2e/beside.txt", "a%00b"])
def test_nothing_else_is_served(get, options, tmp_path, name):
    write_site(dict.fromkeys(TYPES, b""), options.pocket)
    (tmp_path / "beside.txt").write_text("Not for visitors")
    assert get(f"/pocket/{name}").status_code == 404
