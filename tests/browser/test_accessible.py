from tests.browser.axe import assert_accessible, violations


def test_the_check_sees_a_fault_in_either_theme(device, server):
    page = device(f"{server.url}/#/rules/safehouse")
    page.wait_for_selector(".rules")
    assert_accessible(page)
    page.locator(".rules p").first.evaluate("(text) => text.style.color = '#444'")
    page.locator(".bar a").first.evaluate("(link) => { link.ariaLabel = null; link.title = '' }")
    assert {fault.split(" at ")[0] for fault in violations(page)} == {"color-contrast (dark)", "link-name (light)"}
