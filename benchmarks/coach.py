"""Whether the coach is fair: its reviews' mean luck, and their mean error and drift for each bot.

Seeds are fresh and intervals are 95%. Exits 1 if a figure misses its target.
"""

import argparse
import secrets
import time
from itertools import pairwise
from random import Random

import numpy as np

import getaway
from benchmarks.reporting import counted, estimate, run_parts, say
from getaway.coach import hints
from getaway.coach.review import review
from getaway.registry import GAMES

DRIFT_TARGET = 0.05
LEVELS = ("random", "easy", "normal", "expert")


def play(game, bots, seed):
    played, rng = getaway.new(game, len(bots), seed=seed), Random(f"bots {seed}")
    players = [getaway.bot(game, bot) for bot in bots]
    while not played.over:
        seat = played.to_move[0]
        played.play(players[seat - 1].choose(played.view(seat), rng))
    return played


def ladder(options, game, counts, style):
    """Each bot plays all seats of games for two. Luck is seat 1's, and the cost is that of all seats' decisions."""
    lucks, ranked = [], []
    for bot, games in counts.items():
        seeds = (f"{options.seed} {bot} {number}" for number in counted(f"{game} {bot}", games))
        reviews = [review(play(game, [bot] * 2, seed), options.effort) for seed in seeds]
        lucks += [found["luck"] for found in reviews]
        say(f"{game.capitalize()} {bot}, {games} games: luck", estimate(lucks[-games:]).text(f"+{style}"))
        costs = estimate(sum(seat["error"] for seat in found["seats"]) for found in reviews)
        say("  cost of the decisions", costs.text(style))
        errors = costs  # Where they play against each other, two like players' errors cancel in the total.
        if GAMES[game].cooperative:
            errors = estimate(found["error"] for found in reviews)
            say("  error", errors.text(style))
        ranked.append(errors.value)
        drifts = [found["drift"] for found in reviews]
        drift, judged = estimate(drifts), (game, bot) == ("safehouse", "normal")
        figure = f"{drift.text(f'+{style}')}, {np.std(drifts):{style}}"
        yield say("  drift, and its standard deviation", figure, abs(drift.value) < DRIFT_TARGET if judged else None)
        say("  mistakes", estimate(sum(step["mistake"] for step in found["steps"]) for found in reviews).text(".1f"))
    luck = estimate(lucks)
    yield say(
        f"{game.capitalize()}, mean luck over {len(lucks)} games", luck.text(f"+{style}"), luck.low < 0 < luck.high
    )
    yield say("  the mean error falls from each bot to the next", "", all(a > b for a, b in pairwise(ranked)))


def safehouse(options):
    yield from ladder(options, "safehouse", dict.fromkeys(LEVELS, options.reviews) | {"normal": options.drift}, ".3f")


def jailbreak(options):
    yield from ladder(options, "jailbreak", dict.fromkeys(LEVELS, options.matches), ".2f")


def speed(options):
    """Processor time, so that a busy machine gives much the same figure."""
    for game, kind in GAMES.items():
        hints.warm_up(kind)
        for players in (2, 4):
            played = play(game, ["normal"] * players, f"{options.seed} speed")
            began = time.process_time()
            review(played)
            label = f"{game.capitalize()} for {players}, a review of {len(played.moves)} moves"
            yield say(label, f"{time.process_time() - began:.1f} s")


PARTS = {part.__name__: part for part in (safehouse, jailbreak, speed)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--reviews", type=int, default=40, help="Safehouse games to review for each bot")
    parser.add_argument("--drift", type=int, default=100, help="and for `normal`, whose drift has a target")
    parser.add_argument("--matches", type=int, default=10, help="Jailbreak matches to review for each bot")
    parser.add_argument("--effort", type=float, default=1 / 6, help="scales the coach's samples; the product's is 1")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if min(options.reviews, options.drift, options.matches) < 2 or not options.effort > 0:
        parser.error("an interval needs at least two games, and the effort must be above 0")
    run_parts(PARTS, options)


if __name__ == "__main__":
    main()
