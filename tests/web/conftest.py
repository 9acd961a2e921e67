import pytest

from tests.server import Server
from tests.web.client import Device


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    """One real server for all tests that leave it running."""
    with Server(tmp_path_factory.mktemp("api") / "data") as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def device(api):
    return Device(api)
