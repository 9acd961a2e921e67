"""WebKit and Firefox, as `.ci/browsers` installs them. Playwright would drive only builds of its own."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.other_browsers.page import Page
from tests.server import Server


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH; run these tests with .ci/browsers"
    return found


@contextmanager
def webkit(folder):
    """As narrow as it goes, which is nearly a phone."""
    options, log = webdriver.WebKitGTKOptions(), folder / "console.log"
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    options.add_argument("--enable-write-console-messages-to-stdout=true")
    with webdriver.WebKitGTK(options, WebKitService(program("WebKitWebDriver"), log_output=str(log))) as driver:
        driver.set_window_rect(0, 0, 450, 900)
        yield Page(driver, lambda: re.findall(r".*CONSOLE.* ERROR.*", log.read_text(encoding="utf-8")))


@contextmanager
def firefox(_folder):
    options, errors = webdriver.FirefoxOptions(), []
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("intl.accept_languages", "en")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_rect(0, 0, 1280, 900)
        driver.script.add_javascript_error_handler(lambda entry: errors.append(entry.text))
        driver.script.add_console_message_handler(lambda entry: entry.level == "error" and errors.append(entry.text))
        yield Page(driver, errors.copy)


@pytest.fixture(params=[webkit, firefox])
def page(request, tmp_path):
    with Server(tmp_path / "data") as server, request.param(tmp_path) as page:
        page.open(server.url)
        try:
            yield page
        finally:
            page.driver.save_screenshot(tmp_path / "last.png")
