"""On one device, nothing of a hand is in the document before its owner asks for it, or after their move."""

import json
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from getaway.jailbreak.rules.cards import ways_up
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.elsewhere import post
from tests.browser.playing import button, caught_up, open_table, tap_place, view_of
from tests.browser.test_coach import COMPILING
from tests.browser.wire import Wire

# Each card is there once, so that it can be told whose it is, and every road is a junction.
CARDS = ["126-345", "123-456", "124-356", "125-346", "134-256", "135-246"]
FOR_FOUR = [*CARDS, "156-234", "123456"]
DERIVED = {".hand-card", ".ghost-card", ".cell", ".hint"}
MAIN = ".dock .primary"


class Family:
    """Plays at one device, and after each step asks onlooker.js what it has seen."""

    def __init__(self, page, seats, cards=CARDS):
        faces = [face for card in cards for face in ways_up(card)]
        onlooker = Path(__file__).with_name("onlooker.js").read_text()
        page.add_init_script(f"globalThis.FACES = {json.dumps(faces)};{onlooker}")
        page.evaluate("localStorage['getaway.preferences'] = JSON.stringify({pace: 0, sound: false, odds: true})")
        page.reload()
        deck = {"game": "jailbreak", "name": "test", "width": 8, "length": 7, "cards": dict.fromkeys(cards, 1)}
        open_table(page, "jailbreak", seats, set=deck, hints=True, pace=0)
        self.page = page
        self.shown = set()
        """The faces in the hand that has been asked for."""
        self.advice = set()
        self.met = set()

    def look(self):
        seen = set(self.page.evaluate("onlooker.then(({report}) => report())"))
        leaked = seen - self.shown - (DERIVED if self.shown else set())
        assert not leaked, f"a covered hand shows: {sorted(leaked)}"
        if not self.shown:
            text = self.page.locator("html").text_content()
            assert not [reason for reason in self.advice if reason in text]
        return seen

    def cover(self):
        """From this moment on, the hand must be gone."""
        self.look()
        self.shown = set()
        self.look()

    def press(self, name):
        button(self.page, name).first.click()
        self.look()

    def first_time(self, situation):
        new = situation not in self.met
        self.met.add(situation)
        return new

    def ask_for_cards(self, view):
        self.look()
        self.shown = {face for faces in view["scene"]["hands"][str(view["acts_for"][0])] for face in faces}
        button(self.page, "Show my cards").click()
        seen = self.look()
        assert all(seen & set(faces) for faces in view["scene"]["hands"][str(view["acts_for"][0])])

    def open_dialogs(self):
        page = self.page
        for key in "pl?":
            page.keyboard.press(key)
            expect(page.locator("dialog")).to_be_visible()
            self.close_dialog()
        if page.locator(".stock").count():
            page.locator(".stock").click()
            not_laid = sum(view_of(page)["scene"]["unseen"].values())
            expect(page.locator(".unseen-cards li")).to_have_count(not_laid - page.locator(".hand-card").count())
            self.close_dialog()
        self.press("Menu")
        button(page.locator("dialog"), "Download").click()
        expect(page.locator(".notice")).to_contain_text("would show hidden cards")
        button(page.locator("dialog"), "Rules").click()
        expect(page.locator(".rules")).to_be_visible()
        self.close_dialog()

    def close_dialog(self):
        self.look()
        self.page.keyboard.press("Escape")
        expect(self.page.locator("dialog")).to_have_count(0)

    def wander_off(self):
        """Through the replay, the review, the home page and a reload, and back by the browser's buttons."""
        page, table = self.page, self.page.url
        made = len(view_of(page)["moves"])
        self.press("Menu")
        page.get_by_role("link", name="Replay").click()
        expect(page.locator(".replay-controls")).to_be_visible()
        self.cover()
        page.locator(".replay-controls button").last.click()
        caught_up(page, made)
        self.open_position()
        page.go_back()
        self.back_at(table)
        for address, sign in ((f"{table}/replay", ".slider"), (f"{table}/review", "a.button"), ("#/", ".game-card")):
            page.evaluate("(address) => location.assign(address)", address)
            page.wait_for_selector(sign)
            self.look()
            page.go_back()
            self.back_at(table)
        page.reload()
        self.back_at(table)

    def open_position(self):
        self.page.keyboard.press("p")
        expect(self.page.locator(".in-words")).to_be_visible()
        self.close_dialog()

    def back_at(self, table):
        expect(self.page).to_have_url(table)
        expect(self.page.locator(".curtain")).to_be_visible()
        self.look()

    def take_a_hint(self):
        self.press("Hint")
        expect(self.page.locator(".hint .chip").first).to_be_visible(timeout=COMPILING)
        self.advice.add(self.page.locator(".hint p").text_content())
        self.look()

    def try_everything(self, view):
        page = self.page
        page.keyboard.press("h")
        expect(page.locator(".notice")).to_contain_text("A hint gives your cards away")
        self.open_dialogs()
        self.ask_for_cards(view)
        self.open_dialogs()
        self.take_a_hint()
        self.wander_off()
        self.ask_for_cards(view)
        self.take_a_hint()

    def choose_lay(self, view):
        page, scene = self.page, view["scene"]
        lays = scene["lays"]
        lay = next((lay for lay in lays if lays[lay]["choices"]), view["legal"][0].split(" lay ")[1])
        face, cell = lay.split()
        place = next(place for place, faces in enumerate(scene["hands"][str(view["acts_for"][0])]) if face in faces)
        held = page.locator(".hand-card").nth(place)
        held.click()  # It is named in the live region.
        if held.get_attribute("data-face") != face:
            held.click()
        if not page.locator(".ghost-card.placed").count():
            tap_place(page, cell)

    def decide(self, view):
        page = self.page
        at_junction = bool(view["scene"]["runs"])
        own_card = view["moves"][-1].startswith(f"{view['acts_for'][0]} ")
        situation = "lay" if not at_junction else "own junction" if own_card else "junction"
        if situation != "own junction" and self.first_time(situation):
            self.try_everything(view)
        elif not at_junction:
            self.ask_for_cards(view)
        if not at_junction:
            self.choose_lay(view)
        elif page.locator(MAIN).get_attribute("aria-disabled") == "true":
            page.locator(".end-mark.option").first.press("Enter")
        self.look()

        wire = Wire(page)
        page.locator(MAIN).click()
        wire.take()
        self.cover()
        wire.stop()
        wire.deliver()
        caught_up(page, len(view["moves"]) + 1)
        self.look()

    def take_back(self, view):
        """From another tab, under an open hand with a tried card, a hint and the position in words."""
        page = self.page
        self.ask_for_cards(view)
        self.take_a_hint()
        page.keyboard.press("p")
        after = post(page, "take-back", after=len(view["moves"]), id="slip")
        assert after["corrections"] == 1
        expect(page.locator(".table")).not_to_have_attribute("data-moves", str(len(view["moves"])))
        self.cover()

    def play_to_the_end(self):
        page = self.page
        deadline = time.monotonic() + COMPILING / 1000
        while not (view := view_of(page))["over"]:
            assert time.monotonic() < deadline, "the match is stuck"
            self.look()
            if not view["legal"]:
                continue
            caught_up(page, len(view["moves"]))
            if page.locator(".interval").count():
                if self.first_time("interval"):
                    self.open_position()
                self.press("Next round")
            elif view["scene"]["idle"]:
                continue
            elif view["scene"]["round"] == 2 and self.may_take_back(view) and self.first_time("take-back"):
                self.take_back(view)
            else:
                self.decide(view)
                deadline = time.monotonic() + COMPILING / 1000
        expect(page.locator(".result")).to_be_visible()
        self.look()

    @staticmethod
    def may_take_back(view):
        since_the_deal = view["moves"][max(n for n, move in enumerate(view["moves"]) if move.startswith("deal")) + 1 :]
        return not view["scene"]["runs"] and any(int(move[0]) in view["you"]["seats"] for move in since_the_deal)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "cards", "viewport"),
    [(["human", "human"], CARDS, PHONE), (["human", "easy", "easy", "human"], FOR_FOUR, DESKTOP)],
    ids=["two people", "four seats with bots"],
)
def test_a_hand_shows_only_to_whoever_asked_for_it(server, device, seats, cards, viewport):
    family = Family(device(server.url, viewport, refusals=True), seats, cards)
    family.play_to_the_end()
    assert family.met == {"lay", "junction", "interval", "take-back"}


def without(page, guard, fault=""):
    """A family whose page has lost a part of the rule."""

    def spoil(route):
        route.fulfill(body=route.fetch().text().replace(guard, fault), content_type="text/javascript")

    page.route("**/curtain.js", spoil)
    return Family(page, ["human", "human"])


def test_the_onlooker_notices_a_hand_in_the_replay(server, device):
    family = without(device(server.url), "if (hasSecrets(this.table))", "if (live)")
    with pytest.raises(AssertionError, match=r"a covered hand shows: \['.hand-card"):
        family.wander_off()


def test_the_onlooker_notices_a_card_that_lingers_in_a_live_region(server, device):
    family = without(device(server.url), "forgetSecrets();")
    family.met.add("lay")
    with pytest.raises(AssertionError, match=r"a covered hand shows: \['1"):
        family.decide(view_of(family.page))
