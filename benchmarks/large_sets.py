"""The processor time of the expert's move, a hint and a piece of a review, on the large sets against the standard.

The positions are spread evenly over a game of `easy` bots, which fills the table more than the expert would. A piece of
a review ends with the step in which its time runs out, so the figure is one step's. Exits 1 if a target is missed.
"""

import argparse
import secrets
import sys
import time
from collections import defaultdict
from random import Random
from statistics import fmean

import getaway
from benchmarks.reporting import say
from getaway.coach import hints
from getaway.coach.review import Reviewer
from getaway.registry import GAMES
from tests.large_sets import large_set

TARGET = 5
MOST_MOVES = 600
TABLES = {"safehouse": [(1, {}), (4, {})], "jailbreak": [(2, {}), (3, {"hand": 6})]}
"""The players and house rules on the large set. The standard set has the same players, and no house rules."""


def easy_game(kind, players, game_set, house_rules, seed):
    game = getaway.new(kind.name, players, seed=seed, set=game_set, house_rules=house_rules)
    bot, rng = kind.bot("easy"), Random(seed)
    while not game.over and len(game.moves) < MOST_MOVES:
        game.play(bot.choose(game.view(game.to_move[0]), rng))
    return game


def spread(items, count):
    return [items[(2 * part + 1) * len(items) // (2 * count)] for part in range(min(count, len(items)))]


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def measure(game, positions):
    kind, reviewer, times = game.kind, Reviewer(game), defaultdict(list)
    expert, choices = kind.expert(), [state for state in game.states if len(state.legal_moves) > 1]
    expert.choose(choices[0].view(choices[0].to_move[0]), Random(0))  # loads the weights
    for state in spread(choices, positions):
        seat = state.to_move[0]
        times["move"].append(seconds(kind.expert().choose, state.view(seat), Random(0)))
        times["hint"].append(seconds(hints.hint, kind, state, seat))
    for start in [0, *spread(range(len(reviewer)), positions)]:
        times["step of a review"].append(seconds(next, reviewer.steps(start)))
    return times


def compare(kind, players, house_rules, options):
    usual, large = (
        measure(easy_game(kind, players, game_set, rules, options.seed), options.positions)
        for game_set, rules in ((None, None), (large_set(kind.name), house_rules))
    )
    print(
        f"{kind.name.capitalize()} for {players}", *(f"{key} {value}" for key, value in house_rules.items()), sep=", "
    )
    for job in usual:
        for name, figure in (("mean", fmean), ("longest", max)):
            standard, ours = figure(usual[job]), figure(large[job])
            text = f"{ours:.3f} s to {standard:.3f} s: {ours / standard:.1f} times"
            yield say(f"  {job}, {name}", text, ours <= TARGET * standard if job in ("move", "hint") else None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES), help="the games")
    parser.add_argument("--positions", type=int, default=30, help="for each figure")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if options.positions < 1:
        parser.error("the positions must be at least 1")
    print(f"Seed {options.seed}", flush=True)
    verdicts = []
    for name in options.only:
        hints.warm_up(GAMES[name])
        for players, house_rules in TABLES[name]:
            verdicts += compare(GAMES[name], players, house_rules, options)
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
