"""Settings for the whole suite."""

import os
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import Cluster

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=30, database=None, suppress_health_check=list(HealthCheck)
)
# For a deeper search: pytest --hypothesis-profile thorough
settings.register_profile("thorough", settings.get_profile("quick"), derandomize=False, max_examples=1000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--lag", type=int, default=0, metavar="MS", help="delay the page's messages by up to so long")


def pytest_configure(config):
    """No test touches the user's games or weights. The cache stays, so that kernels compile only once."""
    folder = tempfile.TemporaryDirectory(prefix="getaway-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["GETAWAY_DATA"] = folder.name
    os.environ.pop("GETAWAY_DATABASE", None)
    # A shell starts background jobs deaf to Ctrl-C, and the processes that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The same under nohup.


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture
def postgres(cluster):
    """The URL of an empty database."""
    return cluster.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def where(request, tmp_path):
    """An empty database of each kind: a file, and a URL."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else tmp_path / "100% Spaß?.db"
