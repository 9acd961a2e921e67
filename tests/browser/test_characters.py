"""The bots' faces, names and reactions."""

from playwright.sync_api import expect

from tests.browser.playing import button, open_table


def characters(page, within):
    return page.locator(f"{within} .bot-face").evaluate_all("(faces) => faces.map((face) => face.dataset.character)")


def test_each_bot_has_a_face_and_a_name_of_its_own(server, device):
    page = device(server.url)
    open_table(page, "safehouse", ["human", "normal", "normal", "open"])
    assert characters(page, ".seat-list") == ["lynx", "badger"]
    page.get_by_label("Player 4").select_option("easy")
    button(page, "Start the game").click()
    page.get_by_label("Menu").click()
    expect(page.locator("dialog .nameplate .name")).to_have_text(["You", "Lynx", "Badger", "Owl"])
    assert characters(page, "dialog") == ["lynx", "badger", "owl"]
