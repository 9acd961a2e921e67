"""Asking the others, getting a seat back, and the ways out of a game."""

from random import Random

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import button, fetch, give_name, open_table, take_turn, token, view_of
from tests.web.test_slips import decided_match


def from_menu(page, entry):
    button(page, "Menu").click()
    button(page.locator("dialog"), entry).click()
    return page.locator("dialog")


@pytest.mark.slow
def test_a_take_back_between_people_is_refused_withdrawn_and_agreed_to(party):
    # A card that brought a convict to a junction would leave the turn with Anna, and a rare hand has no other.
    plain = []
    while not plain:
        anna, ben = party("jailbreak")
        view = view_of(anna)
        plain = [f"1 lay {lay}" for lay, effect in view["scene"]["lays"].items() if not effect["choices"]]
    take_turn(anna, view | {"legal": plain}, Random(0))

    def ask():
        button(anna, "Take back").click()
        expect(anna.locator("dialog")).to_contain_text("Ben must agree")
        button(anna, "Ask").click()
        expect(ben.locator(".offer")).to_contain_text("Anna would like to take back the card laid")
        expect(anna.locator(".offer")).to_contain_text("Waiting for Ben")

    ask()
    button(anna, "Withdraw").click()
    for page in (anna, ben):
        expect(page.locator(".offer, .notice")).to_have_count(0)
    ask()
    assert_accessible(ben)
    expect(ben.locator(".tip")).to_be_visible()
    ben.set_viewport_size({"width": 844, "height": 340})
    expect(ben.locator(".tip")).to_be_hidden()
    button(ben, "Refuse").click()
    expect(anna.locator(".notice")).to_contain_text("not agreed to")
    ask()
    button(ben, "Agree").click()
    for page in (anna, ben):
        expect(page.locator(".town .laid")).to_have_count(0)
        expect(page.locator(".notice")).to_contain_text("Taken back: the card laid")


def test_a_player_whose_phone_died_asks_for_their_seat(party, device):
    anna, ben = party("jailbreak")
    ben.goto("about:blank")
    tablet = device(anna.url)

    def ask():
        expect(tablet.locator(".offer")).to_contain_text("You are watching")
        button(tablet, "I have a seat here").click()
        button(tablet, "I am Ben").click()
        expect(tablet.locator(".offer")).to_contain_text("You have asked for the seat of Ben")

    ask()
    button(anna, "Refuse").click()
    expect(tablet.locator(".notice")).to_have_text("You were not given the seat.")
    ask()
    button(anna, "Give the seat").click()
    expect(tablet.locator(".hand-card").first).to_be_visible()
    expect(tablet.locator(".notice")).to_contain_text("another device")
    assert view_of(tablet)["you"]["seats"] == [2]


@pytest.mark.slow
def test_the_waiting_room_gets_over_a_dead_seat_and_an_absent_host(server, device):
    host = device(server.url)
    open_table(host, "jailbreak", ["human", "open"], names=["Anna", None])
    messenger, guest = device(host.url), device(host.url)
    give_name(messenger, "Ben")
    messenger.goto("about:blank")
    expect(guest.locator(".offer")).to_contain_text("only watching")
    button(host, "Free the seat of Ben").click()
    assert_accessible(host)
    host.locator("dialog .primary").click()
    give_name(guest, "Ben")

    name = guest.locator(".seat-list input")
    host.goto("about:blank")
    button(guest, "Take over as host").click()
    expect(name).to_have_value("Ben")
    button(guest, "Start the game").click()
    guest.wait_for_selector(".table")


def test_a_name_that_is_refused_comes_back(server, device):
    page = device(server.url, refusals=True)
    open_table(page, "jailbreak", ["human", "open"], names=["Anna", None])
    name = page.locator(".seat-list input")
    name.fill("")
    name.blur()
    expect(page.locator(".notice")).to_contain_text("That name is empty")
    expect(name).to_have_value("Anna")


@pytest.mark.slow
def test_a_game_that_both_have_left_rests_and_is_taken_up_again(party):
    anna, ben = party("jailbreak")
    for page, promise in ((ben, "A bot plays your seat"), (anna, "the game rests. It stays")):
        question = from_menu(page, "Leave")
        expect(question).to_contain_text(promise)
        question.locator(".primary").click()
        expect(anna.locator(".nameplate [aria-label^=Bot]").first).to_be_visible()
    expect(ben.locator(".offer")).to_contain_text("Everyone has left")
    ben.get_by_label("Back", exact=True).click()
    ben.get_by_role("link", name="Resting").click()
    button(ben, "Take it up again").click()
    expect(anna.locator(".offer")).to_have_count(0)
    assert [seat["bot"] for seat in view_of(ben)["seats"]] == [None, None]


@pytest.mark.slow
def test_a_resignation_is_told_everywhere_and_a_private_link_follows_the_rematch(party, device):
    anna, ben = party("jailbreak")
    link = from_menu(ben, "Carry on").get_by_label("Link", exact=True).input_value()
    button(ben, "Close").click()
    from_menu(ben, "Resign").locator(".primary").click()
    expect(anna.locator(".status")).to_have_text("You win!")
    expect(anna.locator(".result")).to_have_text("Ben resigned in round 1.")
    ben.get_by_role("link", name="Replay").click()
    button(ben, "To the end").click()
    expect(ben.locator(".banner")).to_contain_text("You resigned in round 1.")
    ben.goto(f"{ben.url.split('#')[0]}#/more")
    expect(ben.locator(".my-games li")).to_contain_text("You resigned")

    button(anna, "Play again").click()
    expect(anna.locator(".hand-card").first).to_be_visible()
    expect(anna.locator(".result")).to_have_count(0)
    tablet = device(link)
    expect(tablet).to_have_url(anna.url)
    assert view_of(tablet)["you"]["seats"] == [1]


def test_on_one_device_a_team_is_picked_to_resign(server, device):
    page = device(server.url)
    open_table(page, "jailbreak", ["human"] * 4)
    button(from_menu(page, "Resign"), "Player 2 and Player 4 resign").click()
    expect(page.locator(".status")).to_have_text("Player 1 and Player 3 win!")


def test_a_decided_match_offers_to_finish_until_that_is_dismissed(server, device):
    page, game = device(server.url), decided_match()
    open_table(page, "jailbreak", ["human", "human"])
    api = httpx.Client(
        base_url=f"{server.url}/api", headers={"Authorization": f"Bearer {token(page)}"}, trust_env=False
    )
    with api:
        uploaded = api.post("/records", content=game.dumps()).json()["id"]
        table = api.post(f"/tables/{uploaded}/retry", json={"at": len(game.moves)}).json()["id"]
    page.goto(f"{server.url}/#/t/{table}")
    expect(page.locator(".offer")).to_contain_text("The winner can no longer change")
    button(page, "Play on").click()
    expect(page.locator(".offer")).to_have_count(0)
    from_menu(page, "Finish now").locator(".primary").click()
    expect(page.locator(".result")).to_contain_text("The match was finished in round 2")
    assert fetch(page, "/record").json()["decided"]


def test_abandoning_todays_game_names_its_price_with_buttons_that_differ(server, device):
    page = device(f"{server.url}/#/today/safehouse", locale="de")
    page.locator(".quick .primary").click()
    button(page, "Menü").click()
    button(page, "Partie abbrechen").click()
    expect(page.locator("dialog")).to_contain_text("deine Serie endet")
    expect(page.locator("dialog .actions button")).to_have_text(["Weiterspielen", "Partie abbrechen"])
