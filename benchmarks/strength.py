"""How strong the bots are, on fresh seeds and with 95% intervals. Exits 1 if an estimate misses its target."""

import argparse
import secrets
import sys
from collections import Counter
from dataclasses import replace
from itertools import chain, pairwise

from getaway.cli.terminal import progress_bar
from getaway.lab.measuring.statistics import mean, share
from getaway.lab.running.experiment import Experiment
from getaway.lab.running.simulation import simulate
from getaway.registry import GAMES

# The share of games to win, at 1 to 4 players.
SAFEHOUSE_TARGETS = {"standard": (0.98, 0.95, 0.95, 0.95), "master": (0.88, 0.69, 0.70, 0.72)}
JAILBREAK_TARGET = 1.8


def run(options, game, bots, games, difficulty=None, offset=0, game_set=None):
    experiment = Experiment(game, GAMES[game].choose_set(game_set, difficulty), bots, options.seed + offset)
    with progress_bar(f"{game} {','.join(bots)}") as report:
        return simulate(experiment, games, workers=options.workers, progress=lambda done: report(done / games, ""))


def say(label, estimate, style, target=None):
    """Print a figure, and return whether it meets its target."""
    met = target is None or estimate.value >= target
    verdict = "" if target is None else f"target {target:{style}}: {'met' if met else 'MISSED'}"
    print(f"{label:52} {estimate.text(style):27} {verdict}".rstrip(), flush=True)
    return met


def duel(options, stronger, weaker, target=None, teams=((1,), (2,)), game_set=None):
    """The stronger bot plays each team in an equal share of the matches, each share on deals of its own."""
    each = max(1, options.matches // len(teams))
    matches, seats = each * len(teams), sorted(chain(*teams))
    differences, wins, ties = Counter(), 0, 0
    for team in teams:
        seat, bots = team[0], tuple(stronger if place in team else weaker for place in seats)
        results = run(options, "jailbreak", bots, each, offset=seat, game_set=game_set)
        say(f"Jailbreak {stronger} in seat {seat} against {weaker}", results.difference(seat), "+.2f")
        differences.update(results.differences(seat))
        wins += results.wins(seat)
        ties += results.differences(seat)[0]
    say("  matches won", share(wins, matches), ".1%")
    say("  matches tied", share(ties, matches), ".1%")
    return say(f"  more figures stopped a match, over {matches:,}", mean(differences), "+.2f", target)


def safehouse(options):
    for difficulty in options.difficulty:
        for players in options.players:
            results = run(options, "safehouse", ("expert",) * players, options.games, difficulty)
            target = SAFEHOUSE_TARGETS[difficulty][players - 1] if difficulty in SAFEHOUSE_TARGETS else None
            yield say(f"Safehouse {difficulty}, expert, {players} playing", results.win_rate(), ".1%", target)


def jailbreak(options):
    yield duel(options, "expert", "normal", JAILBREAK_TARGET)


def jailbreak_tables(options):
    standard = GAMES["jailbreak"].standard_set()
    half_deck = tuple((face, (count + 1) // 2) for face, count in standard.cards)
    tables = {
        "3 players": {"teams": [(1,), (2,), (3,)]},
        "4 players": {"teams": [(1, 3), (2, 4)]},
        "A town of 6 by 6": {"game_set": replace(standard, width=6, length=6, cards=half_deck)},
    }
    for name, table in tables.items():
        print(name, flush=True)
        yield duel(options, "expert", "normal", **table)


def safehouse_ladder(options):
    for bot in list(GAMES["safehouse"].bots)[:-1]:
        for players in options.players:
            results = run(options, "safehouse", (bot,) * players, options.games)
            yield say(f"Safehouse standard, {bot}, {players} playing", results.win_rate(), ".1%")


def jailbreak_ladder(options):
    for weaker, stronger in pairwise(("random", "easy", "normal")):
        yield duel(options, stronger, weaker)


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (safehouse, jailbreak, jailbreak_tables, safehouse_ladder, jailbreak_ladder)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--games", type=int, default=2000, help="Safehouse games for each figure")
    parser.add_argument("--matches", type=int, default=400, help="Jailbreak matches for each pair of bots")
    parser.add_argument("--players", nargs="+", type=int, choices=range(1, 5), default=[1, 2, 3, 4])
    parser.add_argument("--difficulty", nargs="+", choices=GAMES["safehouse"].difficulties, default=SAFEHOUSE_TARGETS)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    parser.add_argument("--workers", type=int, help="one a core unless given")
    options = parser.parse_args()
    print(f"Seed {options.seed}; {options.games:,} Safehouse games a figure", flush=True)
    verdicts = [met for name in options.only for met in PARTS[name](options)]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
