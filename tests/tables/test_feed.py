"""Patches are applied by another library than the one that makes them, to what a client would have received."""

import json
from dataclasses import replace
from itertools import count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from getaway.core.errors import GetawayError
from getaway.registry import GAMES
from getaway.tables.domain import patches, tokens, views
from getaway.tables.domain.model import Settings
from getaway.tables.domain.people import consent, lobby, seating, talk
from getaway.tables.domain.playing import endings, move_times, play, take_backs
from getaway.tables.runtime.feed import Feed
from getaway.tables.runtime.room import Room
from getaway.web.http.json_responses import to_json
from tests.tables.helpers import KEY, new_table
from tests.web.client import patched

GUEST, LATECOMER = tokens.key_of("guest"), tokens.key_of("latecomer")

# No booleans beside the numbers: Python holds True equal to 1, and no field of a message can be either.
values = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from(["", "a", "a long text, so that a part is shorter " * 3]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(["a", "", "~/", "~0", "0"]), inner),
    max_leaves=12,
)


def received(message):
    return json.loads(to_json(message))


@given(values, values, values)
def test_a_patch_turns_any_value_into_any_other(old, new, same):
    before, after = {"same": same, "value": [same, old]}, {"same": same, "value": [same, new]}
    assert patched(before, received(patches.between(before, after))) == after
    assert patches.between(before, received(before)) == []


def test_a_list_that_slides_is_not_sent_again():
    lines = [f"line {number} of a long chat" for number in range(100)]
    assert patches.between({"chat": lines[:-1]}, {"chat": lines[1:]}) == [
        ("remove", "/chat/0"),
        ("add", "/chat/-", lines[-1]),
    ]


class Client:
    def __init__(self, room, key):
        self.room, self.key = room, key
        self.connect()

    def connect(self):
        self.feed = Feed(self.room, self.key)
        self.view = received(self.feed.view)

    def hear(self):
        patch = received(self.feed.advance(self.key))
        self.view = patched(self.view, patch)
        return to_json(patch)


def happenings(table, rng, request):
    """Things that people try at a table, with their weights. Many are refused."""
    key, seat, moves = rng.choice([KEY, GUEST, LATECOMER]), rng.randint(1, 2), len(table.log)
    pending = consent.pending(table, ())

    def move():
        if play.chance_due(table):
            return play.submit(table, key, [str(table.position.draw(rng))], request)
        chosen = rng.choice([move for move in table.position.legal_moves if len(str(move)) < 24] or [None])
        if chosen and table.seat(chosen.seat).bot and not play.bots_to_move(table).get(chosen.seat, True):
            return play.submit_for_bot(table, chosen.seat, chosen, moves)
        return play.submit(table, key, [str(chosen)], request)

    return {
        move: 40,
        lambda: lobby.start(lobby.join(table, GUEST, "Gäst/~", None, None), KEY): 5,
        lambda: take_backs.take_back(table, key, moves, request): 10,
        lambda: take_backs.correct_dice(table, key, moves, request): 1,
        lambda: consent.answer(table, key, pending[0].id if pending else "", rng.random() < 0.8, ()): 12,
        lambda: consent.ask_for_seat(table, key, seat, request): 0.3,
        lambda: talk.say(table, key, request, f"line {request}"): 4,
        lambda: talk.mark(table, key, seat, ["R"] * rng.randint(0, 2)): 1,
        lambda: seating.hand_over(table, key, seat, None, ()): 1,
        lambda: seating.reclaim(table, key, seat): 3,
        lambda: seating.forget(table, LATECOMER): 0.5,
        lambda: endings.resign(table, key, None, request): 0.1,
    }


def secrets_from(table, key):
    """The deals to others, as they are stored, unless the viewer has been dealt the very same."""
    seen = table.moves_seen_by(table.visible_seats(key))
    return {table.secret, KEY, GUEST, LATECOMER} | {entry.text for entry in table.log} - set(seen)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_patches_add_up_to_each_viewers_whole_view_and_hold_no_secret(game, seed, monkeypatch):
    rng, kind, requests = Random(seed), GAMES[game], map(str, count())
    monkeypatch.setattr(play, "_CHANCE", rng)
    monkeypatch.setattr(talk, "CHAT_LINES", 4)
    settings = Settings(real_dice=kind.real_dice and seed == 1, move_time=60 if seed == 2 else None)
    room = Room(new_table(game, "human", "open", settings=settings))
    clients = [Client(room, key) for key in (KEY, GUEST, LATECOMER, None)]
    for request in (next(requests) for _ in range(260)):
        old, tries = room.table, happenings(room.table, rng, request)
        try:
            new = rng.choices(list(tries), list(tries.values()))[0]()
        except GetawayError:
            continue
        room.table = replace(move_times.wound(old, new, 0), version=old.version + 1)
        room.notify()
        client = rng.choice(clients)
        if rng.random() < 0.05:
            client.connect()
        if rng.random() < 0.03:  # Its device is paired with another, or shut out.
            client.key = rng.choice([KEY, GUEST, LATECOMER, None])
        for client in rng.sample(clients, 2):  # The others are slow, and get several changes as one.
            patch, table = client.hear(), room.table
            assert client.view == received(room.view(client.key, lean=True))
            assert not [secret for secret in secrets_from(table, client.key) if secret in patch]
            hands = (client.view["scene"] or {}).get("hands", {})
            assert set(map(int, hands)) <= set(table.visible_seats(client.key))
            if acting := play.acts_for(table, client.key):
                moves = [str(next(move for move in table.position.legal_moves if move.seat in acting))]
                whole = received(views.preview(table, client.key, room.presence, moves, lean=True))
                preview = patched(client.view, received(client.feed.preview(moves)))
                assert preview == whole | {"log": client.view["log"] + whole["log"]}
    assert len(room.table.log) > 10
    assert room.table.corrections or game not in ("safehouse", "jailbreak")
