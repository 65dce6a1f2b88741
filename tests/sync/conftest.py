from contextlib import closing

import pytest

from tests.sync.devices import Device


@pytest.fixture
def here(tmp_path):
    with closing(Device(tmp_path / "here")) as device:
        yield device


@pytest.fixture
def there(tmp_path):
    with closing(Device(tmp_path / "there")) as device:
        yield device
