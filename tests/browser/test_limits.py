"""A proxy whose server restarts, and a server that sets limits. The answers are staged in the browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.elsewhere import post
from tests.browser.playing import button, caught_up, open_table, view_of
from tests.browser.wire import Wire

GATEWAY = {"content_type": "text/html", "body": "<h1>Bad Gateway</h1>"}


def refusal(status, code, **facts):
    return {"status": status, "json": {"error": {"code": code, "message": "in English", "facts": facts}}}


def answer_first(page, address, *answers):
    """Answers the first requests to an address in the server's place. Gives the list of all their bodies."""
    left, bodies = list(answers), []

    def answer(route):
        bodies.append(route.request.post_data)
        return route.fulfill(**left.pop(0)) if left else route.continue_()

    page.route(address, answer)
    return bodies


@pytest.fixture
def page(server, device):
    return device(server.url, refusals=True, outages=True)


@pytest.mark.slow
def test_a_move_is_resent_with_its_id_through_an_outage_and_a_short_limit(page):
    open_table(page, "safehouse", ["human"])
    bodies = answer_first(page, "**/moves?*", {"status": 502, **GATEWAY})
    wire = Wire(page)
    button(page, "Throw all").click()
    sent = [wire.take()]
    wire.refuse("storage")
    sent.append(wire.take())
    wire.refuse("too_fast", seconds=1)
    sent.append(wire.take())
    wire.keep_down()  # Without a socket, it goes by the route.
    wire.drop()
    caught_up(page, 2)
    assert sent + [{"type": "moves", **json.loads(body)} for body in bodies] == sent[:1] * 5
    assert len(view_of(page)["moves"]) == 2
    expect(page.locator(".notice")).to_have_count(0)


def test_the_page_and_a_replay_load_through_an_outage(page):
    view = open_table(page, "jailbreak", ["human", "easy"])
    page.goto(f"{page.url}/replay")
    asked = [
        answer_first(page, "**/api/server", {"status": 502, **GATEWAY}),
        answer_first(page, f"**/api/tables/{view['id']}?lean=true", refusal(503, "storage")),
    ]
    page.reload()
    expect(page.locator(".replay-controls")).to_be_visible()
    assert [len(bodies) >= 2 for bodies in asked] == [True, True]


def test_a_limit_is_explained_and_the_pencilled_numbers_stay(page):
    open_table(page, "safehouse", ["human"], ["1 throw R", "dice R3", "1 keep"], real_dice=True)
    page.locator("[data-field='1.1']").click()
    wire = Wire(page)
    for text, code in {"Try again in 30 seconds.": "too_fast", "Too many connections or tasks": "too_many"}.items():
        button(page, "Done").press("Enter")
        wire.take()
        wire.refuse(code, seconds=29.2)
        expect(page.locator(".notice")).to_contain_text(text)
    answer_first(page, "**/moves?*", {"status": 413, "body": "from a proxy"})
    button(page, "Done").press("Enter")
    wire.take()
    wire.keep_down()
    wire.drop()
    expect(page.locator(".notice")).to_contain_text("more than the server accepts")
    button(page, "Done").press("Enter")
    caught_up(page, 5)
    assert view_of(page)["moves"][3:5] == ["1 write R 1.1", "1 done"]


def test_a_refused_name_or_message_is_still_in_its_field(page):
    open_table(page, "jailbreak", ["human", "open"])
    name = "Forty letters, which the server accepts."
    answer_first(page, "**/chat?*", refusal(429, "too_fast", seconds=9))
    answer_first(page, "**/join", refusal(429, "too_fast", seconds=8))
    page.get_by_label("Write a message").fill("Hello")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("9 seconds")
    expect(page.get_by_label("Write a message")).to_have_value("Hello")

    button(page, "Another person").click()
    page.locator("dialog input").fill("")
    page.keyboard.insert_text(name + " And more.")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("8 seconds")
    expect(page.locator("dialog input")).to_have_value(name)
    page.locator("dialog .primary").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert view_of(page)["seats"][1]["name"] == name


def test_a_socket_that_is_one_too_many_tries_again_after_a_pause(page):
    sockets = []

    def turn_first_away(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()
        else:
            socket.on_message(lambda _: socket.send(json.dumps({"type": "error", **refusal(429, "too_many")["json"]})))

    open_table(page, "jailbreak", ["human", "easy"])
    page.route_web_socket(re.compile("socket"), turn_first_away)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    expect(page.locator("h1")).to_contain_text("Too many connections")
    page.clock.run_for(4000)
    assert len(sockets) == 1
    page.clock.run_for(1500)
    expect(page.locator(".table")).to_be_visible()


def test_the_next_move_need_not_wait_for_the_answer_to_the_last(page):
    open_table(page, "safehouse", ["human"])
    wire = Wire(page)
    button(page, "Throw all").click()
    post(page, "moves", **{key: value for key, value in wire.take().items() if key != "type"})
    wire.stop()
    button(page, "Keep").press("Enter")
    caught_up(page, 3)
    assert view_of(page)["moves"][2] == "1 keep"
