"""The processor time that compiling for a first hint takes, against a checkout of an earlier release.

Each is a new process with an empty cache, less the same process with a full one. Exits 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reporting import estimate, say
from getaway.registry import GAMES

TARGET = 0.5
HINT = """
import sys, time
import getaway
from getaway.coach import hints

game = getaway.new(sys.argv[1], 2, seed=0)
hints.hint(game.kind, game.states[-1], game.to_move[0])
print(time.process_time())
"""


def compiling(checkouts, game):
    """The seconds of each checkout. They take turns, so that a busy machine slows them alike."""
    with TemporaryDirectory() as caches:
        cold, warm = (hint_times(checkouts, game, Path(caches)) for _ in range(2))
    return [first - second for first, second in zip(cold, warm, strict=True)]


def hint_times(checkouts, game, caches):
    times = []
    for number, checkout in enumerate(checkouts):
        settings = {"PYTHONPATH": str(checkout / "src"), "GETAWAY_CACHE": str(caches / str(number))}
        times.append(float(subprocess.check_output([sys.executable, "-c", HINT, game], env=os.environ | settings)))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, required=True, metavar="FOLDER", help="made by `git worktree add`")
    parser.add_argument("--runs", type=int, default=3, help="for each game; an interval needs two")
    options = parser.parse_args()
    if not (options.release / "src" / "getaway").is_dir() or options.runs < 1:
        parser.error("--release must be a checkout of Getaway, and --runs at least 1")
    checkouts, verdicts = (options.release.resolve(), Path(__file__).resolve().parents[1]), []
    for game in GAMES:
        runs = [compiling(checkouts, game) for _ in range(options.runs)]
        for label, seconds in zip(("the release", "now"), zip(*runs, strict=True), strict=True):
            say(f"{game.capitalize()}, {label}, in seconds", estimate(seconds).text(".1f"))
        share = estimate(now / then for then, now in runs)
        verdicts.append(say("  share of the release's time", share.text(".0%"), share.value <= TARGET))
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
