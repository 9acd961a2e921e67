"""Each player on their own device, and the faults that such play has to survive."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

import getaway
from tests.browser.conftest import DESKTOP
from tests.browser.elsewhere import post
from tests.browser.playing import (
    button,
    card,
    caught_up,
    give_name,
    has_choice,
    held_back,
    next_decision,
    open_table,
    play_on,
    take_turn,
    token,
    view_of,
)
from tests.browser.wire import Wire
from tests.web.client import patched

NAMES = ("Anna", "Ben", "Cleo", "Dörte")


def ready_to_lay(page, cell="1,0"):
    page.locator(f"[data-cell='{cell}']").click()
    return button(page, "Lay the card")


def lays(page):
    return [move for move in view_of(page)["moves"] if " lay " in move]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_four_devices_play_to_the_end_and_again(party, game):
    pages = party(game, NAMES, preset="Short game")
    play_on(pages)
    for page in pages:
        expect(button(page, "Play again")).to_be_visible()
    assert len({page.locator(".side .lines li").count() for page in pages}) == 1

    button(pages[0], "Play again").click()
    expect(pages[1].locator(".result")).to_contain_text("The next game has begun")
    button(pages[1], "Play again").click()
    expect(pages[1].locator(".result")).to_have_count(0)
    assert pages[0].url == pages[1].url
    assert [view_of(page)["you"]["seats"] for page in pages[:2]] == [[2], [3]]


@pytest.mark.slow
def test_a_sleeping_or_reloaded_page_misses_no_move(party):
    sockets = []

    def tap_sockets(page):
        page.route_web_socket(re.compile("socket"), lambda socket: sockets.append((socket, socket.connect_to_server())))
        page.clock.install()

    anna, ben = party("jailbreak", prepare=tap_sockets)
    expect(anna).to_have_title(re.compile("Your move"))
    expect(ben).not_to_have_title(re.compile("Your move"))

    # A sleeping phone's socket stays open and says nothing.
    sockets[-1][1].on_message(lambda _: None)
    while (view := view_of(anna))["legal"]:
        if has_choice(view):
            caught_up(anna, len(view["moves"]))
            take_turn(anna, view, Random(0))
    expect(ben.locator(".town .laid")).to_have_count(0)
    ben.clock.run_for("05:00")
    expect(ben).to_have_title(re.compile("Your move"))
    expect(ben.locator(".town .laid")).to_have_count(1)

    anna.goto("about:blank")
    take_turn(ben, view_of(ben), Random(0))
    anna.go_back()
    expect(anna.locator(".town .laid")).to_have_count(2)
    assert view_of(anna)["you"]["seats"] == [1]


def test_a_move_whose_answer_is_lost_lands_once(party):
    anna, _ = party("jailbreak", outages=True)
    anna.route("**/moves?*", lambda route: route.abort())  # So it goes again by the next socket.
    wire = Wire(anna)
    ready_to_lay(anna).click()
    first = wire.take()
    wire.lose_answer()
    assert wire.take() == first
    assert "error" not in wire.deliver()
    expect(anna.locator(".town .laid")).to_have_count(1)
    assert len(lays(anna)) == 1


@pytest.mark.slow
def test_a_move_that_never_arrives_is_reported(party):
    anna, _ = party("jailbreak", outages=True)
    anna.route("**/moves?*", lambda route: route.abort())
    Wire(anna, impatient=True).keep_down()  # The socket looks open, but nothing gets through.
    ready_to_lay(anna).click()
    expect(anna.locator(".notice")).to_contain_text("has not confirmed your move")
    expect(anna.locator(".town .laid")).to_have_count(0)

    anna.unroute("**/moves?*")
    button(anna, "Lay the card").click()
    expect(anna.locator(".town .laid")).to_have_count(1)


@pytest.mark.slow
def test_double_clicks_do_nothing_twice(server, device):
    host = device(server.url, DESKTOP, slips=True)
    button(card(host, "safehouse"), "Invite friends").dblclick()
    host.get_by_placeholder("Your name").fill("Anna")
    button(host, "Open a table").dblclick()
    host.get_by_role("radio", name="3").first.dblclick()
    guest = device(host.url, DESKTOP, slips=True)
    guest.get_by_placeholder("Your name").fill("Ben")
    button(guest, "Take a seat").dblclick()
    button(guest, "Hello!").dblclick()
    expect(host.locator(".chat li")).to_have_count(1)
    host.get_by_label("Player 3").select_option("easy")
    button(host, "Start the game").dblclick()
    button(host, "red").first.dblclick()
    button(host, "Throw 9").dblclick(delay=80)  # The second click lands on "Keep".
    expect(button(host, "Keep")).to_be_visible()
    assert len(view_of(host)["moves"]) == 2

    button(host, "Keep").dblclick(delay=80)
    host.locator(".field.target:not(.spoils)").first.dblclick()
    button(host, "Done").dblclick(delay=80)
    expect(host.locator(".status")).to_contain_text("still writing")
    view = view_of(host)
    assert [move.split()[1] for move in view["moves"] if move[0] == "1"] == ["throw", "keep", "write", "done"]
    assert len(view["chat"]) == 1
    host.get_by_label("Back").dblclick()
    expect(host.locator(".my-games li")).to_have_count(1)


@pytest.mark.slow
def test_one_seat_works_in_two_tabs_and_on_another_device(party, device):
    anna, ben = party("jailbreak")
    tab = anna.context.new_page()
    tab.goto(anna.url)
    anna.get_by_label("Menu").click()
    button(anna, "Carry on at another device").click()
    phone = device(anna.get_by_label("Link", exact=True).input_value())
    expect(phone).to_have_url(ben.url)
    anna.keyboard.press("Escape")

    for page in (tab, phone, anna):
        while (decision := next_decision([page, ben]))[0] is ben:
            take_turn(*decision, Random(0))
        take_turn(*decision, Random(0))
    _, view = next_decision([anna, ben])
    for page in (anna, tab, phone):
        expect(page.locator(".table")).to_have_attribute("data-moves", str(len(view["moves"])))


def test_marks_that_a_slow_network_still_holds_do_not_outlast_the_throw(server, device):
    anna = device(server.url)
    open_table(anna, "safehouse", ["human", "easy"], lobby=True)
    button(anna, "Start the game").click()
    held = held_back(anna, "PUT")
    for colour in ("red", "green", "blue"):
        button(anna, colour).first.click()
    held[0].fetch()
    button(anna, "Throw").click()
    caught_up(anna, 2)
    held[0].fulfill(json=view_of(anna))
    anna.wait_for_timeout(200)
    assert len(held) == 1
    assert view_of(anna)["seats"][0]["marks"] == []


@pytest.mark.slow
def test_four_players_write_at_the_same_instant(party):
    pages = party("safehouse", NAMES)
    button(pages[1], "red").first.click()
    expect(pages[0].locator(".marks .avatar")).to_have_text(["B"])
    button(pages[0], "Throw").click()
    button(pages[0], "Keep").click()

    wires = [Wire(page) for page in pages]
    for page in pages:
        page.locator(".field.target:not(.spoils)").first.click()
        button(page, "Done").click()
    assert len({wire.take()["after"] for wire in wires}) == 1
    for wire in wires:
        wire.deliver()
    for page in pages:
        caught_up(page, 11)
    assert sorted(move[0] for move in view_of(pages[0])["moves"] if "write" in move) == list("1234")


@pytest.mark.slow
def test_a_spectator_and_an_opponent_receive_no_hand_and_no_token(party, device):
    received, views = [], []

    def follow(socket):
        own = []

        def hear(frame):
            received.append(frame)
            message = json.loads(frame)
            own.append(message.get("view") or patched(own[-1], message.get("patch", [])))
            views.append(own[-1])

        socket.on("framereceived", hear)

    def listen(page):
        page.on("websocket", follow)

    anna, ben = party("jailbreak", prepare=listen)
    spectator = device("about:blank")
    listen(spectator)
    spectator.goto(anna.url)
    expect(spectator.locator(".card-back")).to_have_count(3)
    expect(spectator.locator(".hand-card")).to_have_count(0)
    play_on([anna, ben], turns=1)
    expect(spectator.locator(".town .laid")).to_have_count(1)

    assert any('"patch"' in frame for frame in received)
    playing = [view for view in views if view["scene"]]
    assert {seat for view in playing for seat in view["scene"]["hands"]} == {"2"}
    assert {view["moves"][0] for view in playing} == {"deal 1 ? ? ?"}
    assert token(anna) not in "".join(received)


def test_a_reload_gives_no_second_throw(server, device):
    page = device(server.url)
    open_table(page, "safehouse", ["human"], ["1 throw RRGGBBYYWW"])
    dice = page.locator(".throw").get_attribute("aria-label")
    page.reload()
    expect(page.locator(".throw")).to_have_attribute("aria-label", dice)
    expect(button(page, "Undo")).to_have_count(0)


@pytest.mark.slow
def test_an_absent_player_is_replaced_by_a_bot_and_returns(party):
    anna, ben = party("jailbreak")
    address = anna.url
    anna.goto("about:blank")
    expect(ben.locator(".banner")).to_contain_text("Anna is not connected")
    button(ben, "Let a bot play").click()
    expect(ben.locator("dialog")).to_contain_text("A bot plays for Anna at once")
    assert view_of(ben)["seats"][0]["bot"] is None
    ben.locator("dialog .primary").click()
    expect(ben.locator(".town .laid")).to_have_count(1)

    anna.goto(address)
    button(anna, "Play again myself").click()
    expect(anna.locator(".banner")).to_have_count(0)
    play_on([anna, ben], turns=3)
    assert view_of(anna)["seats"][0]["bot"] is None


def test_leaving_and_abandoning(party):
    anna, ben = party("jailbreak")
    for page, entry in ((ben, "Leave"), (anna, "Abandon the game")):
        page.get_by_label("Menu").click()
        button(page, entry).click()
        page.locator("dialog .primary").click()
        if page is ben:
            expect(ben.locator(".banner")).to_contain_text("A bot is playing for Ben")
    expect(ben.locator(".status")).to_have_text("This game was abandoned")


def test_names_and_chat_stay_text(party):
    names = ("<img src=x onerror=a()>", "\N{DOG FACE} שלום {name}")
    anna, ben = party("jailbreak", names, viewport=DESKTOP)
    line = "<script>a()</script> &amp; <b>مرحبا</b> {text}"
    anna.get_by_label("Write a message").fill(line)
    anna.keyboard.press("Enter")
    expect(ben.locator(".chat li bdi")).to_have_text(line)
    expect(ben.locator(".notice")).to_contain_text(line)
    expect(ben.locator(".players .name")).to_contain_text(list(names))
    expect(ben.locator(".table img, .table script, .chat bdi b")).to_have_count(0)


def test_the_invitation_is_copied_without_a_clipboard_api(server, device):
    page = device("about:blank")
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto(server.url)
    button(card(page, "safehouse"), "Invite friends").click()
    give_name(page, "Anna")
    button(page, "Copy").click()
    expect(page.locator(".notice")).to_have_text("The link is copied.")
    page.get_by_label("Write a message").press("ControlOrMeta+v")
    expect(page.get_by_label("Write a message")).to_have_value(page.url)


def one_number_from_home(colours):
    """A Safehouse set with an order of one field for each colour. Any of them gets its player home."""
    orders = [{"rule": "rising", "fields": colour, "steps": 30} for colour in colours]
    return getaway.new("safehouse").state.set.to_data() | {"sheets": dict.fromkeys("SAFE", orders)}


def test_pencilled_numbers_still_win_when_a_team_mate_gets_home_first(server, device):
    data = one_number_from_home("RG")
    anna = device(server.url, refusals=True)  # The server refuses to preview the number after the winning one.
    moves = ["1 throw RG", "1 keep"]
    open_table(anna, "safehouse", ["human", "human"], moves, lambda scene: len(scene["sums"]) == 2, set=data)
    for place in ("1.1", "2.1"):
        anna.locator(f"[data-field='{place}']").click()
    expect(anna.locator(".field.fresh")).to_have_count(2)

    other_tab = device(server.url)
    other_tab.goto(f"{anna.url}/seat/{token(anna)}")
    other_tab.locator(".tab.seat-2").click()
    other_tab.locator("[data-field='1.1']").click()
    button(other_tab, "Done").click()

    expect(anna.locator(".status")).to_contain_text("That gets everyone home")
    button(anna, "Done").click()
    expect(anna.locator(".status")).to_have_text("You got away!")


def test_a_move_that_crosses_the_winning_one_brings_no_complaint(server, device):
    data = one_number_from_home("R")
    anna = device(server.url)
    open_table(anna, "safehouse", ["human", "human"], ["1 throw R", "dice R3", "1 keep"], set=data, real_dice=True)
    wire = Wire(anna)
    post(anna, "moves", move="1 write R 1.1", id="home")
    assert wire.take()["moves"] == ["1 done"]  # Anna is home, so her page says that by itself.
    post(anna, "moves", move="2 write R 1.1", id="elsewhere")
    expect(anna.locator(".status")).to_have_text("You got away!")
    assert wire.deliver()["error"]["code"] == "game_over"
    anna.wait_for_timeout(200)
    assert anna.locator(".notice").count() == 0


def test_a_spectator_is_told_who_got_away(server, device):
    data = one_number_from_home("R")
    anna, moves = device(server.url), ["1 throw R", "dice R3", "1 keep", "1 write R 1.1"]
    open_table(anna, "safehouse", ["human"], moves, set=data, real_dice=True, names=["Anna"])
    expect(anna.locator(".result")).to_contain_text("You reached the safehouse")
    watching = device(anna.url)
    expect(watching.locator(".status")).to_have_text("A clean getaway!")
    expect(watching.locator(".result")).to_contain_text("Anna reached the safehouse")
    expect(device(anna.url, locale="de").locator(".result")).to_contain_text("Anna hat das Safehouse")
