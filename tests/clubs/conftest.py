import pytest

from tests.players.conftest import PROXY
from tests.push_service import PushService
from tests.server import Server


@pytest.fixture(scope="package")
def push_service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="package")
def alone(tmp_path_factory, push_service):
    """One process on SQLite."""
    with Server(tmp_path_factory.mktemp("clubs") / "data", *PROXY, "--push-service", push_service.url) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="package")
def together(cluster, tmp_path_factory):
    """Two processes on PostgreSQL."""
    url, folder = cluster.new_database(), tmp_path_factory.mktemp("clubs")
    with Server(folder / "one", *PROXY, database=url) as one, Server(folder / "two", *PROXY, database=url) as two:
        yield one, two
    assert "Traceback" not in one.log + two.log, one.log + two.log


@pytest.fixture(params=["sqlite", "postgres"])
def servers(request):
    """Two ways to the same clubs."""
    if request.param == "postgres":
        return request.getfixturevalue("together")
    return [request.getfixturevalue("alone")] * 2
