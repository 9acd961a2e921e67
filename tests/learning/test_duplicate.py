"""Every game gives the same luck to tables that play differently."""

from random import Random

import pytest

from getaway.registry import GAMES, find_game
from getaway.tables.domain.playing import fixed_luck


def play(kind, players, key, seed):
    """A random game on the key's luck, as each position with the move that was made in it."""
    rng, state, steps = Random(seed), kind.start(kind.standard_set(), players, None), []
    while not state.over:
        moves = [move for _, move in steps]
        move = rng.choice(state.legal_moves) if state.to_move else fixed_luck.draw(kind, key, state, moves)
        steps.append((state, move))
        state = state.play(move)
    return steps, state


@pytest.mark.parametrize("players", [2, 3, 4])
def test_jailbreak_deals_the_same_hands_however_long_the_rounds_last(players):
    def deals(key, seed):
        steps, _ = play(find_game("jailbreak"), players, key, seed)
        return {(state.seating.round, len(state.stock)): move for state, move in steps if move.seat is None}

    tables = [deals("key", seed) for seed in range(4)]
    assert len({frozenset(table) for table in tables}) > 1, "the rounds should differ in length"
    dealt = {place: move for table in tables for place, move in table.items()}
    assert all(table.items() <= dealt.items() for table in tables)
    whole_deck = max(left for _, left in dealt)
    assert dealt[1, whole_deck].cards != dealt[2, whole_deck].cards
    assert dealt[1, whole_deck] != deals("another key", 0)[1, whole_deck]


@pytest.mark.parametrize("game", GAMES)
def test_the_same_play_meets_the_same_luck_and_a_margin_says_who_won(game):
    kind = find_game(game)
    for seed in range(4):
        steps, last = play(kind, 2, f"key {seed}", seed)
        assert play(kind, 2, f"key {seed}", seed) == (steps, last)
        margins = kind.duplicate.margins(last)
        assert tuple(seat for seat, margin in enumerate(margins, 1) if margin >= 0) == last.winners
        assert (0 in margins) == (bool(last.winners) and last.winners not in last.teams)
