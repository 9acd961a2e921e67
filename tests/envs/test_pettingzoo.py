import copy
import pickle
import subprocess
import sys
from functools import partial
from random import Random

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, seed_test

import getaway
from getaway.envs import jailbreak_v0, safehouse_v0
from getaway.registry import GAMES

MODULES = {"safehouse": safehouse_v0, "jailbreak": jailbreak_v0}
TABLES = [(name, players) for name, kind in GAMES.items() for players in kind.players]
every_table = pytest.mark.parametrize(("game", "players"), TABLES)
every_game = pytest.mark.parametrize("game", GAMES)


def maker(game):
    return MODULES[game].env if game in MODULES else partial(pettingzoo.make, "aec", f"getaway/{game}-v0")


def started(game, players=2, seed=1, **options):
    env = maker(game)(players=players, **options)
    env.reset(seed=seed)
    return env


def play(env, steps=10**6):
    """All that the agents were given, in random play."""
    rng, given = Random(0), []
    for agent in env.agent_iter(steps):
        observation, reward, terminated, truncated, _ = env.last()
        given.append((agent, observation["observation"].tobytes(), observation["action_mask"].tobytes(), reward))
        env.step(None if terminated or truncated else rng.choice(np.flatnonzero(observation["action_mask"])))
    return given


@every_table
@pytest.mark.filterwarnings("ignore:Observation space for each agent", "ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_own_tests_pass(game, players):
    api_test(maker(game)(players=players), num_cycles=300)
    seed_test(partial(maker(game), players=players))


@every_table
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_game_goes_on_alike_and_apart(game, players, duplicate):
    env = started(game, players)
    play(env, 9)
    twin = duplicate(env)
    assert not any(twin.terminations.values())
    assert play(twin) == play(env)
    assert twin.dumps() == env.dumps()


@every_game
def test_a_seed_fixes_the_games_that_follow_too(game):
    first, second, other = started(game), started(game, seed=np.int64(1)), started(game, seed=2)
    earlier = play(first)
    assert earlier == play(second) != play(other)
    first.reset()
    second.reset()
    assert earlier != play(first) == play(second)


@every_table
def test_the_games_own_bots_play_and_the_record_bears_out_the_rewards(game, players):
    env, bot, rng, rewards = started(game, players, seed=3), getaway.bot(game, "normal"), Random(0), {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else env.move_to_action(bot.choose(env.view(agent), rng)))
    replayed = getaway.loads(env.dumps())
    assert replayed.over
    scores = replayed.scores
    if not GAMES[game].cooperative:
        opponents = {2: [[1], [0]], 3: [[1, 2], [0, 2], [0, 1]], 4: [[1], [0], [1], [0]]}[players]
        scores = [
            own - np.mean([scores[other] for other in others]) for own, others in zip(scores, opponents, strict=True)
        ]
    assert [rewards[agent] for agent in env.possible_agents] == list(scores)


@every_game
def test_only_the_selected_agent_has_actions_and_its_arrays_are_its_own(game):
    env = started(game)
    assert not env.observe("player_1")["action_mask"].any()
    for array in env.observe("player_0").values():
        array[:] = 0
    assert all(array.any() for array in env.observe("player_0").values())


@pytest.mark.parametrize(("game", "penalty"), [("safehouse", -1), ("jailbreak", -7)])
def test_an_illegal_action_is_worse_than_any_loss_or_an_error_without_wrappers(game, penalty):
    env = started(game)
    illegal = int(np.argmin(env.last()[0]["action_mask"]))
    for action in (illegal, -1, 10**9, None, 1.5):
        with pytest.raises(getaway.IllegalMove, match="not legal here"):
            env.unwrapped.step(action)
    env.step(illegal)
    assert env.last()[1:3] == (penalty, True)
    assert len(play(env)) == 2


def test_rendering_shows_the_position_and_no_hand(capsys):
    env = started("jailbreak", render_mode="ansi")
    assert "JAIL" in env.render()
    assert not any(card in env.render() for card in env.view("player_0").hand)
    play(started("safehouse", render_mode="human"), 2)
    assert capsys.readouterr().out.count("Player 2") >= 3
    with pytest.warns(UserWarning, match="render_mode"):
        assert started("safehouse").render() is None


def test_a_difficulty_reaches_the_observation():
    env = started("safehouse", difficulty="master")
    batch = np.stack([env.observe(agent)["observation"] for agent in env.agents])
    assert env.split(batch)["pursuer"].tolist() == [[10], [10]]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"players": 1}, "2 to 4 players"),
        ({"players": "2"}, "whole number"),
        ({"render_mode": "film"}, "no render mode"),
        ({"difficulty": "hard"}, "it has none"),
        ({"set": GAMES["safehouse"].standard_set()}, "not for jailbreak"),
    ],
)
def test_bad_options_are_named(options, complaint):
    with pytest.raises(getaway.GetawayError, match=complaint):
        jailbreak_v0.env(**options)


@pytest.mark.parametrize(
    ("missing", "module", "extra"), [("gymnasium", "safehouse_v0", "pettingzoo"), ("pyspiel", "openspiel", "openspiel")]
)
def test_a_missing_extra_says_what_to_install(missing, module, extra):
    program = f"import sys; sys.modules['{missing}'] = None; import getaway.envs.{module}"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stderr.endswith(f'pip install ".[{extra}]"\n')


@every_game
def test_make_knows_the_games_and_passes_arguments_on(game):
    env = pettingzoo.make("aec", f"getaway/{game}-v0", players=3)
    env.reset(seed=1)
    assert (env.metadata["name"], len(env.agents)) == (f"{game}_v0", 3)


@every_game
def test_the_state_stays_in_its_space(game):
    env = pettingzoo.make("aec", f"getaway/{game}-v0")
    env.reset(seed=1)
    for agent in env.agent_iter():
        assert env.state_space.contains(env.state())
        observation, _, terminated, _, _ = env.last()
        env.step(None if terminated else env.action_space(agent).sample(observation["action_mask"]))


def test_the_state_holds_every_hand():
    env = pettingzoo.make("aec", "getaway/jailbreak-v0", players=3)
    env.reset(seed=1)
    cards = [card for card, _ in env.view("player_0").set.cards]
    hands = [[env.view(agent).hand.count(card) for card in cards] for agent in env.agents]
    assert env.split(env.state().reshape(3, -1))["hand"].tolist() == hands


def test_it_takes_house_rules_and_a_preset():
    env = started("jailbreak", 3, house_rules={"hand": 6}, preset="short")
    record = getaway.loads(env.unwrapped.dumps())
    assert (record.state.set.name, [len(hand) for hand in record.state.hands]) == ("short", [6, 12, 6])
    assert env.observation_space("player_1").contains(env.observe("player_1"))
