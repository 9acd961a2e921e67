from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import getaway
from getaway.lab.measuring.topics import Key, short_version, take_readings, topics
from getaway.lab.running.experiment import Experiment
from getaway.lab.running.simulation import simulate_all
from getaway.registry import GAMES
from tests.strategies import jailbreak_sets, safehouse_sets

EXAMPLES = Path(__file__).parents[1] / "examples"


def amounts(readings, topic):
    return {key.item: amount for key, (amount, _) in readings.items() if key.topic == topic and amount}


def events(game):
    steps = zip(game.states, game.moves, game.states[1:], strict=False)
    return [event for step in steps for event in game.kind.events(*step)]


def test_safehouse_is_measured_as_its_events_tell_it():
    games = [getaway.load(path) for path in sorted(EXAMPLES.glob("safehouse-*-players-*.json"))]
    games += map(Experiment("safehouse", GAMES["safehouse"].standard_set(), ("random",) * 2, 1).play, range(20))
    causes = Counter()
    for game in games:
        readings, told = take_readings(game), events(game)
        finished = {f"{'SAFE'[event['seat'] - 1]}{event['order']}" for event in told if event["type"] == "order"}
        assert set(amounts(readings, "finished")) == finished
        last = [event for event in told if event["type"] == "pursuer"][-1]
        lost = told[-1]["type"] == "lost"
        assert readings[Key("won")] == (not lost, 1)
        assert amounts(readings, "lost_by") == ({last["cause"]: 1} if lost else {})
        assert amounts(readings, "lost_at") == ({str(last["to"]): 1} if lost else {})
        assert bool(amounts(readings, "caught")) == lost
        causes.update(amounts(readings, "lost_by"))
    assert len(causes) == 3


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("jailbreak-*-players-*.json")), ids=lambda path: path.stem)
def test_jailbreak_accounts_for_every_figure(path):
    game = getaway.load(path)
    readings, stopped = take_readings(game), game.state.stopped
    assert amounts(readings, "spread") == Counter(map(str, stopped))
    assert sum(amounts(readings, "stopped_by").values()) == readings[Key("stopped")][0] == sum(stopped)
    towns = [before.closed_round(move) for before, move in zip(game.states, game.moves, strict=False)]
    assert readings[Key("left")][0] == sum(len(state.town.on_table) for state in [*towns, game.state] if state)
    assert readings[Key("ties")][0] + sum(amounts(readings, "wins").values()) == 1


@settings(max_examples=16)
@given(st.one_of(safehouse_sets(), jailbreak_sets()), st.integers(2, 4))
def test_with_any_set_each_figure_has_its_words_and_no_share_passes_one(game_set, players):
    game = game_set.to_data()["game"]
    readings = take_readings(Experiment(game, game_set, ("random",) * players, 0).play(1))
    assert {key.topic for key in readings} == set(topics(game))
    assert set(short_version(game)) <= set(readings)
    for key, (amount, out_of) in readings.items():
        assert 0 <= amount <= out_of or topics(game)[key.topic].unit == "number"


def test_a_cards_worth_is_what_dealing_it_on_purpose_changes():
    """Of two cards each side gets one, so the effect of the deal can be played out directly."""
    block, plain = "14s-26s-35s", "14-26-35"
    data = {"game": "jailbreak", "name": "two", "width": 5, "length": 5, "cards": {block: 1, plain: 1}}
    two, bot, rng = GAMES["jailbreak"].read_set(data), getaway.bot("jailbreak", "normal"), Random(0)

    def stopped(convict_card, police_card):
        state = getaway.new("jailbreak", set=two, manual=True).state
        state = state.play(f"deal 1 {convict_card}").play(f"deal 2 {police_card}")
        while not state.earlier:
            state = state.play(bot.choose(state.view(state.to_move[0]), rng))
        return state.earlier[0]

    effect = sum(stopped(block, plain) - stopped(plain, block) for _ in range(20)) / 20
    ((results,),) = simulate_all([(Experiment("jailbreak", two, ("normal",) * 2, 1),)], 400, measure=True, workers=1)
    worth = results.figures.estimate(Key("convict_card", block))
    assert worth.low < -effect < worth.high
    assert worth.low > 0 or worth.high < 0
    assert results.figures.estimate(Key("convict_card", plain)).value == pytest.approx(-worth.value)
