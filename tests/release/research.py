"""What a learning agent sees of the environments, as JSON. A release records it, and the tests ask for it again."""

from importlib import import_module
from random import Random

import numpy as np
import pyspiel

import getaway.envs.openspiel
from tests.release.library import digest, plain


def new_env(game, players):
    env = import_module(f"getaway.envs.{game}_v0").env(players=players)
    env.reset(seed=players)
    return env


def pettingzoo(env, steps):
    """Takes up to so many random steps, and gives all that the agents were shown."""
    rng, shown, actions, moves, rewards = Random(1), [], [], [], []
    pieces = env.split(env.last()[0]["observation"])
    sizes = {"pieces": [[name, piece.shape] for name, piece in pieces.items()]}
    sizes["action_count"] = int(env.action_space(env.agent_selection).n)
    for agent in env.agent_iter(steps):
        observation, reward, terminated, _, _ = env.last()
        legal = np.flatnonzero(observation["action_mask"]).tolist()
        shown.append([agent, str(observation["observation"].dtype), observation["observation"].tobytes().hex(), legal])
        if terminated:
            rewards.append(float(reward))
            env.step(None)
            continue
        actions.append(rng.choice(legal))
        moves.append(str(env.action_to_move(actions[-1])))
        assert env.move_to_action(moves[-1]) == actions[-1]
        assert moves[-1] in map(str, env.view(agent).legal_moves)
        env.step(actions[-1])
    played = {"actions": digest(actions), "moves": digest(moves), "observations": digest(shown), "rewards": rewards}
    return plain(sizes | played | {"record": digest(list(map(str, getaway.loads(env.dumps()).moves)))})


def new_state(game, players):
    return pyspiel.load_game(f"getaway_{game}", {"players": players}).new_initial_state()


def openspiel(state, steps):
    """The same for an OpenSpiel state, which it changes."""
    rng, shown, chances, known, actions = Random(1), [], [], [], []
    while not state.is_terminal() and len(actions) < steps:
        if state.is_chance_node():
            chances.append([[outcome, round(chance, 9)] for outcome, chance in state.chance_outcomes()])
        else:
            player = state.current_player()
            shown.append([player, np.array(state.observation_tensor(player), np.uint8).tobytes().hex()])
            known.append(state.information_state_string(player))
        action = rng.choice(state.legal_actions())
        actions.append([action, state.action_to_string(action)])
        state.apply_action(action)
    game = state.get_game()
    return plain(
        {
            "parameters": game.get_parameters(),
            "action_count": game.num_distinct_actions(),
            "actions": digest(actions),
            "observations": digest(shown),
            "information": digest(known),
            "chances": digest(chances),
            "returns": state.returns(),
        }
    )
