"""The ladders: their screens, the end of a rung's game, and what "Play now" starts."""

import re
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from getaway.registry import GAMES
from getaway.tables.domain import tokens
from getaway.tables.domain.model import Made, extended
from getaway.tables.domain.people import lobby
from getaway.tables.domain.playing import play
from getaway.tables.domain.settings import Settings
from getaway.tables.storage.store import Store
from tests.browser.playing import button, card, play_now, token, view_of
from tests.browser.test_accessible import SMALL_PHONE, check
from tests.tables.helpers import connect


def store_win(server, page, game, number, stars):
    """Gives the page's player a game on a rung, which the normal bot has won for them. Returns its address."""
    kind, rng = GAMES[game], Random(0)
    rung, key = kind.ladder[number - 1], tokens.key_of(token(page))
    settings = Settings(rung.difficulty, preset=rung.preset, house_rules=dict(rung.house_rules))
    table = lobby.create(tokens.table_id(), key, kind, ["human", *rung.bots], settings=settings)
    bots = [kind.bot(name) for name in ("normal", *rung.bots)]
    while True:
        state, moves = kind.start(table.position.set, len(bots), None), []
        start = replace(table, state=state, log=(), undoable=())
        while not state.over:
            seat = state.to_move[0] if state.to_move else None
            moves.append(Made(bots[seat - 1].choose(state.view(seat), rng) if seat else state.draw(rng)))
            state = state.play(moves[-1].move)
        won = extended(start, moves)
        if sum(play.progress(won).margins[0] >= least for least in (1, *rung.margins)) == stars:
            with closing(connect(server.data / "getaway.db")) as database:
                Store(database).add(won)
            return f"{server.url}/#/t/{won.id}"


def rung_at(page):
    page.wait_for_selector(".table")
    return view_of(page)["ladder"]["rung"]


def test_a_win_shows_its_stars_and_leads_on_and_play_now_follows(server, device):
    page = device(server.url, SMALL_PHONE)
    play_now(page, "safehouse")
    assert rung_at(page) == "door"

    page.goto(won := store_win(server, page, "safehouse", 1, stars=2))
    expect(page.locator(".rung-result").get_by_role("img")).to_have_accessible_name("2 of 3 stars")
    expect(page.locator(".rung-result")).to_contain_text("Next star: Arrive 17 fields ahead, with no hint.")
    check(page, ".rung-result")
    button(page, "Next escape").click()
    expect(page).not_to_have_url(won)
    assert rung_at(page) == "alley"

    other = device("about:blank")
    other.context.add_cookies(page.context.cookies())
    other.goto(server.url)
    expect(card(other, "safehouse")).to_contain_text("2 of 36 stars")
    expect(card(other, "jailbreak").locator(".primary")).to_contain_text("Level 1")
    play_now(other, "safehouse")
    assert rung_at(other) == "alley"


@pytest.mark.parametrize("game", GAMES)
def test_any_rung_is_read_and_started_by_keyboard(server, device, game):
    rungs = GAMES[game].ladder
    page = device(server.url, SMALL_PHONE, locale="de")
    card(page, game).get_by_role("link", name=re.compile("0 von .. Sternen")).press("Enter")
    check(page, ".ladder-map")
    page.locator("[aria-current=step]").focus()
    for number, rung in enumerate(rungs, 1):
        page.keyboard.press("Enter")
        expect(page.locator(".rung-card h2")).to_contain_text(f" {number} ")
        expect(page.locator(".rung-card li").last).to_contain_text(f"{rung.margins[1]} ")
        page.keyboard.press("Tab")
    page.reload()
    expect(page.locator(".ladder-map button").last).to_have_attribute("aria-pressed", "true")
    page.locator(".ladder-map button").nth(3).press("Enter")
    button(page, "Spielen").press("Enter")
    assert rung_at(page) == rungs[3].key


def test_play_now_keeps_my_own_choice_until_i_go_back_to_the_ladder(server, device):
    page = device(server.url)
    card(page, "jailbreak").locator(".quick .icon-button").click()
    offered = page.locator("dialog select").nth(1).locator("option").evaluate_all("(all) => all.map((o) => o.value)")
    assert offered == ["human", *(rung.key for rung in GAMES["jailbreak"].ladder)]
    page.locator("dialog select").nth(1).select_option("steady")
    page.locator("dialog .primary").click()
    assert rung_at(page) == "steady"

    page.goto(f"{server.url}/#/")
    expect(card(page, "jailbreak").locator(".primary")).to_contain_text("steady")
    card(page, "jailbreak").get_by_role("link", name="Levels").click()
    page.locator(".rung-card .primary").click()
    assert rung_at(page) == "rookie"
    page.goto(f"{server.url}/#/")
    expect(card(page, "jailbreak").locator(".primary")).to_contain_text("Level 1")
