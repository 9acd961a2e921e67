"""The encodings against the rules, on the standard sets and on random ones."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from getaway.envs.numbering import actions_in, numbering
from getaway.jailbreak.rules.cards import ways_up
from getaway.registry import GAMES
from tests.strategies import jailbreak_sets, safehouse_sets

TABLES = [(name, players) for name, kind in GAMES.items() for players in kind.players]


def positions(numbers, seed, bot="random"):
    """Each position of a game, with the move made there. The rules must allow it."""
    rng, state, player = Random(seed), numbers.start, numbers.kind.bot(bot)
    while not state.over:
        move = player.choose(state.view(state.to_move[0]), rng) if state.to_move else numbers.encoding.draw(state, rng)
        yield state, move
        after = state.play_unchecked(move)
        assert after == state.play(move), move
        state = after
    yield state, None


def observe(numbers, state, seat):
    seen = numbers.encoding.observe(state, seat, numbers.encoding.turn(state)[0])
    return np.frombuffer(seen, np.uint8)


def check_game(numbers, seed, bot="random"):
    decisions = draws = 0
    for state, move in positions(numbers, seed, bot):
        seat, mask = numbers.encoding.turn(state)
        assert (seat, len(mask)) == (state.to_move[0] if state.to_move else 0, numbers.encoding.actions)
        moves = [str(numbers.encoding.move(state, seat, action)) for action in actions_in(mask)]
        assert sorted(moves) == sorted(map(str, state.view(seat or None).legal_moves))
        assert (observe(numbers, state, seat or 1) <= numbers.highest).all()
        decisions += bool(seat)
        if move and not seat:
            picks = numbers.encoding.chance_picks(move)
            assert numbers.encoding.chance_move(state, picks) == move
            assert sum(chance for _, chance in numbers.encoding.chance(state, picks[:-1])) == pytest.approx(1)
            draws += len(picks)
    assert decisions <= numbers.encoding.longest_game
    assert draws <= numbers.encoding.most_draws
    assert all(numbers.lowest_return <= value <= numbers.highest_return for value in numbers.returns(state))


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_actions_are_exactly_the_legal_moves(game, players):
    for seed, bot in enumerate(["random"] * 2 + ["normal"]):
        check_game(numbering(game, players, None, None), seed, bot)


@settings(max_examples=settings().max_examples // 2)
@given(st.one_of(safehouse_sets(), jailbreak_sets()), st.integers(2, 4), st.integers())
def test_so_they_are_with_any_set(game_set, players, seed):
    check_game(numbering(game_set.to_data()["game"], players, None, game_set), seed)


@pytest.mark.parametrize("game", GAMES)
def test_quick_chance_has_the_odds_that_openspiel_is_told(game):
    numbers, rng = numbering(game, 2, None, None), Random(0)
    state = next(state for state, _ in positions(numbers, 1) if not state.to_move)
    picks = [pick for _ in range(4000) for pick in numbers.encoding.chance_picks(numbers.encoding.draw(state, rng))]
    for outcome, chance in numbers.encoding.chance(state, ()):
        assert picks.count(outcome) / len(picks) == pytest.approx(chance, abs=4 * (chance / len(picks)) ** 0.5)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_what_a_seat_is_given_does_not_depend_on_the_cards_that_it_cannot_see(players):
    numbers, rng, changed = numbering("jailbreak", players, None, None), Random(0), 0
    for state, _ in positions(numbers, players):
        for seat in range(1, players + 1):
            hidden = list(state.view(seat).unseen)
            rng.shuffle(hidden)
            hands = tuple(
                hand if other == seat else tuple(hidden.pop() for _ in hand)
                for other, hand in enumerate(state.hands, 1)
            )
            twin = replace(state, hands=hands, stock=tuple(hidden))
            changed += twin.hands != state.hands
            assert (observe(numbers, twin, seat) == observe(numbers, state, seat)).all()
            if state.to_move == (seat,):
                assert numbers.encoding.turn(twin) == numbers.encoding.turn(state)
    assert changed > 20


def test_a_jailbreak_observation_reads_as_documented():
    numbers = numbering("jailbreak", 2, None, None)
    state = numbers.start
    for move in ("deal 1 14s-26-35 126-345 126-345", "deal 2 14-26-35 14-25-36 123456", "1 lay 14s-26-35 1,0"):
        state = state.play(move)
    seen = numbers.split(observe(numbers, state, 2))
    town, cards = seen.pop("town"), [card for card, _ in numbers.set.cards]
    assert town.shape == (9, 10, 30)
    assert np.argwhere(town[..., 28]).tolist() == [[2, 2]]
    assert np.flatnonzero(town[2, 3]).tolist() == [0, 3, 9, 11, 16, 19]  # A card; 14, 26, 35; stops at 1 and 4.
    assert town[2, 4, 22:28].tolist() == [0, 0, 0, 0, 3, 2]
    assert town[2, :, 29].tolist() == [0] * 9 + [1]
    assert [cards[index] for index in np.flatnonzero(seen.pop("hand"))] == ["14-26-35", "14-25-36", "123456"]
    assert seen.pop("unseen").tolist() == [state.view(2).unseen.count(card) for card in cards]
    expected = {"seat": [0, 1], "police": [0, 1], "to_move": [0, 1], "round": [1, 0], "stopped": [0, 0]}
    assert {name: piece.tolist() for name, piece in seen.items()} == expected | {"hand_sizes": [2, 3]}
    faces = [face for card in cards for face in ways_up(card)]
    assert numbers.action_of(state, "2 lay 123456 2,0") == faces.index("123456") * 90 + 2 * 10 + 4


def test_a_safehouse_observation_reads_as_documented():
    numbers = numbering("safehouse", 2, None, None)
    state = numbers.start
    assert numbers.action_of(state, "1 throw RRBWW") == 5 + 2 * 81 + 9 + 2
    state = state.play("1 throw RRBWW").play("dice R3 Rx B2 W1 W4")
    assert numbers.action_of(state, "1 reroll Rx W1") == 248 + 2**1 + 2**8
    state = state.play("1 keep")
    assert numbers.action_of(state, "1 write B+W4 3.1") == 1272 + (2 * 4 + 2) * 38 + 7
    seen = numbers.split(observe(numbers, state.play("1 write B+W4 3.1"), 2))
    assert {int(field): number for field, number in enumerate(seen.pop("fields")[0]) if number} == dict.fromkeys(
        (7, 21, 27, 34), 6
    )
    assert np.argwhere(seen.pop("dice")).tolist() == [[0, 2], [0, 5], [2, 1], [4, 0], [4, 3]]
    assert {name: piece.tolist() for name, piece in seen.items()} == {
        "seat": [0, 1],
        "roller": [1, 0],
        "phase": [0, 0, 0, 1, 0, 0, 0],
        "pursuer": [2],
        "help": [1, 1],
        "pool": [0, 2, 1, 2, 0],
        "rolling": [0] * 5,
        "players": [[16, 1, 0, 0, 0, 1, 0, 1, 0], [16, 1, 0, 0, 0, 0, 0, 1, 4]],
    }
