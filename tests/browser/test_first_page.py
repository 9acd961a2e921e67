from tests.browser.conftest import DESKTOP

MOST_BYTES = 300_000


def test_the_first_page_loads_under_300_kb(device, server):
    page = device(server.url, DESKTOP, locale="de")
    page.wait_for_selector(".game-card")
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(
        """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
                                           .map(({ name, transferSize }) => [name, transferSize])"""
    )
    assert any(name.endswith("/main.js") and size > 0 for name, size in sizes)
    assert len(sizes) < 250, "the browser keeps no more entries than this, so some may be missing"
    assert sum(size for _, size in sizes) < MOST_BYTES
