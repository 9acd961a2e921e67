"""Whether a review finds a person's mistake that is planted in an otherwise expert game.

The mistake is the plain player's decision at a random point where that breaks a principle which the expert's own
decision keeps. The coach has no say in it. Seeds are fresh and intervals are 95%. Exits 1 if the target is missed.
"""

import argparse
import secrets
import sys
from itertools import islice
from random import Random

from benchmarks.principles import expert_game, played_on
from benchmarks.reporting import counted, estimate, say
from getaway.coach.report import key_decisions
from getaway.coach.review import Reviewer, attempt
from getaway.lab.measuring.statistics import share
from getaway.registry import GAMES

PLAYERS = 2
TARGET = 0.9


def slips(game, rng):
    """Mistakes that could be made in an expert game, in a random order, each with the index of its first move."""
    states, moves, strategy = game.states, game.moves, game.kind.strategy()
    groups = [group for group in game.kind.coach(1).decisions(moves) if moves[group[0]].seat]
    for group in rng.sample(groups, len(groups)):
        view, own = states[group[0]].view(moves[group[0]].seat), tuple(moves[index] for index in group)
        slip = strategy.plain_player(view, lambda _: True, rng)
        if any(broken(view, slip) and not broken(view, own) for broken in strategy.principles.values()):
            yield group[0], slip


def review_of_planted(game, index, slip, rng, effort):
    """Whether a slip is among the key decisions, and how many of the experts' own are called mistakes."""
    while len(game.moves) > index:
        game.undo()
    for move in slip:
        game.play(move)
    steps = list(Reviewer(played_on(game, rng), effort).decisions())
    planted = next(place for place, step in enumerate(steps) if step["first"] == index + 1)
    return planted in key_decisions(steps), sum(step["mistake"] for step in steps if step is not steps[planted])


def measure(kind, options):
    coach, difficulty = kind.coach(options.effort), options.difficulty if kind.difficulties else None
    judged, reviews, missed = [], [], []
    for number in counted(kind.name, options.games):
        seed = f"{options.seed} planted {number}"
        game, rng = expert_game(kind, PLAYERS, seed, difficulty), Random(seed)
        if not (found := list(islice(slips(game, rng), options.slips))):
            continue
        verdicts = [attempt(kind, coach, game.states[index], slip) for index, slip in found]
        judged += verdicts
        if verdicts[0]["mistake"]:  # No other can be a key decision, so its game need not be played on.
            reviews.append(review_of_planted(game, *found[0], rng, options.effort))
        if not (verdicts[0]["mistake"] and reviews[-1][0]):
            missed.append(verdicts[0]["cost"])
    hits = sum(hit for hit, _ in reviews)
    rate = share(hits, hits + len(missed))
    label = f"{kind.name.capitalize()}, among the top three in {hits + len(missed)} games"
    met = say(label, rate.text(".0%"), rate.value >= TARGET)
    if reviews:
        say(f"  of the {len(reviews)} that cost more than the noise", share(hits, len(reviews)).text(".0%"))
        say("  the experts' own mistakes in such a game", estimate(others for _, others in reviews).text(".1f"))
    say("  the costs of those that were missed", " ".join(f"{cost:.3f}" for cost in sorted(missed)))
    called = share(sum(verdict["mistake"] for verdict in judged), len(judged))
    say(f"  of {len(judged)} slips judged alone, called a mistake", called.text(".0%"))
    return met


def main():
    names = [name for name, kind in GAMES.items() if kind.strategy]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the games")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--slips", type=int, default=6, help="judged alone in each game; the first is also planted")
    parser.add_argument("--difficulty", default="master", help="of a game that has any")
    parser.add_argument("--effort", type=float, default=1, help="scales the coach's samples; the product's is 1")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if min(options.games, options.slips) < 1 or not options.effort > 0:
        parser.error("the games, the slips and the effort must be above 0")
    print(f"Seed {options.seed}", flush=True)
    verdicts = [measure(GAMES[name], options) for name in options.only]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
