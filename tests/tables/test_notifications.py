import asyncio
from contextlib import asynccontextmanager

import pytest

from getaway.core.errors import GetawayError
from getaway.tables.domain import tokens
from getaway.tables.domain.people import lobby, seating, talk
from getaway.tables.domain.players.identity import device_id
from getaway.tables.domain.playing import endings, play
from getaway.tables.services.notifications import notifier, push_services
from getaway.tables.services.players import download, membership
from getaway.tables.storage import subscriptions
from getaway.tables.storage.players import codes, devices
from getaway.tables.storage.subscriptions import Subscription
from tests.push_service import PushService
from tests.tables.helpers import KEY, in_loop, new_room, open_services, until

GUEST = tokens.key_of("guest")


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(notifier, "GRACE_SECONDS", 0)
    monkeypatch.setattr(notifier, "LAST_SECONDS", None)  # So that all has been sent once the services have closed.
    with PushService() as running:
        yield running


@asynccontextmanager
async def waiting_room(where, service, game="jailbreak", **hosting):
    """Anna's, which Jörg has joined. When it is left, all that was to be sent has been."""
    async with open_services(where, push_services=[service.url], **hosting) as services:
        room = await new_room(services.hall, game, "human", "open", names=["Anna"])
        await services.hall.change(room, lambda table: lobby.join(table, GUEST, "Jörg"))
        yield services, room


async def subscribed(services, service, key=GUEST, language="en"):
    inbox = service.inbox()
    await services.push.subscribe(Subscription(key, inbox.endpoint, **inbox.keys, language=language))
    return inbox


async def told(inbox, *fields):
    message = await asyncio.to_thread(inbox.next)
    return tuple(message[field] for field in fields)


def start(table):
    return lobby.start(table, KEY)


def turn_of(key):
    def change(table):
        while play.acts_for(table, key):
            table = play.submit(table, key, [str(table.position.legal_moves[0])], str(len(table.log)))
        return table

    return change


@in_loop
async def test_the_start_each_turn_and_the_end_are_told_once_in_the_devices_language(where, service):
    async with waiting_room(where, service, public_url="https://games.example.org:8443/g/") as (services, room):
        hall = services.hall
        annas, joergs = await subscribed(services, service, KEY), await subscribed(services, service, GUEST, "de")
        await hall.change(room, start)
        assert await told(annas, "kind", "body", "turns") == ("start", "The game has begun. It\u2019s your move.", 1)
        assert await told(joergs, "title", "body", "turns") == ("Jailbreak mit Anna", "Die Partie hat begonnen.", 0)
        await hall.change(room, turn_of(KEY))
        url = f"https://games.example.org:8443/g/#/t/{room.table.id}"
        assert await told(joergs, "kind", "body", "url", "turns") == ("turn", "Du bist dran.", url, 1)
        assert (joergs.signer, joergs.claims["sub"]) == (services.push.public_key, "https://games.example.org")
        await hall.change(room, lambda table: talk.say(table, KEY, "1", "Na?"))
        await hall.change(room, lambda table: endings.resign(table, GUEST, None, "2"))
        assert await told(annas, "kind", "body") == ("end", "The game is over. You won!")
        assert await told(joergs, "body") == ("Die Partie ist zu Ende. Sieh nach, wie sie ausging.",)
        following = await hall.rematch(room, KEY)
        await hall.rematch(room, GUEST)
        assert await told(joergs, "kind", "table") == ("start", following)
    assert annas.posts.empty()
    assert joergs.posts.empty()


@in_loop
async def test_all_of_a_players_devices_are_told_until_they_are_removed(tmp_path, service):
    async with waiting_room(tmp_path / "getaway.db", service) as (services, room):
        hall, laptop = services.hall, tokens.key_of("laptop")
        await hall.write(devices.add_player, hall.store, laptop)
        phones, laptops = await subscribed(services, service), await subscribed(services, service, laptop)
        pairing = await hall.write(codes.add_pairing, hall.store, laptop)
        await membership.pair(hall, pairing["code"], "home", GUEST, GUEST)
        await hall.change(room, start)
        assert await told(phones, "kind") == await told(laptops, "kind") == ("start",)
        await membership.remove_device(hall, GUEST, device_id(laptop))
        await hall.change(room, turn_of(KEY))
        assert await told(phones, "kind") == ("turn",)
        player = await hall.identities.of("guest")
        assert [one["endpoint"] for one in (await download.belongings(hall, player))["subscriptions"]] == [
            phones.endpoint
        ]
    assert laptops.posts.empty()


@in_loop
async def test_only_a_tab_that_is_shown_is_looking_whichever_process_holds_it(postgres, service):
    async with (
        waiting_room(postgres, service) as (services, room),
        open_services(postgres, push_services=[service.url]) as others,
    ):
        hall, inbox, there = services.hall, await subscribed(services, service), await others.hall.room(room.table.id)
        with others.hall.watch(there, GUEST) as watcher:
            await until(lambda: hall.looking_at(room.table))
            await hall.change(room, start)
            others.hall.set_looking(there, watcher, False)
            await until(lambda: not hall.looking_at(room.table))
            assert room.connected == {2}
            await hall.change(room, turn_of(KEY))
            assert await told(inbox, "kind") == ("turn",)
            await until(lambda: there.table == room.table)
        with others.hall.watch(there, GUEST):
            await until(lambda: hall.looking_at(room.table))
    assert inbox.posts.empty()


@in_loop
async def test_nothing_is_sent_to_a_page_that_was_just_loading(tmp_path, service, monkeypatch):
    monkeypatch.setattr(notifier, "GRACE_SECONDS", 0.05)
    async with waiting_room(tmp_path / "db", service) as (services, room):
        annas, joergs = await subscribed(services, service, KEY), await subscribed(services, service)
        await services.hall.change(room, start)
        loaded = services.hall.watch(room, GUEST)
        loaded.__enter__()
    assert (annas.posts.qsize(), joergs.posts.qsize()) == (1, 0)


@pytest.mark.parametrize(("status", "stays"), [(404, False), (410, False), (500, True), (307, True)])
@in_loop
async def test_an_expired_subscription_is_dropped_and_no_redirect_is_followed(tmp_path, service, status, stays, caplog):
    async with waiting_room(tmp_path / "db", service) as (services, room):
        inbox, elsewhere = await subscribed(services, service), service.inbox()
        inbox.status, inbox.headers = status, {"Location": elsewhere.endpoint}
        await services.hall.change(room, start)
        await told(inbox)
    async with open_services(tmp_path / "db") as services:
        assert bool(subscriptions.of(services.hall.store, [GUEST])) == stays
        assert await services.push.devices([GUEST]) == []  # Its service is no longer listed.
    assert elsewhere.posts.empty()
    assert (f"{service.url} answers {status}." in caplog.text) == stays


@in_loop
async def test_a_service_that_does_not_answer_holds_up_no_move_and_no_other_notification(tmp_path, service):
    async with waiting_room(tmp_path / "db", service, "safehouse") as (services, room):
        annas, joergs = await subscribed(services, service, KEY), await subscribed(services, service)
        joergs.answering.clear()
        await services.hall.change(room, start)
        await told(joergs)
        await told(annas)
        await services.hall.change(room, lambda table: play.submit(table, KEY, ["1 throw R"], "1"))
        await services.hall.change(room, lambda table: seating.abandon(table, KEY))
        assert await told(annas, "body") == ("The game was called off.",)
        joergs.answering.set()


@in_loop
async def test_a_device_has_one_subscription_and_a_browser_one_device(where, service):
    async with waiting_room(where, service) as (services, _):
        await subscribed(services, service)
        last = await subscribed(services, service)
        (stored,) = await services.push.devices([KEY, GUEST])
        assert stored.endpoint == last.endpoint
        await services.push.subscribe(stored._replace(device=KEY, auth=service.inbox().keys["auth"]))
        assert await services.push.devices([GUEST]) == [stored]
        await services.push.subscribe(stored._replace(device=KEY))
        assert await services.push.devices([KEY, GUEST]) == [stored._replace(device=KEY)]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:DEF_-1",
        "https://FCM.googleapis.com:443/wp/abc",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/QOabc",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b",
        "https://push.example.org:8443/abc",
    ],
)
def test_the_browsers_services_and_listed_ones_are_allowed(endpoint):
    assert push_services.is_allowed(endpoint, [push_services.parse("https://Push.example.org:8443/")])


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/abc",
        "https://fcm.googleapis.com:8443/abc",
        "https://fcm.googleapis.com.example.org/abc",
        "https://fcm.googleapis.com@example.org/abc",
        "https://example.org\\@fcm.googleapis.com/abc",
        "https://example.org#.push.apple.com/abc",
        "https://example.org/.push.apple.com/abc",
        "https://notpush.apple.com/abc",
        "https://web.push.apple.com/abc\n",
        "https://web.pu\u017fh.apple.com/abc",
        "https://push.example.org/abc",
        "http://push.example.org:8443/abc",
        "https://localhost/abc",
        "",
    ],
)
def test_no_other_address_is_allowed(endpoint):
    assert not push_services.is_allowed(endpoint, ["https://push.example.org:8443"])


@pytest.mark.parametrize("text", ["push.example.org", "https://push.example.org/path", "ftp://push.example.org"])
def test_a_listed_service_must_be_an_origin(text):
    with pytest.raises(GetawayError, match="--push-service takes"):
        push_services.parse(text)
