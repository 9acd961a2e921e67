"""WebKit applies the page's zoom twice to a length by which a style moves a shape."""

import pytest

from tests.other_browsers.conftest import webkit
from tests.other_browsers.page import Page


def middle(page, selector):
    box = page.evaluate("document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_town_holds_together_when_the_page_is_zoomed(server, monkeypatch):
    monkeypatch.setenv("GDK_DPI_SCALE", "1.25")
    driver, _ = webkit()
    with driver:
        driver.set_window_rect(0, 0, 1000, 900)
        driver.get(f"{server.url}/#/learn/jailbreak/3")
        page = Page(driver)
        page.wait_for(".town .laid")
        assert page.evaluate("innerWidth") == 800
        card = ".town g:last-child > .laid .ground"
        page.until(lambda: middle(page, card) == pytest.approx(middle(page, ".newest"), abs=1), "the card in its place")
        # The town is a row of three cards.
        centre = middle(page, ".map")
        page.until(lambda: middle(page, ".jail")[1] == pytest.approx(centre[1], abs=10), "the town in the middle")
