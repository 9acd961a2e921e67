"""What holds in every game, over random play on the standard sets and on random ones."""

import copy
import json
import pickle
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import getaway
from getaway.jailbreak.rules.cards import turned
from getaway.registry import GAMES
from tests.playing import random_game
from tests.strategies import jailbreak_sets, safehouse_sets

SETS = {"safehouse": safehouse_sets(), "jailbreak": jailbreak_sets()}
each_game = pytest.mark.parametrize("name", GAMES)


def draw_game(data, name, moves=80):
    kind = GAMES[name]
    game_set = data.draw(SETS.get(name, st.nothing()) | st.just(kind.standard_set()))
    seed = data.draw(st.integers(0, 10**6))
    return random_game(name, data.draw(st.sampled_from(kind.players)), seed, moves, set=game_set), Random(seed)


def safehouse_attempts(state, seat):
    """Every move that could be legal for a seat here, among many that are not."""
    yield from (f"{seat} {word}" for word in ("keep", "ignore", "done", "continue", "recall"))
    for counts in product(range(3), repeat=5):
        yield f"{seat} throw {''.join(map(str.__mul__, 'RGBYW', counts))}"
    dice = [*map(str, state.dice), "R1"]
    if state.phase == "help":
        for picked in product((False, True), repeat=len(dice)):
            yield f"{seat} reroll {' '.join(die for die, taken in zip(dice, picked, strict=True) if taken)}"
    whites = ["", *sorted({f"+{die}" for die in dice if die[0] == "W"} | {"+W1"})]
    sheet = state.team[seat - 1].sheet if state.phase == "write" else state.team[0].sheet[:1]
    fields = [f"{n}.{field}" for n, order in enumerate(sheet, 1) for field in range(1, len(order.fields) + 2)]
    for colour, added, field, word in product(
        "RGBY", combinations_with_replacement(whites, 2), fields, ("", " chameleon")
    ):
        yield f"{seat} write {colour}{''.join(added)} {field}{word}"


def jailbreak_attempts(state, seat):
    laid = [(0, 0), *state.town.faces]
    cells = {f"{x + dx},{y + dy}" for x, y in laid for dx, dy in product((-1, 0, 1), repeat=2)}
    cards = {*state.hands[seat - 1], *state.stock[:1]}
    yield from (f"{seat} lay {face} {cell}" for card in cards for face in (card, turned(card)) for cell in cells)
    figures = range(8) if state.town.waiting else [1]
    yield from (f"{seat} run {figure} {cell}:{end}" for figure in figures for cell in cells for end in range(1, 7))


def attempts_from(game, state, seat):
    """For a game with few moves: all that were ever legal in it."""
    return {f"{seat} {str(move).partition(' ')[2]}" for each in game.states for move in each.legal_moves}


ATTEMPTS = {"safehouse": safehouse_attempts, "jailbreak": jailbreak_attempts}


@each_game
@given(data=st.data())
def test_listed_moves_are_exactly_the_accepted_ones(name, data):
    game, rng = draw_game(data, name, 30)
    by_kind = {}
    for state in rng.sample(game.states, len(game.states)):
        by_kind[type(next(iter(state.legal_moves), None))] = state
    for state in rng.sample(list(by_kind.values()), min(3, len(by_kind))):
        listed = [str(move) for move in state.legal_moves]
        assert len(listed) == len(set(listed))
        assert {int(move.split()[0]) for move in listed} == set(state.to_move)
        seat = rng.choice([*state.to_move * 4, rng.randint(1, state.players)])
        accepted = set()
        for attempt in ATTEMPTS.get(name, partial(attempts_from, game))(state, seat):
            with suppress(getaway.IllegalMove, getaway.BadNotation):
                state.play(attempt)
                accepted.add(str(game.kind.parse_move(attempt)))
        assert accepted == {move for move in listed if move.startswith(f"{seat} ")}
        assert accepted == set(map(str, state.view(seat).legal_moves))


@each_game
@given(data=st.data())
def test_notation_records_and_sets_round_trip(name, data):
    game, rng = draw_game(data, name)
    for move in [*game.moves, *rng.choice(game.states).legal_moves]:
        assert game.kind.parse_move(str(move)) == move
        assert game.kind.parse_move(f" {str(move).swapcase().replace(' ', '  ')}\t") == move
    loaded = getaway.loads(game.dumps())
    assert (loaded.states, loaded.moves, loaded.dumps()) == (game.states, game.moves, game.dumps())
    assert game.kind.read_set(json.loads(json.dumps(game.state.set.to_data()))) == game.state.set


@each_game
@given(data=st.data())
def test_states_copy_pickle_hash_and_draw(name, data):
    game, rng = draw_game(data, name)
    for state in (rng.choice(game.states), game.state):
        for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
            assert (twin, hash(twin), twin.summary()) == (state, hash(state), state.summary())
        assert str(state).isascii()


@given(data=st.data())
def test_every_safehouse_game_ends(data):
    # The pursuer steps each turn. A turn has at most a throw, 9 rerolls, keep, 4 times 5 to write, and a recall.
    game, _ = draw_game(data, "safehouse", 200 * 32)
    state = game.state
    assert (state.over, state.to_move, state.legal_moves) == (True, (), [])
    assert min(state.positions) == (state.set.goal if state.result == "won" else state.pursuer)


@given(data=st.data())
def test_every_jailbreak_match_ends(data):
    # At most 3 rounds of 224 cards, each with 6 runs.
    game, _ = draw_game(data, "jailbreak", 3 * 224 * 7)
    assert (game.over, game.to_move, game.legal_moves) == (True, (), [])
    assert len(game.state.stopped) == (3 if len(game.players) == 3 else 2)
    assert {game.scores[seat - 1] for seat in game.winners} == {max(game.scores)}
    for state in game.states:
        assert len(state.stock) + sum(map(len, state.hands)) + len(state.town.cards) == len(state.set.deck)
        margin = state.set.margin
        xs, ys = zip((-margin, -margin), (margin, margin), *state.town.faces, strict=True)
        assert max(xs) - min(xs) < state.set.width
        assert max(ys) - min(ys) < state.set.length


def reshuffled(state, seat, rng):
    """The same position with the cards that the seat cannot see in other places."""
    others = [index for index in range(state.players) if index + 1 != seat]
    hidden = [*state.stock, *(card for index in others for card in state.hands[index])]
    rng.shuffle(hidden)
    hands = [tuple(hidden.pop() for _ in hand) if index in others else hand for index, hand in enumerate(state.hands)]
    return replace(state, hands=tuple(hands), stock=tuple(hidden))


@given(data=st.data())
def test_what_a_seat_is_shown_does_not_depend_on_what_it_may_not_see(data):
    game, rng = draw_game(data, "jailbreak", 40)
    state = rng.choice(game.states)
    for seat in (None, *range(1, state.players + 1)):
        other, seats = reshuffled(state, seat, rng), [seat] if seat else []
        assert other.view(seat) == state.view(seat)
        assert (other.view(seat).unseen, str(other.view(seat))) == (state.view(seat).unseen, str(state.view(seat)))
        assert json.dumps(game.kind.scene(other, seats)) == json.dumps(game.kind.scene(state, seats))
        if state.deals_due and state.deals_due[0][0] != seat:
            deals = [(before, before.draw(rng)) for before in (state, other)]
            shown = [(game.kind.mask(deal, seats), game.kind.events(s, deal, s.play(deal))) for s, deal in deals]
            assert shown[0] == shown[1]


@each_game
@given(data=st.data())
def test_mistyped_moves_raise_only_our_errors(name, data):
    game, rng = draw_game(data, name, 20)
    for state, move in zip(game.states, map(str, game.moves), strict=False):
        cut = rng.randrange(len(move))
        typed = move[:cut] + rng.choice(["", "-", "0", "9" * 5000, " ", "²", "\0", "ß", "s", ","]) + move[cut + 1 :]
        with suppress(getaway.IllegalMove, getaway.BadNotation):
            assert state.play(typed) == state.play(str(game.kind.parse_move(typed)))
