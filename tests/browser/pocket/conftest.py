from contextlib import ExitStack, closing

import pytest

from scorekeeper.store import Store
from tests.support.chromium import launch_options
from tests.support.pocket.device import Device
from tests.support.pocket.site import Host

# At every launch Chromium would compile Python a second time, to optimize it, and no test runs long enough to gain.
WASM_COMPILED_ONCE = "--js-flags=--liftoff-only"


@pytest.fixture
def host(site, tmp_path):
    """Under a sub-path, unless a test says otherwise."""
    with Host(site, tmp_path / "www", "cards/spades/") as running:
        yield running


@pytest.fixture
def new_device(browser, host, tmp_path):
    """The test fails on any crash, script error, breach of the security policy or request to another site."""
    devices = []
    flags = [*launch_options(browser.browser_type)["args"], WASM_COMPILED_ONCE]
    with ExitStack() as stack:

        def make(url=host.url, **options):
            device = Device(browser.browser_type, tmp_path / f"profile{len(devices)}", url, args=flags, **options)
            devices.append(stack.enter_context(closing(device)))
            return device

        yield make
    assert [fault for device in devices for fault in device.faults] == []


@pytest.fixture
def device(new_device):
    return new_device()


@pytest.fixture
def store(tmp_path):
    """Its file is whole at any moment, and so can be put into a phone."""
    with closing(Store(tmp_path / "data", write_ahead=False)) as opened:
        yield opened
