"""A club from its founding to a removal, as its people see it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, token
from tests.clubs.helpers import Person

SMALL = {"width": 360, "height": 664}
BEN = "<b>Ben</b>"


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def link(page):
    return page.get_by_label("Link", exact=True).input_value()


def member(page, name):
    return page.locator(".members li").filter(has_text=name).get_by_role("button")


@pytest.mark.slow
def test_a_club_is_founded_joined_played_in_and_run(server, device):
    anna = device(server.url, DESKTOP)
    anna.get_by_role("link", name="Start a club").click()
    anna.get_by_label("Name of the club").fill("The Millers")
    anna.get_by_label("Your name").fill("Anna")
    anna.keyboard.press("Enter")
    invitation = link(anna)
    club = anna.url
    assert club.split("/")[-1] not in invitation

    ben = device(invitation, SMALL, locale="de", refusals=True)
    ben.get_by_label("Dein Name").fill("anna")
    fits(ben)
    ben.keyboard.press("Enter")
    expect(ben.get_by_role("alert")).to_contain_text("schon ein Mitglied namens anna")
    ben.get_by_label("Dein Name").fill(BEN)
    ben.keyboard.press("Enter")
    expect(member(anna, BEN)).to_contain_text("Here")

    # A challenge, by keyboard: declined, and then accepted.
    member(anna, BEN).press("Enter")
    assert_accessible(anna)
    button(anna, "Play Safehouse together").press("Enter")
    button(ben, "Ablehnen").click()
    expect(anna.get_by_role("heading", level=1)).to_have_text(f"The game with {BEN} is off.")
    anna.get_by_role("link", name="Back to the club").click()
    member(anna, BEN).click()
    button(anna, "Challenge to Jailbreak").click()
    expect(anna.get_by_role("heading", name=f"Waiting for {BEN}")).to_be_visible()
    expect(anna.locator(".rating")).to_have_text("This game counts in the club\u2019s standings.")
    expect(ben.locator(".banners")).to_contain_text("Anna fordert dich zu einer Partie Jailbreak heraus.")
    button(ben, "Annehmen").click()
    for page in (anna, ben):
        page.wait_for_selector(".table")
    table = anna.url.split("/")[-1]
    for page in (anna, ben):
        page.locator(".bar a").first.click()
        expect(page).to_have_url(club)

    # The standings and today's ranking come by themselves.
    annas, bens = (Person(server, table, token(page)) for page in (anna, ben))
    bens.post("/resign", {"id": "1"})
    for page in (anna, ben):
        expect(page.locator(".standings tbody tr")).to_have_text(["1Anna1579?11", f"2{BEN}1421?01"])
    expect(anna.locator(".standings .medal")).to_have_text(["1"])  # Ben has yet to win anything.
    with ben.expect_download() as download:
        button(ben, "Für Excel").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("Jailbreak;1;Anna;1579;")
    bens.play_today().play_out()
    expect(anna.locator(".day")).to_contain_text(f"{BEN} has played. You see the scores once")
    annas.play_today().play_out()
    expect(anna.locator(".day li")).to_have_text([re.compile(r"^1.*Caught in turn")] * 2)
    expect(ben.locator(".day li")).to_have_count(2)
    fits(ben)

    # An open table says whether it is rated. A member sits down with a tap, and a guest by its own link.
    button(anna, "Open a table for Jailbreak").click()
    anna.get_by_role("radio", name="3").first.click()
    expect(ben.locator(".entries a").first).to_contain_text("2 Plätze frei")
    ben.get_by_role("link", name="Mitspielen").click()
    button(ben, "Platz nehmen").click()
    anna.get_by_text("Invite a guest").click()
    guest = device(link(anna), refusals=True)
    guest.get_by_label("Your name").fill("Gus")
    guest.keyboard.press("Enter")
    expect(guest.locator(".rating")).to_have_text("Not rated, since it is played with someone from outside the club.")
    expect(ben.locator(".rating")).to_contain_text("Ohne Wertung")
    fits(ben)
    guest.goto(club)
    expect(guest.get_by_role("heading", level=1)).to_contain_text("only for the members")

    anna.goto(server.url)
    anna.get_by_role("link", name="The Millers").click()
    button(anna, "Club settings").click()
    anna.get_by_label("Name of the club").fill("Tuesdays")
    anna.keyboard.press("Enter")
    ben.goto(invitation)
    expect(ben.get_by_role("heading", level=1)).to_have_text("Tuesdays")
    anna.keyboard.press("Escape")
    member(anna, BEN).click()
    button(anna, "Remove from the club").click()
    anna.get_by_role("button", name="Remove", exact=True).click()
    expect(ben.get_by_role("heading", level=1)).to_have_text("Du bist nicht mehr Mitglied in diesem Club.")
    assert link(anna) != invitation
    ben.goto(invitation)
    expect(ben.get_by_role("heading", level=1)).to_contain_text("Diese Einladung ist falsch oder wurde ersetzt.")
