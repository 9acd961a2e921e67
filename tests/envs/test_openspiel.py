import copy
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pyspiel
import pytest
import tomli_w
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import getaway
import getaway.envs.openspiel
from getaway.registry import GAMES

TABLES = [(name, players) for name, kind in GAMES.items() for players in kind.players]
every_table = pytest.mark.parametrize(("name", "players"), TABLES)


def load(name, players=2, **parameters):
    return pyspiel.load_game(f"getaway_{name}", {"players": players, **parameters})


def states(game, seed):
    rng, state = Random(seed), game.new_initial_state()
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


@every_table
def test_openspiels_own_test_passes(name, players, tmp_path):
    parameters = {}
    if (name, players) in (("jailbreak", 3), ("jailbreak", 4)):  # It draws each position many times; keep them small.
        small = GAMES[name].standard_set().to_data() | {"width": 5, "length": 4}
        small["cards"] = dict.fromkeys(list(small["cards"])[8:], 1)
        parameters["set"] = str(tmp_path / "small.toml")
        (tmp_path / "small.toml").write_text(tomli_w.dumps(small))
    pyspiel.random_sim_test(load(name, players, **parameters), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("algorithm", ["mcts", "ismcts"])
def test_openspiels_bots_play_to_the_end(name, algorithm):
    game, generator = load(name, as_imperfect=algorithm == "ismcts"), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, generator, max_length=10)
    if algorithm == "mcts":
        bots = [mcts.MCTSBot(game, 2, 4, evaluator, random_state=generator) for _ in range(2)]
    else:
        bots = [ismcts.ISMCTSBot(game, evaluator, 2, 4, random_state=generator) for _ in range(2)]
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(generator.choice(outcomes, p=chances))
        else:
            state.apply_action(bots[state.current_player()].step(state))
    replayed = getaway.new(name, manual=True)
    for move in str(state).splitlines():
        replayed.play(move)
    assert replayed.over
    assert replayed.view(1) == state.view(0)


@every_table
def test_a_resampled_state_looks_the_same_and_has_a_history_that_leads_to_it(name, players):
    game, rng, changed = load(name, players), Random(0), 0
    for state in list(states(game, players))[::7]:
        player = rng.randrange(players)
        twin = state.resample_from_infostate(player, rng.random)
        assert twin.information_state_string(player) == state.information_state_string(player)
        assert twin.observation_tensor(player) == state.observation_tensor(player)
        assert [each.player for each in twin.full_history()] == [each.player for each in state.full_history()]
        replayed = game.new_initial_state()
        for action in twin.history():
            replayed.apply_action(action)
        assert [replayed.view(each) for each in range(players)] == [twin.view(each) for each in range(players)]
        assert replayed.legal_actions() == twin.legal_actions()
        changed += any(twin.view(each) != state.view(each) for each in range(players))
    assert bool(changed) == GAMES[name].hidden_hands


def test_resampling_knows_nothing_of_the_true_cards():
    for state in list(states(load("jailbreak", 3), 5))[::9]:
        other = state.resample_from_infostate(1, Random(1).random)
        assert str(other.resample_from_infostate(1, lambda: 0.5)) == str(state.resample_from_infostate(1, lambda: 0.5))


def test_an_information_state_names_only_ones_own_cards():
    state = next(state for state in states(load("jailbreak"), 1) if not state.is_chance_node())
    own, other = str(state).splitlines()
    assert state.information_state_string(0).splitlines() == ["seat 1", own, "deal 2 ? ? ?"]
    assert state.information_state_string(1).splitlines() == ["seat 2", "deal 1 ? ? ?", other]


@pytest.mark.parametrize("name", GAMES)
def test_an_illegal_action_is_refused_and_changes_nothing(name):
    game = load(name)
    for state in list(states(game, 1))[:10]:
        history = state.history()
        with pytest.raises(getaway.IllegalMove):
            state.apply_action(max(state.legal_actions()) + 1)
        assert state.history() == history


@pytest.mark.parametrize("name", GAMES)
def test_states_and_games_are_copied_and_pickled(name):
    game = load(name, 3)
    state = list(states(game, 1))[20]
    for twin in (copy.deepcopy(state), pickle.loads(pickle.dumps(state)), game.deserialize_state(state.serialize())):
        assert (str(twin), twin.history(), twin.legal_actions()) == (str(state), state.history(), state.legal_actions())
        twin.apply_action(twin.legal_actions()[0])
        assert twin.history()[:-1] == state.history()
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).new_initial_state().num_players())"
    assert subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(game)).strip() == b"3"


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_learning_environment_runs(name):
    environment = rl_environment.Environment(load(name))
    step = environment.reset()
    while not step.last():
        step = environment.step([step.observations["legal_actions"][step.current_player()][0]])
    assert step.rewards == environment.get_state.returns()


def test_bad_parameters_are_named():
    with pytest.raises(getaway.GetawayError, match="2 to 4 players"):
        load("jailbreak", 5)
    assert load("safehouse", difficulty="hard").new_initial_state().view(0).state.pursuer == 6


@pytest.mark.parametrize("name", ["deck, small.toml", "a=b (2).toml", "12", "True", "50%2C größer.toml", "plain.toml"])
def test_states_copy_and_pickle_whatever_the_set_file_is_called(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text('game = "jailbreak"\nname = "mine"\nwidth = 3\nlength = 3\ncards = {123456 = 4}')
    game = pyspiel.load_game("getaway_jailbreak", {"set": name})
    state = game.new_initial_state()
    state.apply_action(0)
    for twin in (copy.deepcopy(state), pickle.loads(pickle.dumps(state)), state.clone()):
        assert (twin.history(), twin.view(0).set.name) == ([0], "mine")
    assert pickle.loads(pickle.dumps(game)).get_parameters() == game.get_parameters()


@pytest.mark.parametrize(
    ("name", "text", "rules"),
    [
        ("safehouse", "head_starts=0,3 reuse_whites", {"reuse_whites": True, "head_starts": [0, 3, 0, 0]}),
        ("jailbreak", "hand:6 margin:0", {"hand": 6, "margin": 0}),
    ],
)
def test_house_rules_and_a_preset_survive_a_games_name(name, text, rules):
    game = load(name, 3, house_rules=text, preset="short")
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)
    expected = GAMES[name].choose_set(house_rules=rules, preset="short")
    for twin in (game, pyspiel.load_game(str(game)), copy.deepcopy(game.new_initial_state()).get_game()):
        view = twin.new_initial_state().view(0)
        assert getattr(view, "state", view).set == expected
    assert load(name).get_parameters().keys().isdisjoint({"house_rules", "preset"})
