"""Whether a review finds a person's mistake that is planted in an otherwise expert game.

The mistake is the plain player's decision at a random point where that breaks a principle which the expert's own
decision keeps. The coach has no say in it. Seeds are fresh and intervals are 95%. Exits 1 if the target is missed.
"""

import argparse
import secrets
import sys
from random import Random

from benchmarks.principles import expert_game, played_on
from benchmarks.reporting import counted, say
from getaway.coach.report import key_decisions
from getaway.coach.review import Reviewer
from getaway.lab.measuring.statistics import share
from getaway.registry import GAMES

PLAYERS = 2
TARGET = 0.9


def plant(game, rng):
    """Take an expert game back to one decision, and make a mistake there. Gives its first move's number, if any."""
    states, moves, strategy = game.states, game.moves, game.kind.strategy()
    groups = [group for group in game.kind.coach(1).decisions(moves) if moves[group[0]].seat]
    for group in rng.sample(groups, len(groups)):
        view, own = states[group[0]].view(moves[group[0]].seat), tuple(moves[index] for index in group)
        slip = strategy.plain_player(view, lambda _: True, rng)
        if any(broken(view, slip) and not broken(view, own) for broken in strategy.principles.values()):
            while len(game.moves) > group[0]:
                game.undo()
            for move in slip:
                game.play(move)
            return group[0] + 1
    return None


def trial(kind, seed, options):
    """The planted step as the review saw it, and whether it is among the key decisions."""
    difficulty, rng = options.difficulty if kind.difficulties else None, Random(seed)
    game = expert_game(kind, PLAYERS, seed, difficulty)
    if (first := plant(game, rng)) is None:
        return None
    steps = list(Reviewer(played_on(game, rng), options.effort).decisions())
    index = next(index for index, step in enumerate(steps) if step["first"] == first)
    return steps[index], index in key_decisions(steps)


def measure(kind, options):
    seeds = (f"{options.seed} planted {number}" for number in counted(kind.name, options.games))
    trials = [found for seed in seeds if (found := trial(kind, seed, options))]
    hits = sum(hit for _, hit in trials)
    found = share(hits, len(trials))
    label = f"{kind.name.capitalize()}, among the top three in {len(trials)} games"
    met = say(label, found.text(".0%"), found.value >= TARGET)
    if called := sum(step["mistake"] for step, _ in trials):
        say(f"  of the {called} that cost more than the noise", share(hits, called).text(".0%"))
    missed = sorted(step["cost"] for step, hit in trials if not hit)
    say("  the costs of those that were missed", " ".join(f"{cost:.3f}" for cost in missed))
    return met


def main():
    names = [name for name, kind in GAMES.items() if kind.strategy]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the games")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--difficulty", default="master", help="of a game that has any")
    parser.add_argument("--effort", type=float, default=1, help="scales the coach's samples; the product's is 1")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if options.games < 1 or not options.effort > 0:
        parser.error("the games and the effort must be above 0")
    print(f"Seed {options.seed}", flush=True)
    verdicts = [measure(GAMES[name], options) for name in options.only]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
