"""WebKit and Firefox, as `.ci/browsers` installs them. Playwright would drive only builds of its own."""

import shutil
import sys
from pathlib import Path

import pytest
from selenium import webdriver

from getaway.web.routes import pages
from tests.other_browsers.page import Page
from tests.server import Server

HERE = Path(__file__).parent


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH; run these tests with .ci/browsers"
    return found


def webkit():
    """As narrow as it goes, which is nearly a phone."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver"))), 450


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))), 1280


@pytest.fixture
def server(tmp_path):
    """It serves a copy of the page with our scripts in front, since WebKit's driver can neither add nor hear any."""
    static = shutil.copytree(pages.FOLDER, tmp_path / "static")
    scripts = [Path(shutil.copy(script, static)) for script in (HERE / "watch.js", HERE.parent / "browser/steady.js")]
    tags = "".join(f'<script src="static/{script.name}"></script>' for script in scripts)
    # For a test to load. The server knows only the files that are there when it starts.
    (static / "planted.js").write_text("throw new Error('planted')", encoding="utf-8")
    index = static / "index.html"
    index.write_text(index.read_text(encoding="utf-8").replace("<title>", f"{tags}<title>"), encoding="utf-8")
    moved = f"pages.FOLDER = pathlib.Path({str(static)!r})"
    start = f"import pathlib, getaway.cli, {pages.__name__} as pages; {moved}; getaway.cli.main()"
    with Server(tmp_path / "data", command=(sys.executable, "-c", start)) as server:
        yield server


@pytest.fixture(params=[webkit, firefox])
def page(request, server, tmp_path):
    driver, width = request.param()
    with driver:
        driver.set_window_rect(0, 0, width, 900)
        driver.get(server.url)
        yield Page(driver)
        driver.save_screenshot(tmp_path / "last.png")
