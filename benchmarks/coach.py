"""Whether the coach is honest: its odds against what happens, its mean luck, and its mean error for each bot.

Seeds are fresh and intervals are 95%. Exits 1 if a figure misses its target.
"""

import argparse
import secrets
import sys
import time
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from random import Random

import numpy as np

import getaway
from getaway.cli.terminal import progress_bar
from getaway.coach import hints
from getaway.coach.review import review
from getaway.lab.measuring.statistics import mean
from getaway.registry import GAMES

BINS = 10
CALIBRATION_TARGET = 0.03
ASKED = 1 / 35
"""The share of positions in which the odds are asked for."""
RESAMPLES = 1000


def play(game, bots, seed, difficulty=None):
    played, rng = getaway.new(game, len(bots), seed=seed, difficulty=difficulty), Random(f"bots {seed}")
    players = [getaway.bot(game, bot) for bot in bots]
    while not played.over:
        seat = played.to_move[0]
        played.play(players[seat - 1].choose(played.view(seat), rng))
    return played


def counted(title, count):
    with progress_bar(title) as report:
        for number in range(count):
            yield number
            report((number + 1) / count, "")


def estimate(values):
    return mean(Counter(map(Fraction, values)))


def say(label, text, met=None):
    print(f"{label:60} {text:32} {'' if met is None else 'met' if met else 'MISSED'}".rstrip(), flush=True)
    return met is not False


def calibration(options):
    """Each game adds, for each bin, its statements, their sum and its wins."""
    coach = GAMES["safehouse"].coach(options.effort)
    sums = np.zeros((options.games, 3, BINS))
    for number in counted("calibration", options.games):
        seed = f"{options.seed} calibration {number}"
        game, rng = play("safehouse", ["expert"] * options.players, seed, "master"), Random(seed)
        for state in game.states[:-1]:
            if rng.random() < ASKED:
                stated = coach.odds(state.view(None))
                sums[number, :, min(int(stated * BINS), BINS - 1)] += 1, stated, game.scores[0]
    # One game's statements share its result, so it is games that are resampled.
    draws = np.random.default_rng(options.seed).multinomial(len(sums), [1 / len(sums)] * len(sums), RESAMPLES)
    resampled = np.tensordot(draws, sums, 1)
    counts, stated, won = sums.sum(axis=0)
    with np.errstate(invalid="ignore"):
        stated, won = stated / counts, won / counts
        again = resampled[:, 2] / resampled[:, 0]
        gaps = again - resampled[:, 1] / resampled[:, 0]
    low, high = np.nanpercentile(again, [2.5, 97.5], axis=0)
    for index in np.flatnonzero(counts):
        figure = f"won {won[index]:.1%} ({low[index]:.1%} to {high[index]:.1%})"
        say(f"  {counts[index]:6,.0f} statements of {stated[index]:.1%} on average", figure)
    if options.plot:
        plot(options.plot, stated, won, low, high, options.games)
    gap, (least, most) = np.nanmean(abs(won - stated)), np.percentile(np.nanmean(abs(gaps), axis=1), [2.5, 97.5])
    say("  the gap that chance alone would leave", f"{np.nanmean(abs(gaps - (won - stated))):.1%}")
    label = f"Safehouse master for {options.players}, mean gap over {BINS} bins, {options.games:,} games"
    yield say(label, f"{gap:.1%} ({least:.1%} to {most:.1%})", bool(gap <= CALIBRATION_TARGET))


def plot(path, stated, won, low, high, games):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 4.6), layout="constrained")
    axes = figure.subplots()
    ends, margin = np.array([0, 100]), 100 * CALIBRATION_TARGET
    axes.fill_between(ends, ends - margin, ends + margin, color="0.88", linewidth=0, label=f"within {margin:g} points")
    spans = 100 * np.array([won - low, high - won]).clip(0)
    axes.errorbar(100 * stated, 100 * won, spans, fmt="o", markersize=4, label="a bin, with its 95% interval")
    axes.set(xlim=ends, ylim=ends, xlabel="Stated chance to win (%)", ylabel="Games won (%)", aspect=1)
    axes.set_title(f"Safehouse on master, {games:,} expert games", fontsize="medium")
    axes.legend(loc="upper left", frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "coach"}):
        figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)


def ladder(options, game, games, style):
    """Each bot plays all seats of games for two. Luck is seat 1's, and the cost is that of all seats' decisions."""
    lucks, ranked = [], []
    for bot in GAMES[game].bots:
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
        say("  drift, and its standard deviation", f"{estimate(drifts).text(f'+{style}')}, {np.std(drifts):{style}}")
        say("  mistakes", estimate(sum(step["mistake"] for step in found["steps"]) for found in reviews).text(".1f"))
    luck = estimate(lucks)
    yield say(
        f"{game.capitalize()}, mean luck over {len(lucks)} games", luck.text(f"+{style}"), luck.low < 0 < luck.high
    )
    yield say("  the mean error falls from each bot to the next", "", all(a > b for a, b in pairwise(ranked)))


def safehouse(options):
    yield from ladder(options, "safehouse", options.reviews, ".3f")


def jailbreak(options):
    yield from ladder(options, "jailbreak", options.matches, ".2f")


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


PARTS = {part.__name__: part for part in (calibration, safehouse, jailbreak, speed)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--games", type=int, default=2000, help="Safehouse games for the calibration")
    parser.add_argument("--players", type=int, choices=range(1, 5), default=2, help="in those games")
    parser.add_argument("--reviews", type=int, default=40, help="Safehouse games to review for each bot")
    parser.add_argument("--matches", type=int, default=10, help="Jailbreak matches to review for each bot")
    parser.add_argument("--effort", type=float, default=1 / 6, help="scales the coach's samples; the product's is 1")
    parser.add_argument("--plot", metavar="FILE", help="where to save the calibration plot")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if min(options.games, options.reviews, options.matches) < 2 or not options.effort > 0:
        parser.error("an interval needs at least two games, and the effort must be above 0")
    print(f"Seed {options.seed}", flush=True)
    verdicts = [met for name in options.only for met in PARTS[name](options)]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
