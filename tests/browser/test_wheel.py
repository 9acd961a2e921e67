"""The built wheel, installed outside the checkout, is the whole product."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playing import open_table, play_now, play_on, view_of
from tests.server import Server

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout.strip()


@pytest.mark.slow
def test_the_wheel_plays_from_any_folder_without_network_or_node(tmp_path, device):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=CHECKOUT)
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv" / "bin"
    python = programs / "python"

    # The dependencies are borrowed from the test's own environment, so that pip needs no index.
    site = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=tmp_path))
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run(python, "-m", "pip", "install", "--no-index", "--no-deps", "--ignore-installed", wheel, cwd=tmp_path)
    assert Path(run(python, "-c", "import getaway; print(getaway.__file__)", cwd=tmp_path)).is_relative_to(site)

    environment = os.environ | {"PATH": str(programs)}
    with Server(tmp_path / "data", command=[programs / "getaway"], cwd=tmp_path, env=environment) as server:
        page = device("about:blank")
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(server.url)
        play_now(page, "safehouse")
        play_on([page], turns=4)
        assert len(view_of(page)["moves"]) > 4

        open_table(page, "jailbreak", ["normal", "easy"])
        expect(page.locator(".result")).to_be_visible()
        page.close()
    assert all(url.startswith(server.url) for url in requested)
