"""The bots' faces, names and reactions."""

import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import button, caught_up, open_table, stop_clock, token, view_of
from tests.web.client import Device

DEAD_ENDS = {"game": "jailbreak", "name": "dead ends", "width": 8, "length": 7, "cards": {"1-2-3-4-5-6": 12}}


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


def test_a_bot_remarks_now_and_then_and_can_be_silenced(server, device):
    page = device(server.url)
    stop_clock(page)
    view = open_table(page, "jailbreak", ["human", "easy"], set=DEAD_ENDS, pace=0)
    player, bubble = Device(server, token=token(page)), page.locator(".bar .bubble")

    def lose_a_convict():
        """Gives the bot time to answer, and then to speak."""
        now = view_of(page)
        move = next(move for move in now["legal"] if move.split(" lay ")[1] in now["scene"]["lays"])
        player.request("POST", f"/api/tables/{view['id']}/moves", {"move": move, "id": str(len(now["moves"]))})
        caught_up(page, len(now["moves"]) + 2)
        page.clock.run_for(1000)

    lose_a_convict()
    expect(bubble).to_have_text(re.compile("Got you!|Not so fast!|Back to your cell!|End of the road."))
    expect(page.locator(".nameplate .bot-face.glad")).to_have_count(1)
    assert bubble.inner_text() not in page.locator("body").aria_snapshot()
    box = bubble.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".stage").bounding_box()["y"]
    page.clock.run_for(3000)
    expect(bubble).to_have_count(0)

    page.get_by_label("Menu").click()
    button(page, "Settings").click()
    page.get_by_role("switch", name="remarks").click()
    page.keyboard.press("Escape")
    page.clock.run_for(20_000)
    lose_a_convict()
    expect(bubble).to_have_count(0)


def test_the_winning_bot_has_the_last_word(server, device):
    page = device(server.url, locale="de")
    view = open_table(page, "jailbreak", ["human", "easy"])
    Device(server, token=token(page)).request("POST", f"/api/tables/{view['id']}/resign", {"id": "1"})
    expect(page.locator(".result .bot-face.glad")).to_be_visible()
    expect(page.locator(".result .bubble")).to_have_text(re.compile("Gutes Spiel|Glückstag"))
    assert_accessible(page)
