"""No valid set makes the expert or the coach work much longer. Work is counted, never timed."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

import getaway
from getaway.coach import hints
from getaway.jailbreak import KIND
from getaway.jailbreak.bots import inference, search
from getaway.jailbreak.bots.expert import BUDGET, Expert
from getaway.jailbreak.bots.kernel.layout import blank
from getaway.jailbreak.bots.kernel.network import WORKSPACE
from getaway.jailbreak.coaching.coach import Coach
from getaway.jailbreak.coaching.prospects import Prospect
from getaway.jailbreak.rules.cards import ways_up
from getaway.jailbreak.rules.moves import Lay
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.town import Ending, Town
from tests.large_sets import large_set

TABLES = [(2, 3), (3, 6)]
FORKS = JailbreakSet("forks", 6, 6, (("123456", 9), ("126-345", 9), ("146-2-35", 9), ("14s-2356", 8)))


@cache
def maze(players, hand):
    """The states of a round in which junctions fill the town, and nobody leaves."""
    game = getaway.new("jailbreak", players, seed=1, set=large_set("jailbreak"), house_rules={"hand": hand})
    while len((town := game.state.town).cards) < 100:
        if town.waiting:
            route = max(town.routes(town.waiting[0]), key=lambda it: (it.ending is Ending.STANDS, len(it.path)))
            game.play(f"{game.to_move[0]} run {route.figure} {route.path[-1]}")
        else:
            seat, cell = game.to_move[0], min(town.free_cells, key=lambda cell: max(map(abs, cell)))
            game.play(Lay(seat, game.view(seat).hand[0], cell))
    assert len(game.state.town.on_table) == 6
    return game.states


def late(players, hand):
    """A lay from full hands, and a run."""
    states = [state for state in maze(players, hand) if state.to_move]
    lay = max(reversed(states), key=lambda state: (not state.town.waiting, len(state.hands[state.to_move[0] - 1])))
    return lay, [state for state in states if state.town.waiting][-1]


@pytest.fixture
def work(monkeypatch):
    """Gives the kernel's work since it was last asked."""
    workspaces = []

    def watched(dtype, count=1):
        records = blank(dtype, count)
        workspaces.extend(records if dtype is WORKSPACE else ())
        return records

    def spent():
        return sum(workspaces.pop()["work"] for _ in range(len(workspaces)))

    for module in (search, inference):
        monkeypatch.setattr(module, "blank", watched)
    return spent


@pytest.mark.parametrize(("players", "hand"), TABLES)
def test_a_move_the_odds_and_a_judgement_keep_to_their_budgets(players, hand, work):
    for state in late(players, hand):
        view = state.view(state.to_move[0])
        assert Expert().choose(view, Random(1)) in view.legal_moves
        assert BUDGET / 2 < work() < 2 * BUDGET
        assert 0 <= Coach().odds(state.view(None)) <= 6
        assert 0 < work() < BUDGET / 8
        Coach().judge(view, (view.legal_moves[-1],))
        assert work() < 4 * BUDGET


@pytest.mark.parametrize(("players", "hand"), TABLES)
def test_a_hint_walks_the_town_a_few_hundred_times_at_most(players, hand, monkeypatch):
    states, walks, routes = late(players, hand), [], Town.routes
    monkeypatch.setattr(Town, "routes", lambda town, figure: walks.append(figure) or routes(town, figure))
    for state in states:
        walks.clear()
        assert hints.hint(KIND, state, state.to_move[0])
        assert len(walks) < 300


@pytest.mark.parametrize("game_set", [None, FORKS], ids=["standard", "forks"])
def test_the_cards_that_decide_a_figure_are_those_that_do_when_laid(game_set):
    def decides(town, figure, face, for_police):
        cell = town.on_table[figure].cell
        laid = replace(town, cards=(*town.cards, (cell, face)), extent=town.extent.including(cell))
        endings = {route.ending for route in laid.routes(figure)}
        return endings.isdisjoint((Ending.STANDS, Ending.ESCAPE)) if for_police else Ending.ESCAPE in endings

    game, rng, counts = getaway.new("jailbreak", seed=3, set=game_set), Random(3), set()
    while not game.over and len(game.moves) < 80:
        view = game.view(game.to_move[0])
        town = view.town
        for figure in town.on_table.keys() - set(town.waiting):
            ways = {card: ways_up(card) for card in view.unseen}
            threats = {card for card in ways if any(decides(town, figure, f, not view.is_police) for f in ways[card])}
            count = sum(card in threats for card in view.unseen)
            assert Prospect(view).threats(figure) == count
            counts.add(count)
        game.play(rng.choice(view.legal_moves))
    assert len(counts) > 1
