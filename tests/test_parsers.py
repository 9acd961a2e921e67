"""Seeded damage to all that is read from outside: it is accepted or refused, and nothing else happens.

`--hypothesis-profile thorough` tries thirty times as much.
"""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import settings
from websockets.exceptions import ConnectionClosed

import getaway
from getaway.core.errors import GetawayError
from getaway.core.files import decode
from getaway.core.syntax import parse_toml
from getaway.registry import GAMES
from getaway.tables.domain import origins
from tests.server import Server
from tests.tables.helpers import KEY
from tests.web.client import PATIENCE, Device, open_socket

ROUNDS = 10 * settings().max_examples
SPLINTERS = [
    *(
        text.encode()
        for text in ("-", "0", "-1", "1e999", "NaN", "null", "true", '""', "[]", "{}", "²", "٣", "ß", "🎲")
    ),
    *(b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b" ", b",", b":", b".", b'"', b"\\ud83d", b"\\u0000"),
    *(b"9" * 5000, b"[" * 2000, b"99999999999"),
]
ODD = [None, True, -1, 0, 7, 10**30, 1.5, "", "\0", "\ud83d", "x" * 300, [], [None], [[]], {}, {"": None}]

each_game = pytest.mark.parametrize("game", GAMES)


def splintered(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        elsewhere = data[rng.randrange(len(data) + 1) :][: rng.randrange(20)]
        middle = rng.choice([b"", elsewhere, rng.randbytes(1), rng.choice(SPLINTERS), str(rng.randrange(10)).encode()])
        data = data[:start] + middle + data[start + rng.choice([0, 1, 1, 4, 30]) :]
    return data


def bent(value, rng):
    """Still well-formed, with one value somewhere inside it odd or missing."""
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        return rng.choice(ODD)
    copy, where = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del copy[where]
    else:
        copy[where] = bent(value[where], rng)
    return copy


def short_game(game):
    played, rng = getaway.new(game, players=2, seed=1), Random(1)
    while len(played.moves) < 30 and not played.over:
        played.play(rng.choice(played.legal_moves))
    return played


def assert_both_happen(read, inputs):
    outcomes = Counter()
    for data in inputs:
        try:
            read(data)
            outcomes["accepted"] += 1
        except GetawayError as error:
            outcomes["refused"] += 1
            assert 0 < len(str(error)) < 1000, data  # noqa: PT017
    assert len(outcomes) == 2, outcomes


@each_game
def test_notation(game):
    played, rng = short_game(game), Random(0)
    steps = rng.choices(list(zip(played.states, played.moves, strict=False)), k=10 * ROUNDS)
    typed = ((state, splintered(str(move).encode(), rng).decode(errors="surrogateescape")) for state, move in steps)
    assert_both_happen(lambda step: step[0].play(step[1]), typed)


@each_game
def test_records(game, tmp_path):
    short_game(game).save(tmp_path / "game.json")
    whole, rng = (tmp_path / "game.json").read_bytes(), Random(0)
    damaged = (
        splintered(whole, rng) if number % 2 else json.dumps(bent(json.loads(whole), rng)).encode()
        for number in range(ROUNDS)
    )
    assert_both_happen(lambda data: origins.upload("table", KEY, data), damaged)


@each_game
def test_sets(game):
    kind, rng = GAMES[game], Random(0)
    standard = kind.standard_set()
    whole = "\n".join(line for line in kind.set_files.to_toml(standard).splitlines() if not line.startswith("#"))

    def start(data):
        state = kind.start(kind.read_set(parse_toml(decode(data)) if isinstance(data, bytes) else data), 2, None)
        while not state.to_move and not state.over:
            state = state.play(state.draw(rng))
        json.dumps(kind.scene(state, [1]))

    assert_both_happen(start, (splintered(whole.encode(), rng) for _ in range(ROUNDS)))
    assert_both_happen(start, (bent(standard.to_data(), rng) for _ in range(ROUNDS)))


def test_socket_messages(tmp_path):
    rng, answers = Random(0), Counter()
    with Server(tmp_path / "data") as server:
        device = Device(server).create("safehouse", "human")
        hello, ping = {"token": device.token, "log_from": 0}, {"type": "ping"}
        for _ in range(ROUNDS // 2):
            with open_socket(server, device.table) as connection, suppress(ConnectionClosed):
                if rng.random() < 0.3:
                    connection.send(json.dumps(hello))
                    connection.recv(PATIENCE)
                message = rng.choice([hello, hello, ping])
                data = splintered(json.dumps(message).encode(), rng)
                connection.send(rng.choice([data, json.dumps(bent(message, rng))]), text=rng.random() < 0.9)
                answers[json.loads(connection.recv(PATIENCE))["type"]] += 1
            assert connection.close_code in (1000, 1007, 1008, 1009)
        assert device.move("1 throw R")["moves"]
    assert answers["view"]
    assert answers["error"]
    assert "Traceback" not in server.log, server.log
