"""Families play their own way: house rules, presets, a child at the table and real dice."""

import re

import pytest
from playwright.sync_api import expect

from getaway.registry import GAMES
from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, card, fetch, give_name, open_table, play_on, view_of
from tests.browser.test_players import until

SMALL_PHONE = {"width": 360, "height": 640}
SHEET = [{"rule": "rising", "fields": fields, "steps": 3} for fields in ("RG", "BY", "G", "Y")]
TINY = {
    "safehouse": GAMES["safehouse"].standard_set().to_data()
    | {"name": "Tiny", "start": 8, "goal": 14, "ignores": 0, "rerolls": 0, "sheets": dict.fromkeys("SAFE", SHEET)},
    "jailbreak": {
        "game": "jailbreak",
        "name": "Tiny",
        "width": 3,
        "length": 3,
        "cards": {"14-26-35": 3, "12-36-45": 2},
    },
}


def import_tiny(server, device, game, **options):
    """Opens the set-up of a tiny set from the editor."""
    page = device(f"{server.url}/#/sets/{game}", **options)
    kind = GAMES[game]
    content = kind.set_files.to_toml(kind.read_set(TINY[game])).encode()
    page.locator("input[type=file]").set_input_files({"name": "set.toml", "mimeType": "text/plain", "buffer": content})
    expect(page.get_by_label("Name of the set")).to_have_value("Tiny")
    button(page, "Play this set").click()
    return page


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def switch_on(page, name):
    switch = page.locator("dialog, .lobby").get_by_role("switch", name=name)
    switch.click()
    expect(switch).to_be_checked()


def pick(page, rule, value):
    option = page.locator("dialog, .lobby").get_by_role("group", name=rule).get_by_role("radio", name=str(value))
    option.click()
    expect(option).to_be_checked()


def seat_two_people(page):
    page.locator(".seat-list select").nth(1).select_option("human")
    for index, name in enumerate(["Papa", "Mia"]):
        page.locator(".seat-list input").nth(index).fill(name)


def invite_mia(host, device):
    button(host.locator("dialog"), "Invite friends").click()
    give_name(host, "Papa")
    guest = device(host.get_by_label("Link", exact=True).input_value())
    give_name(guest, "Mia")
    return guest


def choose_safehouse_rules(page):
    unfold(page, "House rules")
    switch_on(page, "White dice count for every sum")
    switch_on(page, "Whoever is safe costs no steps")
    unfold(page, "A child at the table")
    page.get_by_label("Head start for Mia").select_option("+3")
    switch_on(page, "Hints just for Mia")


def start(*pages):
    button(pages[0], "Start the game").click()
    for page in pages:
        page.wait_for_selector(".table")


def test_safehouse_on_one_device(server, device):
    page = import_tiny(server, device, "safehouse")
    seat_two_people(page)
    choose_safehouse_rules(page)
    assert_accessible(page)
    start(page)
    expect(page.locator(".track")).to_have_attribute("aria-label", re.compile("Papa: 8, Mia: 11"))
    page.get_by_role("button", name="Hint", exact=True).click(force=True)
    expect(page.locator(".notice")).to_have_text("At this table, hints are only for Mia.")
    play_on([page])
    rules = {"reuse_whites": True, "safe_orders_count": False, "head_starts": [0, 3, 0, 0]}
    assert fetch(page, "/record").json()["set"] == TINY["safehouse"] | rules

    button(page, "Play again").click()
    expect(page.locator(".track")).to_have_attribute("aria-label", re.compile("Mia: 11, Papa: 8"))
    expect(page.get_by_role("button", name="Hint", exact=True)).to_be_enabled()
    for address, shown in (("", ".home"), ("more", ".more")):
        page.goto(f"{server.url}/#/{address}")
        expect(page.locator(f"{shown} .my-games .differences")).to_have_text(["hints · house rules"])


def test_safehouse_online(server, device):
    host = import_tiny(server, device, "safehouse")
    guest = invite_mia(host, device)
    choose_safehouse_rules(host)
    button(guest, "Rules").click()
    for words in ("A white die is not used up", "do not count", "Mia starts 3 fields ahead", "Mia may ask for hints"):
        expect(guest.locator(".lobby .variations")).to_contain_text(words)
        expect(guest.locator(".rules")).to_contain_text(words)
    expect(guest.locator(".rules")).not_to_contain_text("their open orders still count")
    rough = GAMES["safehouse"].rough_rules(GAMES["safehouse"].read_set(fetch(guest, "/set").json()["set"]))
    for place in (guest.locator(".rules"), guest.locator(".lobby"), host.locator(".lobby")):
        expect(place.get_by_text("odds are only rough")).to_have_count(1 if rough else 0)
    guest.keyboard.press("Escape")
    button(host, "Swap").click()
    expect(host.locator(".seat-list li").first).to_contain_text("Mia")
    start(host, guest)

    expect(guest.locator(".track")).to_have_attribute("aria-label", re.compile("Mia: 11, Papa: 8"))
    expect(guest.locator(".variations-strip")).to_contain_text("Mia +3 · Hints just for Mia · White dice count")
    assert [page.get_by_role("button", name="Hint", exact=True).count() for page in (host, guest)] == [0, 1]
    play_on([host, guest])
    expect(guest.locator(".result")).to_be_visible()
    assert view_of(guest)["house_rules"]["head_starts"] == [3, 0, 0, 0]


def test_a_white_die_goes_onto_two_sums_and_a_safe_player_costs_nothing(server, device):
    page = device(server.url)
    rules = {"reuse_whites": True, "safe_orders_count": False}
    moves = ["1 throw RGBW", "dice R1 G2 B3 W4", "1 keep"]
    options = {"set": TINY["safehouse"], "house_rules": rules, "head_starts": [3], "real_dice": True}
    open_table(page, "safehouse", ["human", "human"], moves, **options)
    expect(page.locator(".dock-note")).to_contain_text("You can add a white die to every sum")
    for place, number in (("1.1", "5"), ("1.2", "6"), ("2.1", "7")):
        page.get_by_role("button", name="white 4", exact=True).click()
        page.locator(f"[data-field='{place}']").click()
        expect(page.locator(f"[data-field='{place}'].filled")).to_have_accessible_name(re.compile(f" {number}$"))
    expect(page.locator(".status")).to_contain_text("your orders cost nothing now")
    for seat in (1, 2):
        expect(page.locator(f".paper.writing.seat-{seat}")).to_be_visible()
        button(page, "Done").click()
    expect(page.locator(".dock-note")).to_have_text("Nobody outside has an open order, so a recall is free.")


def test_jailbreak_on_one_device_with_open_hands(server, device):
    page = import_tiny(server, device, "jailbreak")
    seat_two_people(page)
    unfold(page, "House rules")
    pick(page, "Cards in a hand", 2)
    pick(page, "Room round the jail", 0)
    unfold(page, "A child at the table")
    switch_on(page, "Open hands")
    start(page)
    button(page, "Everyone").click()
    expect(page.locator(".all-hands li")).to_have_count(4)
    assert_accessible(page)
    page.keyboard.press("Escape")

    def all_cards_show(page, view):
        expect(page.locator(".open-hands svg")).to_have_count(sum(view["scene"]["hand_sizes"]))
        expect(page.locator(".curtain")).to_have_count(0)

    play_on([page], each=all_cards_show)
    record = fetch(page, "/record").json()
    assert (record["set"]["hand"], record["set"]["margin"], record["open_hands"]) == (2, 0, True)
    page.goto(f"{server.url}/#/more")
    expect(page.locator(".my-games .differences")).to_have_text("open hands · house rules")
    row, marks = (page.locator(f".my-games {part}").bounding_box() for part in ("li", ".differences"))
    assert row["y"] < marks["y"] < row["y"] + row["height"]


@pytest.mark.slow
def test_jailbreak_online(server, device):
    host = import_tiny(server, device, "jailbreak", viewport=DESKTOP, refusals=True)
    guest = invite_mia(host, device)
    button(host, "Four cards, jail in the middle").click()
    expect(host.locator(".notice")).to_contain_text("“Room round the jail” can be at most 1")
    unfold(host, "House rules")
    pick(host, "Cards in a hand", 1)
    pick(host, "Room round the jail", 0)
    expect(guest.locator(".variations li")).to_have_text(
        [re.compile("dealt 1 card"), re.compile("right at the border")]
    )
    assert_accessible(guest)
    start(host, guest)
    expect(guest.locator(".hand-card")).to_have_count(1)
    expect(guest.locator(".open-hands")).to_have_count(0)
    play_on([host, guest])

    button(guest, "Play again").click()
    expect(guest.locator(".result")).to_have_count(0)
    strip = guest.locator(".variations-strip").bounding_box()
    guest.mouse.click(strip["x"] + 60, strip["y"] + 38)  # A finger's height counts.
    expect(guest.locator("dialog")).to_contain_text("dealt 1 card")
    host.goto(f"{server.url}/#/results")
    expect(host.locator(".panel", has_text="Games played differently")).to_contain_text("With house rules")


@pytest.mark.slow
def test_presets_take_one_tap_and_are_remembered_with_the_player(server, device):
    page = device(server.url)
    jailbreak = card(page, "jailbreak")

    def set_up_with(preset):
        page.goto(server.url)
        button(jailbreak, "Choose bots and settings").click()
        button(page, preset).click()
        expect(page.locator(".presets [aria-pressed=true]")).to_have_text(re.compile(preset))
        start(page)
        return fetch(page, "/set").json()["set"]

    standard = GAMES["jailbreak"].standard_set().to_data()
    assert set_up_with("Four cards") == standard | {"hand": 4, "margin": 3}
    page.goto(server.url)
    expect(jailbreak.locator(".primary")).to_contain_text("House rules")
    until(page, lambda: "rules.jailbreak" in page.evaluate("fetch('api/me').then((me) => me.json())")["preferences"])
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(jailbreak.locator(".primary")).to_contain_text("House rules")
    button(jailbreak, "Invite friends").click()
    give_name(page, "Papa")
    assert view_of(page)["house_rules"] == {"hand": 4, "margin": 3}

    assert set_up_with("Short game") == GAMES["jailbreak"].choose_set(preset="short").to_data()
    button(page, "Menu").click()
    button(page.locator("dialog"), "Rules").click()
    expect(page.locator(".rules")).to_contain_text("Short game")
    expect(page.locator(".rules")).not_to_contain_text("home-made")
    assert set_up_with("As printed") == standard


def test_choices_that_do_not_go_together_are_named_and_real_dice_start_as_printed(server, device):
    page = device(server.url)
    button(card(page, "safehouse"), "Pass and play").click()
    seat_two_people(page)
    choose_safehouse_rules(page)
    page.get_by_label("Head start for Mia").select_option("+20")
    button(page, "Short game").click()
    expect(page.locator("dialog .warning")).to_contain_text(re.compile(r"“Head start” can be at most \d+ .* not 20"))
    page.get_by_label("Head start for Mia").select_option("+2")
    expect(page.locator("dialog .warning")).to_have_count(0)
    start(page)

    page.goto(server.url)
    button(card(page, "safehouse"), "Pass and play").click()
    people = page.locator("dialog .people")
    for name in ("Papa", "Mia", "Mia", "Papa"):
        button(people, name).click()
    start(page)
    assert [(seat["name"], seat["head_start"], seat["hints"]) for seat in view_of(page)["seats"]] == [
        ("Mia", 2, True),
        ("Papa", 0, False),
    ]

    page.goto(server.url)
    button(page, "Play with real dice").click()
    expect(page.locator("dialog")).to_contain_text("Our sheets differ from those in the box")
    expect(page.get_by_role("link", name="Enter the box")).to_have_attribute("href", "#/sets/safehouse")
    start(page)
    assert view_of(page)["variations"] == ["real_dice"]
    assert fetch(page, "/set").json()["set"] == GAMES["safehouse"].standard_set().to_data()


def test_twelve_cards_fit_a_small_phone(server, device):
    page = device(server.url, SMALL_PHONE)
    open_table(page, "jailbreak", ["easy", "human", "easy"], house_rules={"hand": 6, "margin": 3})
    expect(page.locator(".hand:not(.idle) .hand-card")).to_have_count(12)
    boxes = page.locator(".hand-card").evaluate_all(
        "(cards) => cards.map((card) => card.getBoundingClientRect().toJSON())"
    )
    assert all(box["width"] >= 40 and box["right"] <= 360 for box in boxes)
    expect(button(page, "Lay the card")).to_be_in_viewport(ratio=1)
    page.locator(".hand-card").last.click()
    play_on([page], turns=1)
