"""The Import page, as a host uses it."""

import html
import io
import re


def values(page, name):
    return [html.unescape(text) for text in re.findall(rf'name="{name}" value="([^"]*)"', page.text)]


def store_from(host, preview, **chosen):
    return host.read(host.post("/import/store", "/import", record=values(preview, "record"), **chosen).location)


def upload(host, *files, **options):
    return host.post("/import", files=[(io.BytesIO(data), f"file{n}") for n, data in enumerate(files)], **options)


def tap(host, preview, label):
    """Presses the first of a sheet's buttons that starts with this label."""
    choice = re.search(rf'name="choice" value="([^"]*)"[^>]*><\w+>{re.escape(html.escape(label))}<', preview.text)
    files = {name: values(preview, name) for name in ("name", "text", "choices", "problem")}
    return host.post("/import/change", "/import", choice=html.unescape(choice[1]), **files)
