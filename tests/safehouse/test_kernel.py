"""The kernel's rules against the readable ones, move by move."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from getaway import GetawayError
from getaway.core.bots import RandomBot
from getaway.core.jit import jit
from getaway.safehouse.bots.kernel import chance, layout, playouts, random_playouts, rules, throwing
from getaway.safehouse.bots.kernel.chance import new_random
from getaway.safehouse.bots.kernel.translate import from_code, to_board, to_position
from getaway.safehouse.bots.simple import Normal
from getaway.safehouse.rules.dice import Die, sort_dice
from getaway.safehouse.rules.moves import Roll
from getaway.safehouse.rules.sets import standard_set
from getaway.safehouse.rules.state import Phase, start
from tests.safehouse.playing import states_of
from tests.strategies import safehouse_sets

list_moves = jit(rules.list_moves)
roll = jit(rules.roll)
below = jit(chance.below)
shuffle_faces = jit(throwing.shuffle_faces)


def facts(position):
    """A position's content, whichever of a colour's two dice is the first."""
    keys = ["players", "phase", "pursuer", "ignores", "rerolls", "place", "chameleons", "rows"]
    if position["phase"] >= layout.WON:
        return {key: position[key].tolist() for key in keys}
    found = {key: position[key].tolist() for key in [*keys, "roller", "left"]}
    found["faces"] = np.sort(position["faces"].reshape(-1, 2)).tolist()
    whites = position["faces"][-2:].tolist()
    found["spent"] = [
        (spent & ~(3 << layout.WHITES_SHIFT), sorted(whites[i] for i in (0, 1) if spent >> layout.WHITES_SHIFT + i & 1))
        for spent in position["spent"].tolist()
    ]
    return found


def play_on_both(bot, game_set, players, seed):
    """The kernel keeps its own position from the start, throws the dice, and must agree at every step."""
    board, position = to_board(game_set), layout.new_record(layout.POSITION)
    rules.start(board, position, players)
    state, rng, dice_rng = start(game_set, players), Random(seed), new_random(seed)
    codes = np.zeros(layout.MOST_MOVES, np.int64)
    while True:
        assert facts(position) == facts(to_position(state))
        listed = codes[: list_moves(board, position, codes)].tolist()
        moves = [from_code(code, board, position) for code in listed]
        assert Counter(moves) == Counter(state.legal_moves)
        if state.over:
            return state
        if state.phase is Phase.ROLL:
            rolling = np.flatnonzero(position["faces"] == layout.ROLLING)
            roll(position, dice_rng)
            move = Roll(sort_dice(Die("RGBYW"[die // 2], int(position["faces"][die]) % 6) for die in rolling))
        else:
            move = bot.choose(state.view(rng.choice(state.to_move)), rng)
            rules.play(board, position, listed[moves.index(move)])
        state = state.play(move)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_agrees_in_random_games(players):
    for seed in range(10):
        play_on_both(RandomBot(), standard_set(), players, seed)


def test_agrees_in_games_that_are_won_and_lost_late():
    results = {play_on_both(Normal(), standard_set(), 1 + seed % 4, seed).result for seed in range(8)}
    assert results == {"won", "lost"}


@settings(max_examples=40)
@given(safehouse_sets(), st.integers(1, 4), st.integers(0, 1000), st.sampled_from([RandomBot(), Normal()]))
def test_agrees_on_random_sets(game_set, players, seed, bot):
    play_on_both(bot, game_set, players, seed)


def test_dice_are_fair():
    position, rng = layout.new_record(layout.POSITION), new_random(1)
    counts = Counter()
    for _ in range(3000):
        position["faces"] = layout.ROLLING
        roll(position, rng)
        counts.update(position["faces"].tolist())
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 5000) < 250 for count in counts.values())


def test_six_samples_show_each_face_of_each_die_once():
    faces = np.zeros((6, layout.DICE), np.int64)
    shuffle_faces(faces, new_random(2))
    assert (np.arange(1, 7) == np.sort(faces, axis=0).T).all()
    assert len(set(map(tuple, faces.T))) > 5


@settings(max_examples=15)
@given(st.just(standard_set()) | safehouse_sets(), st.integers(1, 4), st.integers(0, 1000))
def test_a_playout_draws_each_move_from_all_that_are_legal(game_set, players, seed):
    board, (quick, plain) = to_board(game_set), (layout.new_record(layout.POSITION) for _ in range(2))
    played = playouts.play_at_random(board, quick, players, 1, new_random(seed), layout.new_record(playouts.LISTS))
    rng, codes = new_random(seed), np.zeros(layout.MOST_MOVES, np.int64)
    rules.start(board, plain, players)
    for _ in range(played):
        assert plain["phase"] < layout.WON
        if plain["phase"] == layout.CHANCE:
            roll(plain, rng)
        else:
            rules.play(board, plain, codes[below(rng, list_moves(board, plain, codes))])
    assert plain.tobytes() == quick.tobytes()


def test_playouts_repeat_on_any_number_of_workers():
    counts = [random_playouts(standard_set(), 2, 12_000, seed, workers) for seed, workers in [(1, 1), (1, 3), (2, 1)]]
    assert counts[0] == counts[1] != counts[2]


def test_playouts_are_as_long_as_random_games_by_the_readable_rules():
    readable = np.mean([len(list(states_of(RandomBot(), standard_set(), 2, seed))) for seed in range(100)])
    assert random_playouts(standard_set(), 2, 5000, 0) / 5000 == pytest.approx(readable, rel=0.08)


@pytest.mark.parametrize("players", [0, 5])
def test_playouts_refuse_a_player_count_that_the_records_have_no_room_for(players):
    with pytest.raises(GetawayError, match="1 to 4 players"):
        random_playouts(standard_set(), players, 1, 0)
