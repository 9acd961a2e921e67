"""The environments' speed beside Connect Four's, and the experts against OpenSpiel's bots. Exits 1 on a missed target.

All times are this process's CPU time, so other work on the machine hardly counts.
"""

import argparse
import secrets
import sys
from collections import Counter
from fractions import Fraction
from random import Random
from time import process_time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.classic.connect_four import connect_four

import getaway
import getaway.envs.openspiel
from getaway.envs import jailbreak_v0, safehouse_v0
from getaway.jailbreak.bots.simple import estimate
from getaway.lab.measuring.ratios import change
from getaway.lab.measuring.statistics import Estimate, mean, share

STEPS_A_SLICE = 500
WARM_UP = 5
JAILBREAK_TARGET = 2
SAFEHOUSE_TARGET = 0.5
LONG_ODDS = 100


def say(label, figure, style, target=None):
    """Print a figure, and return whether it meets its target."""
    met = target is None or figure.value >= target
    verdict = "" if target is None else f"target {target:{style}}: {'met' if met else 'MISSED'}"
    print(f"{label:58} {figure.text(style):27} {verdict}".rstrip(), flush=True)
    return met


def mean_of(values):
    return mean(Counter(map(Fraction, values)))


def ratio_of(ratios):
    """The geometric mean, which noise in either direction moves alike."""
    return Estimate(*np.exp(mean_of(np.log(ratios))))


def random_play(env, rng):
    """Whole games in PettingZoo's usual loop: the steps a second, and each game's seed and actions."""
    games, steps, began = [], 0, process_time()
    while steps < STEPS_A_SLICE:
        seed, actions = rng.getrandbits(32), []
        env.reset(seed=seed)
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            actions.append(
                None if terminated or truncated else env.action_space(agent).sample(observation["action_mask"])
            )
            env.step(actions[-1])
        games.append((seed, actions))
        steps += len(actions) - len(env.possible_agents)  # Each agent's closing step is not counted.
    return steps / (process_time() - began), games


def replay(env, games):
    """The same loop with the actions at hand, so that only the environment works."""
    began = process_time()
    for seed, actions in games:
        env.reset(seed=seed)
        for _, action in zip(env.agent_iter(), actions, strict=True):
            env.last()
            env.step(action)
    return sum(len(actions) - len(env.possible_agents) for _, actions in games) / (process_time() - began)


def speed(options):
    envs, rng = {"connect_four_v3": connect_four.env()}, Random(options.seed)
    envs |= {f"safehouse_v0, {players} playing": safehouse_v0.env(players) for players in (1, 2, 3, 4)}
    envs |= {f"jailbreak_v0, {players} playing": jailbreak_v0.env(players) for players in (2, 3, 4)}
    # The environments take turns, so that each meets the machine in much the same state.
    played = [[random_play(env, rng) for env in envs.values()] for _ in range(WARM_UP + options.slices)][WARM_UP:]
    choosing = np.array([[pace for pace, _ in row] for row in played])
    alone = np.array(
        [[replay(env, games) for env, (_, games) in zip(envs.values(), row, strict=True)] for row in played]
    )
    for index, name in enumerate(envs):
        say(f"{name}: steps a second", mean_of(alone[:, index]), ",.0f")
        if index:
            yield say("  times Connect Four's", ratio_of(alone[:, index] / alone[:, 0]), ".2f", 1)
            say(
                "  the same, counting the choice of a random action",
                ratio_of(choosing[:, index] / choosing[:, 0]),
                ".2f",
            )


class Expert:
    def __init__(self, game, rng):
        self.bot, self.rng = getaway.bot(game, "expert"), rng
        self.seconds = self.decisions = 0

    def step(self, state):
        view, began = state.view(state.current_player()), process_time()
        move = self.bot.choose(view, self.rng)
        self.seconds += process_time() - began
        self.decisions += 1
        return state.move_to_action(move)

    def warmed_up(self, game):
        """Compiling is not thinking. A second game gives a first measure of its pace."""
        for _ in range(2):
            self.seconds = self.decisions = 0
            play(game, [self] * game.num_players(), self.rng)
        return self


class Rival:
    """One of OpenSpiel's bots, with as many simulations as fit in the expert's mean time for a decision."""

    def __init__(self, make_bot, expert, odds=1):
        self.make_bot, self.expert, self.odds = make_bot, expert, odds
        self.seconds = self.decisions = self.simulations = 0
        self.cost = 0.002

    def step(self, state):
        self.decisions += 1
        pace = self.odds * self.expert.seconds / self.expert.decisions
        allowed = max(pace * self.decisions - self.seconds, pace / 2)  # What it saved or overdrew carries over.
        simulations, began = max(2, round(allowed / self.cost)), process_time()
        action = self.make_bot(simulations).step(state)
        spent = process_time() - began
        self.seconds, self.simulations = self.seconds + spent, self.simulations + simulations
        self.cost = (self.cost + spent / simulations) / 2
        return action

    def report(self):
        ours, theirs = (1000 * side.seconds / side.decisions for side in (self.expert, self))
        simulations = self.simulations / self.decisions
        print(f"  a decision: expert {ours:.1f} ms, OpenSpiel {theirs:.1f} ms for {simulations:.0f} simulations")


def draw(state, rng):
    outcomes, chances = zip(*state.chance_outcomes(), strict=True)
    return rng.choices(outcomes, chances)[0]


def play(game, players, rng):
    """Forced moves cost neither side anything."""
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(draw(state, rng))
        else:
            actions = state.legal_actions()
            state.apply_action(actions[0] if len(actions) == 1 else players[state.current_player()].step(state))
    return state.returns()


class Playout(mcts.RandomRolloutEvaluator):
    """OpenSpiel's random playout, but ended and scored so that a few of them tell as much as they can."""

    def __init__(self, goes_on, score, rng):
        super().__init__()
        self.goes_on, self.score, self.rng = goes_on, score, rng

    def evaluate(self, state):
        state = state.clone()
        while not state.is_terminal() and self.goes_on(state):
            chance = state.is_chance_node()
            state.apply_action(draw(state, self.rng) if chance else self.rng.choice(state.legal_actions()))
        return self.score(state.view(0))


def jailbreak_lead(view):
    """For two: the first player is the police in the second round. A round that has not begun counts as a new one."""
    now = view.town.stopped if view.over else estimate(view.town)
    first, second = [*view.stopped[:-1], now, estimate(type(view.town)(view.set.width, view.set.length))][:2]
    return [second - first, first - second]


def safehouse_progress(view):
    """Random play never wins, so getting far is worth something too."""
    state, track = view.state, view.state.set
    steps = sum(position - track.start for position in state.positions) / state.players
    return [(state.scores[0] + steps / (track.goal - track.start)) / 2] * state.players


class Searcher:
    """Makes an ISMCTS bot for each decision. Rounds are independent, so a playout ends with its round."""

    def __init__(self, game, simulations, playouts, rng):
        self.game, self.simulations, self.playouts, self.rng = game, simulations, playouts, rng

    def step(self, state):
        rounds = len(state.view(0).stopped)
        evaluator = Playout(
            lambda now: self.playouts and (not now.is_chance_node() or len(now.view(0).stopped) == rounds),
            jailbreak_lead,
            self.rng,
        )
        # With about as many simulations as moves, the best value says more than the most visits.
        best_value = ismcts.ISMCTSFinalPolicyType.MAX_VALUE
        generator = np.random.RandomState(self.rng.getrandbits(32))
        bot = ismcts.ISMCTSBot(self.game, evaluator, 1.0, self.simulations, -1, generator, best_value)
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, self.rng.random))
        return bot.step(state)


def jailbreak(options):
    game, rng = pyspiel.load_game("getaway_jailbreak"), Random(options.seed)
    expert = Expert("jailbreak", rng).warmed_up(game)
    for playouts, label in ((True, "random playouts"), (False, "the normal bot's judgement")):
        rival = Rival(lambda simulations, playouts=playouts: Searcher(game, simulations, playouts, rng), expert)
        leads = []
        for number in range(options.matches):
            seat = number % 2
            leads.append(play(game, [rival, expert] if seat else [expert, rival], rng)[seat])
        print(f"Jailbreak, expert against ISMCTS with {label}, {options.matches} matches")
        yield say("  more figures stopped a match", mean_of(leads), "+.2f", JAILBREAK_TARGET if playouts else None)
        rival.report()


def safehouse(options):
    game, rng = pyspiel.load_game("getaway_safehouse"), Random(options.seed)
    expert = Expert("safehouse", rng).warmed_up(game)
    evaluator, generator = Playout(lambda _: True, safehouse_progress, rng), np.random.RandomState(options.seed)
    rival = Rival(lambda count: mcts.MCTSBot(game, 0.2, count, evaluator, False, generator), expert)
    ours, theirs = (
        share(sum(play(game, [side, side], rng)[0] for _ in range(options.games)), options.games)
        for side in (expert, rival)
    )
    print(f"Safehouse for two, {options.games} games each")
    say("  won by the expert", ours, ".1%")
    say("  won by MCTS with random playouts", theirs, ".1%")
    yield say("  the expert's lead", change(theirs, ours, correlation=0), "+.1%", SAFEHOUSE_TARGET)
    rival.report()
    # The expert is so quick that equal time buys hardly a playout, so MCTS gets a second try.
    rival, games = Rival(rival.make_bot, expert, LONG_ODDS), max(1, options.games // 5)
    wins = sum(play(game, [rival, rival], rng)[0] for _ in range(games))
    say(f"  won by MCTS with {LONG_ODDS} times the time, of {games}", share(wins, games), ".1%")
    rival.report()


PARTS = {part.__name__: part for part in (speed, safehouse, jailbreak)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--slices", type=int, default=60, help=f"of {STEPS_A_SLICE} steps, for each environment")
    parser.add_argument("--games", type=int, default=100, help="Safehouse games for each side")
    parser.add_argument("--matches", type=int, default=36, help="Jailbreak matches against each set-up")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    verdicts = [met for name in options.only for met in PARTS[name](options)]
    print(f"{process_time():.0f} seconds of CPU time")
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
