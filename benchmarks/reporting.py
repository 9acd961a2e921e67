"""What the benchmarks print with."""

import sys
from collections import Counter
from fractions import Fraction

from getaway.cli.terminal import progress_bar
from getaway.lab.measuring.statistics import mean


def counted(title, count):
    with progress_bar(title) as report:
        for number in range(count):
            yield number
            report((number + 1) / count, "")


def estimate(values):
    return mean(Counter(map(Fraction, values)))


def say(label, text, met=None):
    """Print a figure, and return whether it is free of a missed target."""
    print(f"{label:60} {text:32} {'' if met is None else 'met' if met else 'MISSED'}".rstrip(), flush=True)
    return met is None or bool(met)


def run_parts(parts, options):
    """Run those that `--only` names, and exit with 1 if any figure missed its target."""
    print(f"Seed {options.seed}", flush=True)
    verdicts = [met for name in options.only for met in parts[name](options)]
    sys.exit(not all(verdicts))
