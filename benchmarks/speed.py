"""Speed, scaling and memory, as ratios from one run on a quiet machine. Exits 1 if a figure misses its target.

The baseline needs `pip install open-spiel`. Memory is read from /proc, so that part needs Linux.
"""

import argparse
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import fmean, median

from getaway.registry import GAMES

SCALING_TARGET = 1.8
MEMORY_TARGET_MB = 500
ROLLOUTS_A_LEAF = 50


def verdict(line, met):
    print(f"{line}: {'met' if met else 'MISSED'}", flush=True)
    return met


def timed(work, size):
    began = time.perf_counter()
    return work(size), time.perf_counter() - began


def size_for(work, seconds):
    """How much of the work takes about so long. The first call compiles, and is not timed."""
    work(size := 2)
    while (taken := timed(work, size)[1]) < seconds / 10:
        size *= 4
    return max(2, round(size * seconds / taken))


def rates(works, options):
    """The median of moves a second for each work. They take turns, so that a busy moment hits all alike."""
    sizes = [size_for(work, options.seconds) for work in works]
    rounds = [list(map(timed, works, sizes)) for _ in range(options.repeats)]
    return [median(moves / seconds for moves, seconds in runs) for runs in zip(*rounds, strict=True)]


def kernel(game, players, workers=1):
    playouts = import_module(f"getaway.{game}.bots.kernel").random_playouts
    return partial(playouts, GAMES[game].standard_set(), players, seed=1, workers=workers)


def twixt():
    """OpenSpiel's C++ MCTS from the empty board.

    It does not count its moves, so each rollout is credited with a whole random game, the moves already made in the
    tree included. Many rollouts a leaf keep the tree's own cost out of the figure. Both favour the baseline.
    """
    import pyspiel

    game, rng = pyspiel.load_game("twixt(board_size=8)"), Random(1)

    def random_length():
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return len(state.history())

    length = fmean(random_length() for _ in range(2000))

    def search(simulations):
        evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS_A_LEAF, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, False, 1, False)
        return bot.mcts_search(game.new_initial_state()).explore_count * ROLLOUTS_A_LEAF * length

    return search


def playouts(options):
    cases = [(game, players) for game in options.game for players in GAMES[game].players]
    baseline, *ours = rates([twixt(), *(kernel(*case) for case in cases)], options)
    print(f"OpenSpiel's MCTS rollouts on 8 by 8 twixt: {baseline:,.0f} moves a second")
    for (game, players), rate in zip(cases, ours, strict=True):
        line = f"{game} kernel, {players} playing: {rate:,.0f} moves a second, {rate / baseline:.2f} times the baseline"
        yield verdict(line, rate >= baseline)


def scaling(options):
    """Two processes that share nothing show what the machine allows: virtual cores are often halves of real ones."""
    for game in options.game:
        with ProcessPoolExecutor(2) as pool:
            apart = partial(in_two_processes, pool, game)
            one, two, most = rates([kernel(game, 2), kernel(game, 2, workers=2), apart], options)
        line = f"{game} kernel: two cores are {two / one:.2f} times one (two separate processes {most / one:.2f})"
        yield verdict(line, two / one >= SCALING_TARGET)


def in_two_processes(pool, game, games):
    return sum(pool.map(kernel(game, 2), [games // 2] * 2))


def memory_of(pid):
    """Megabytes of a process and all below it: resident, and with the pages that they share counted once."""
    resident = shared_once = 0
    with suppress(OSError, KeyError):  # It has just ended.
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()[1:]
        sizes = {line.split()[0]: int(line.split()[1]) * 1024 / 1e6 for line in lines}
        resident, shared_once = sizes["Rss:"], sizes["Pss:"]
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for more_resident, more_once in map(memory_of, children.read_text().split()):
                resident, shared_once = resident + more_resident, shared_once + more_once
    return resident, shared_once


def run_simulate(game, bots, games, workers):
    """The whole command, start-up included: its output, its seconds, and its peaks of memory."""
    arguments = f"simulate {game} --bots {bots} --games {games} --seed 1 --workers {workers} --json".split()
    began, peaks = time.perf_counter(), (0, 0)
    with subprocess.Popen([sys.executable, "-m", "getaway", *arguments], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            peaks = tuple(map(max, peaks, memory_of(process.pid)))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
        if process.returncode:
            sys.exit(f"getaway {' '.join(arguments)} failed")
        return process.stdout.read(), time.perf_counter() - began, peaks


def simulate(options):
    for game in options.game:
        run_simulate(game, options.bots, 1, 1)  # Fills the kernels' cache.
        start_up = run_simulate(game, options.bots, games := 1, 1)[1]
        while (taken := run_simulate(game, options.bots, games := games * 4, 1)[1] - start_up) < 2:
            pass
        games = 2 * max(4, round((games - 1) * options.simulate_seconds / taken / 2))
        label = f"simulate {game} --bots {options.bots} --games {games}"
        (alone, one, _), (together, two, peaks) = (run_simulate(game, options.bots, games, n) for n in (1, 2))
        yield verdict(f"{label}: the same results on one core and two", alone == together)
        line = f"  {one:.1f} s on one core, {two:.1f} s on two, which is {one / two:.2f} times as fast"
        yield verdict(line, one / two >= SCALING_TARGET)
        fewer = max(2, games // 10)
        short_peaks = run_simulate(game, options.bots, fewer, 2)[2]
        line = f"  all processes peak at {peaks[1]:.0f} MB ({short_peaks[1]:.0f} MB for {fewer} games)"
        yield verdict(f"{line}; {peaks[0]:.0f} MB with shared pages counted in each", 0 < peaks[1] < MEMORY_TARGET_MB)


PARTS = {part.__name__: part for part in (playouts, scaling, simulate)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--game", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--seconds", type=float, default=1, help="the length of each run of a kernel")
    parser.add_argument("--repeats", type=int, default=15, help="how many such runs give each median")
    parser.add_argument("--bots", default="expert", help="who plays in the simulations")
    parser.add_argument("--simulate-seconds", type=float, default=60, help="a simulation's length on one core")
    options = parser.parse_args()
    verdicts = [met for name in options.only for met in PARTS[name](options)]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
