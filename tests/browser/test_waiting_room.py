"""Setting up an online table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, card, give_name, held_back, open_table, token, view_of


@pytest.mark.slow
def test_a_guest_gets_no_commands_and_chat_counts_what_is_unread(server, device):
    host = device(server.url)
    open_table(host, "jailbreak", ["human", "open"], names=["Anna"])
    guest = device(host.url)
    expect(guest.locator(".welcome .cover")).to_have_text(re.compile("You are invited to Jailbreak"))
    give_name(guest, "Ben")
    expect(guest.locator(".panel h2")).to_have_text(["At the table", "Chat", "Invite friends"])
    expect(guest.locator("code")).to_have_count(0)
    button(host, "Hello!").click()
    expect(guest.locator(".chat li")).to_have_count(1)

    button(host, "Start the game").click()
    host.wait_for_selector(".table")
    button(host, "Chat").click()
    for phrase in ("Good luck!", "Oops!"):
        button(host, phrase).click()
    expect(button(guest, "Chat, 2 unread")).to_have_attribute("data-unread", "2")
    expect(host.locator("[data-unread]")).to_have_count(0)
    guest.reload()
    button(guest, "Chat, 2 unread").click()
    expect(guest.locator("[data-unread]")).to_have_count(0)


def test_the_waiting_room_seats_bots_and_two_people_on_one_device(server, device):
    host = device(server.url)
    button(card(host, "jailbreak"), "Invite friends").click()
    give_name(host, "Anna")
    expect(host.get_by_text("./play --lan")).to_be_hidden()
    host.get_by_text("How to let them in").click()
    expect(host.get_by_text("./play --lan")).to_be_visible()
    assert token(host) not in host.get_by_label("Link", exact=True).input_value()

    host.get_by_role("radio", name="3").first.click()
    host.get_by_role("radio", name="6").click()
    host.get_by_label("Player 3").select_option("easy")
    button(host, "Another person").click()
    give_name(host, "Ben")
    expect(host.locator(".seat-list input")).to_have_count(2)
    button(host, "Sit here").click()
    expect(host.locator(".seat-list li").first).to_contain_text("Bot, easy")
    button(host, "Start the game").click()

    expect(host.locator(".curtain")).to_be_visible()
    view = view_of(host)
    assert [seat["name"] for seat in view["seats"]] == [None, "Ben", "Anna"]
    assert view["settings"]["rounds"] == 6


def let_go(page, held, number):
    while len(held) < number:
        page.wait_for_timeout(20)
    held[number - 1].fallback()


def test_quick_changes_in_the_waiting_room_land_in_the_order_of_the_taps(server, device):
    host = device(server.url)
    open_table(host, "jailbreak", ["human", "open"], lobby=True)
    held = held_back(host, "PATCH")
    host.get_by_role("radio", name="3").first.click()
    host.get_by_role("radio", name="6").click()
    host.wait_for_timeout(200)
    assert len(held) == 1
    let_go(host, held, 1)
    let_go(host, held, 2)
    expect(host.get_by_role("radio", name="6")).to_be_checked()
    assert (len(view_of(host)["seats"]), view_of(host)["settings"]["rounds"]) == (3, 6)


def test_two_house_rules_that_are_switched_in_a_hurry_both_hold(server, device):
    host = device(server.url)
    open_table(host, "safehouse", ["human", "open"])
    host.get_by_text("House rules").click()
    held = held_back(host, "PATCH")
    for switch in (0, 1):
        host.get_by_role("switch").nth(switch).click()
    let_go(host, held, 1)
    let_go(host, held, 2)
    expect(host.get_by_role("switch", checked=True)).to_have_count(2)


def test_a_button_keeps_its_meaning_when_the_options_round_it_change(server, device):
    host = device(server.url)
    open_table(host, "jailbreak", ["human", "open"], lobby=True)
    six = host.get_by_role("radio", name="6").element_handle()
    host.get_by_role("radio", name="3").first.click()
    expect(host.get_by_role("radio", name="9")).to_be_attached()
    six.click()
    expect(host.get_by_role("radio", name="6")).to_be_checked()


def test_the_host_adds_a_seat_for_a_late_guest(server, device):
    host = device(server.url)
    open_table(host, "jailbreak", ["human", "easy"], lobby=True)
    guest = device(host.url)
    expect(guest.locator("main")).to_contain_text("All seats are taken")
    button(host, "Add a seat").click()
    give_name(guest, "Cleo")
    expect(host.locator(".seat-list li").last).to_contain_text("Cleo")
