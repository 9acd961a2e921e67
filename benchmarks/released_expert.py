"""Jailbreak's expert against that of an earlier release. Exits 1 if a target is missed.

A match is two rounds on the same deals, with the sides swapped. That keeps the mean and halves the noise. Seeds are
fresh and intervals are 95%.
"""

import argparse
import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.reporting import counted, estimate, say
from getaway.jailbreak import KIND

TARGET = 0.3
LONGEST_MOVE = 1
RELEASED = """
import json, sys
from random import Random
import getaway

expert = getaway.bot("jailbreak", "expert")
for line in sys.stdin:
    moves, seed = json.loads(line)
    game = getaway.new("jailbreak", 2, manual=True)
    for move in moves:
        game.play(move)
    print(expert.choose(game.view(game.to_move[0]), Random(seed)), flush=True)
"""


@contextmanager
def released(checkout):
    """The release's expert, in a process of its own."""
    settings = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", RELEASED], env=settings, **pipes) as process:

        def choose(view, moves, seed):
            print(json.dumps([moves, seed]), file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield choose


def present(times):
    expert = KIND.expert()

    def choose(view, moves, seed):
        began = time.process_time()
        move = expert.choose(view, Random(seed))
        times.append(time.process_time() - began)
        return move

    return choose


def stopped(convicts, police, seed):
    state, moves, deals = KIND.start(KIND.standard_set(), 2, None), [], Random(f"deals {seed}")
    while not state.earlier:
        if state.to_move:
            view = state.view(state.to_move[0])
            move = (police if view.is_police else convicts)(view, moves, f"{seed} {len(moves)}")
        else:
            move = state.draw(deals)
        state = state.play(move)
        moves.append(str(move))
    return state.earlier[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, required=True, metavar="FOLDER", help="made by `git worktree add`")
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if not (options.release / "src" / "getaway").is_dir() or options.matches < 1:
        parser.error("--release must be a checkout of Getaway, and --matches at least 1")
    print(f"Seed {options.seed}", flush=True)
    times = []
    new, seeds = present(times), (f"{options.seed} {number}" for number in counted("matches", options.matches))
    with released(options.release) as old:
        leads = [stopped(old, new, seed) - stopped(new, old, seed) for seed in seeds]
    lead, (_compiling, *times) = estimate(leads), times
    say("Won, tied and lost", f"{sum(it > 0 for it in leads)}, {leads.count(0)}, {sum(it < 0 for it in leads)}")
    verdicts = [
        say(f"More figures stopped a match, over {len(leads)}", lead.text("+.2f"), lead.value >= TARGET),
        say("Seconds a move, mean and longest", f"{fmean(times):.2f}, {max(times):.2f}", max(times) <= LONGEST_MOVE),
    ]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
