"""Whole games on one device."""

import json
import re

import pytest
from playwright.sync_api import expect

import getaway
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.playing import button, caught_up, fetch, next_decision, play_now, play_on, set_up, view_of


def assert_fits(page, _view=None):
    """No sideways scrolling, and the main action in view."""
    sizes = page.evaluate(
        """() => ({
            sideways: [...document.querySelectorAll('html, .stage')].map((e) => e.scrollWidth - e.clientWidth),
            below: document.querySelector('.dock .actions').getBoundingClientRect().bottom - innerHeight,
        })"""
    )
    assert sizes["sideways"] == [0, 0]
    assert sizes["below"] <= 0


@pytest.mark.parametrize(("viewport", "motion"), [(PHONE, "reduce"), (DESKTOP, "no-preference")], ids=["390", "1280"])
@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_play_now_is_played_to_its_end(server, device, game, viewport, motion):
    page = device(server.url, viewport, reduced_motion=motion)
    play_now(page, game)
    play_on([page], each=assert_fits)

    winners = getaway.loads(fetch(page, "/record").content).winners
    headlines = {
        "safehouse": {(1,): "You got away!", (): "Caught!"},
        "jailbreak": {(1,): "You win!", (2,): "Hare wins!", (1, 2): "A tie"},
    }
    expect(page.locator(".status")).to_have_text(headlines[game][winners])
    assert_fits(page)

    finished = page.url
    button(page, "Play again").click()
    expect(page).not_to_have_url(finished)
    page.get_by_label("Back").click()
    expect(page.locator(".my-games h2")).to_have_text([re.compile("Your move|Unfinished games")])
    page.get_by_role("link", name="More").click()
    expect(page.locator(".my-games h2")).to_have_text(["Finished games"])


def test_a_curtain_covers_the_hand_between_two_people(server, device):
    page = device(server.url)
    set_up(page, "jailbreak", ["human", "human"], ["Anna", "Ben"])
    laid_by = []

    def check_curtain(page, view):
        if view["scene"]["waiting"]:
            return
        name = view["seats"][view["to_move"][0] - 1]["name"]
        expect(page.locator(".curtain")).to_contain_text(name)
        expect(page.locator(".hand-card")).to_have_count(0)
        laid_by.append(name)

    play_on([page], turns=8, each=check_curtain)
    assert set(laid_by) == {"Anna", "Ben"}


def test_two_people_write_one_after_the_other_on_one_device(server, device):
    page = device(server.url)
    set_up(page, "safehouse", ["human", "human"], ["Anna", "Ben"])
    play_on([page], turns=8)
    assert {"1 done", "2 done"} <= set(view_of(page)["moves"])


@pytest.mark.slow
@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_a_game_survives_a_reload_and_a_killed_server(own_server, device, game):
    page = device(own_server.url, outages=True)
    play_now(page, game)
    play_on([page], turns=2)
    _, before = next_decision([page])

    page.reload()
    caught_up(page, len(before["moves"]))
    own_server.kill()
    expect(page.locator(".banner[role=alert]")).to_contain_text("No connection")
    own_server.start()
    expect(page.locator(".banner[role=alert]")).to_have_count(0)

    assert view_of(page)["moves"][: len(before["moves"])] == before["moves"]
    play_on([page], turns=2)
    assert len(view_of(page)["moves"]) > len(before["moves"])


@pytest.mark.slow
def test_my_games_are_found_again_on_another_port(own_server, device):
    page = device(own_server.url, outages=True)
    play_now(page, "jailbreak")
    own_server.stop()
    own_server.port = 0
    page.goto(own_server.start().url)
    expect(page.locator(".my-games a")).to_contain_text("Your move")


def test_the_replay_steps_through_a_game(server, device):
    page = device(server.url, DESKTOP)
    play_now(page, "jailbreak")
    play_on([page], turns=2)
    _, view = next_decision([page])
    page.get_by_label("Menu").click()
    page.get_by_role("link", name="Replay").click()

    cards = page.locator(".town .laid")
    expect(page.locator(".status")).to_have_text("The game begins.")
    for _ in range(3):
        page.get_by_label("One move on").click()
    expect(cards).to_have_count(1)
    page.get_by_label("To the end").click()
    caught_up(page, len(view["moves"]))
    page.get_by_label("To the start").click()
    expect(cards).to_have_count(0)


def test_the_record_is_downloaded(server, device):
    page = device(server.url, DESKTOP)
    play_now(page, "safehouse")
    play_on([page], turns=1)
    page.get_by_label("Menu").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    assert re.match("1 throw", json.loads(download.value.path().read_text())["moves"][0])
