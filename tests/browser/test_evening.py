"""An evening of eight over two rounds, with a leaver and a restart. Two play by tapping, and the others by the API."""

import json
import re
import time
from fractions import Fraction
from math import floor
from random import Random

import pytest
from playwright.sync_api import expect

import getaway
from getaway.tables.domain.players.messages import OwnSet
from tests.browser.axe import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.playing import button, caught_up, has_choice, take_turn, token
from tests.clubs.evenings.helpers import TINY, Member, play, take_seats

SMALL = {"width": 360, "height": 664}
TELEVISION = {"width": 1280, "height": 720}
OTHERS = ["Cleo", "Dirk", "Emre", "Finn", "Gül", "<i>Hana</i>"]


def counted(records):
    """Each name's points in a round, as the manual has them, from the records of its tables alone."""
    seats = []
    for record in records:
        scores = getaway.loads(json.dumps(record)).state.scores
        for seat, name in enumerate(record["players"], 1):
            own = [number for number, move in enumerate(record["moves"], 1) if move.startswith(f"{seat} ")]
            makers = [record.get("made_by", {}).get(str(number), record["bots"][seat - 1]) for number in own]
            by_bot = 2 * sum(isinstance(maker, str) for maker in makers) > len(own)
            seats.append((name, seat, scores[seat - 1] - scores[2 - seat], by_bot))
    points = {}
    for name, seat, margin, by_bot in seats:
        others = [other for who, its_seat, other, _ in seats if its_seat == seat and who != name]
        share = Fraction(sum(2 * (margin > other) + (margin == other) for other in others), 2 * len(others))
        points[name] = min(floor(100 * share + Fraction(1, 2)), 50 if by_bot else 100)
    return points


def play_table(party, pages):
    """Whoever has a page taps, also the steps that it does not play by itself."""
    rng = Random(0)
    while not (view := party[0].view())["over"]:
        mover = next((member for member in party if member.view()["legal"]), None)
        page = pages.get(mover)
        if mover and not page:
            play([mover], moves=1)
        elif page and (view := mover.view())["legal"]:
            caught_up(page, len(view["moves"]))
            if page.locator(".interval").count():
                page.locator(".dock .primary").click()
            if has_choice(view):
                take_turn(page, view, rng)
        else:
            time.sleep(0.05)


def shown_ranking(page):
    return [row.locator("th, td").all_text_contents() for row in page.locator(".evening-ranking tbody tr").all()]


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


@pytest.mark.slow
def test_an_evening_of_eight_with_a_leaver_and_a_restart_is_ranked_as_its_records_say(own_server, device):
    server, olga = own_server, Member(own_server).found()
    olga.request("PUT", "/api/me/sets/tiny", {"set": TINY["jailbreak"]}, OwnSet)
    desk = device(f"{server.url}/#/me/{olga.pairing()['long_code']}", DESKTOP, outages=True)
    desk.locator("dialog .primary").click()
    expect(desk.locator("dialog")).to_have_count(0)
    desk.goto(f"{server.url}/#/c/{olga.club}")
    button(desk, "Plan an evening").press("Enter")
    desk.locator("dialog").get_by_role("radio", name="Jailbreak").check()
    desk.locator("dialog select").first.select_option(label="tiny")
    desk.get_by_label("Rounds").select_option("2")
    desk.get_by_role("radio", name="I only run it").check()
    desk.get_by_text("More settings").click()
    desk.get_by_label("Time for a move").select_option("3600")
    assert_accessible(desk)
    button(desk, "Open the evening").press("Enter")
    expect(button(desk, "Start round 1")).to_be_disabled()
    television = desk.context.new_page()
    television.set_viewport_size(TELEVISION)
    television.goto(f"{desk.url}/board")

    pages = {}
    for name, locale, field in (("Anna", "en", "Your name"), ("Ben", "de", "Dein Name")):
        page = device(f"{server.url}/#/join/{olga.page()['club']['invitation']}", SMALL, locale=locale, outages=True)
        page.get_by_label(field).fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".evening .primary")).to_be_visible()
        member = Member(server, token=token(page))
        member.club = olga.club
        pages[member] = page
    annas, bens = pages.values()
    button(annas, "Count me in").click()  # Ben is seated because he is there.
    members = [*pages, *map(olga.invite, OTHERS)]
    for member in members[2:]:
        member.attend()
    expect(television.locator(".evening-names li")).to_have_text(["Anna", "Ben", *OTHERS])
    expect(button(desk, "Start round 1")).to_contain_text("8 people at 4 tables")
    button(desk, "Start round 1").click()

    for page in pages.values():
        page.wait_for_selector(".table")
    parties = take_seats(olga.board(), members)
    assert [page.url.split("/")[-1] for page in pages.values()] == [member.table for member in pages]
    (leaver, stayer), *others = sorted(parties, key=lambda party: any(member in pages for member in party))
    play([leaver, stayer], moves=1)
    leaver.post("/leave")
    play_table(others[0], pages)
    expect(television.get_by_role("status")).to_have_text("Round 1 of 2: 1 of 4 tables finished")

    server.restart()
    for party in ([stayer], *others):
        play_table(party, pages)
    expect(annas).to_have_url(desk.url)
    expect(television.locator(".evening-ranking tbody tr")).to_have_count(8)
    annas.goto(f"{server.url}/#/rules/jailbreak")
    annas.reload()
    expect(button(desk, "Start round 2")).to_contain_text("7 people at 4 tables, with 1 bot")
    button(desk, "Start round 2").click()

    expect(television.get_by_role("status")).to_contain_text("Round 2 of 2: 0 of 4 tables finished")
    later = take_seats(olga.board(), members)
    for member, page in pages.items():
        expect(page).to_have_url(f"{server.url}/#/t/{member.table}")
    assert not {frozenset(party) for party in parties} & {frozenset(party) for party in later}
    for party in later:
        if members[1] not in party:  # Ben keeps everyone waiting.
            play_table(party, pages)
    button(desk, "End the round").click()
    button(desk.locator("dialog"), "End the round").click()
    expect(television.get_by_role("status")).to_contain_text(re.compile("the evening!|share the win"))

    records = [[olga.at(table["id"]).record() for table in olga.tables_of_round(number)] for number in (1, 2)]
    rounds = [counted(of_round) for of_round in records]
    totals = {name: sum(points.get(name, 0) for points in rounds) for name in ("Anna", "Ben", *OTHERS)}
    expected = [
        [
            str(1 + sum(other > total for other in totals.values())),
            name,
            *(str(r.get(name, "\u2013")) for r in rounds),
            str(total),
        ]
        for name, total in totals.items()
    ]
    expect(bens).to_have_url(desk.url)
    for page in (television, desk, bens):
        expect(page.locator(".evening-ranking thead th")).to_have_count(5)
        assert sorted(shown_ranking(page)) == sorted(expected)
    fits(television)
    fits(bens)
    assert television.evaluate(
        "[...document.querySelectorAll('section')].every((it) => it.scrollHeight <= it.clientHeight)"
    )
    in_club = {row["name"]: row["games"] for row in olga.standings()["rows"]}
    assert in_club == {name: sum(name in points for points in rounds) for name in totals}
    for of_round in records:
        assert len({tuple(record["moves"][:2]) for record in of_round}) == 1

    button(bens, "Durchgang 1").click()
    bens.locator("dialog a").filter(has_not_text="Ben").first.click()
    expect(bens.get_by_role("link", name="Analyse")).to_be_visible()
    bens.get_by_role("link", name="Zum Spieleabend").click()
    expect(bens).to_have_url(desk.url)
    assert "Traceback" not in server.log, server.log
