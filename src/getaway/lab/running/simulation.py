"""Shares games out in batches, and gathers the results in constant memory."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from getaway.core.files import write_text
from getaway.lab.measuring.figures import Figures
from getaway.lab.measuring.topics import take_readings
from getaway.lab.running.bots import BotFailed
from getaway.lab.running.executors import InProcess, processes
from getaway.lab.running.experiment import Experiment
from getaway.lab.running.results import Results
from getaway.workers.pool import usable_cores

BATCH_SECONDS = 0.2
LARGEST_BATCH = 100
BATCHES_A_WORKER = 4


class Series(NamedTuple):
    """Experiments that are played side by side, game for game, so that each can be compared with the first."""

    experiments: tuple[Experiment, ...]
    keep_records: bool
    measure: bool

    def no_results(self) -> list[Results]:
        return [Results(each, figures=Figures(each.game) if self.measure else None) for each in self.experiments]


class Batch(NamedTuple):
    results: list[Results]
    records: dict[str, str]
    """By file name. They travel to the caller, since a worker may be on another machine."""
    seconds: float
    failure: BotFailed | None


def simulate(
    experiment: Experiment,
    games: int,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    records: Path | None = None,
    progress: Callable[[int], None] = lambda played: None,
) -> Results:
    """Play games 1 to `games`, on a given executor with so many workers or else on this machine's cores."""
    rows = simulate_all([(experiment,)], games, workers=workers, executor=executor, records=records, progress=progress)
    return rows[0][0]


def simulate_all(
    rows: Sequence[tuple[Experiment, ...]],
    games: int,
    *,
    measure: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    records: Path | None = None,
    progress: Callable[[int], None] = lambda played: None,
) -> list[list[Results]]:
    """`simulate` for many experiments. With `measure`, results have figures, paired with the first of their row."""
    experiments = [experiment for row in rows for experiment in row]
    for experiment in experiments:
        experiment.check()
    if records:
        records.mkdir(parents=True, exist_ok=True)
    workers = min(workers or usable_cores(), games)
    gathered, played = [], 0
    with nullcontext(executor) if executor else _local_executor([row[0] for row in rows], workers) as running:
        for row in rows:
            series = Series(row, bool(records), measure)
            gathered.append(series.no_results())
            for batch in _batches(series, games, running, workers):
                if records:
                    for name, record in batch.records.items():
                        write_text(records / name, record)
                if batch.failure:
                    raise batch.failure
                for results, more in zip(gathered[-1], batch.results, strict=True):
                    results.merge(more)
                    played += more.games
                progress(played)
    return gathered


def play_batch(series: Series, numbers: range) -> Batch:
    """Play a batch of games. It stops at a bot's failure, and keeps that game's record up to there."""
    batch, records, failure = series.no_results(), {}, None
    began = time.perf_counter()
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints must not spoil the results.
            for number in numbers:
                baseline = None
                for results in batch:
                    game = results.experiment.play(number)
                    results.count(game)
                    if results.figures:
                        readings = take_readings(game)
                        results.figures.count(readings, baseline)
                        baseline = baseline or readings
                    if series.keep_records:
                        records[_file_name(results.experiment, number)] = game.dumps()
    except BotFailed as error:
        failure = error
        records[_file_name(results.experiment, number)] = error.facts["record"]
    return Batch(batch, records, time.perf_counter() - began, failure)


def _file_name(experiment: Experiment, number: int) -> str:
    return f"{experiment.label}-{number:06}.json"


def _local_executor(experiments: Sequence[Experiment], workers: int) -> AbstractContextManager[Executor]:
    if workers == 1:
        return InProcess()
    for experiment in experiments:
        experiment.warm_up()
    return processes(workers, may_fork=not any(experiment.has_foreign_bots for experiment in experiments))


def _batches(series: Series, games: int, executor: Executor, workers: int) -> Iterator[Batch]:
    """The batches, in the order of their games, so the first failure is reported. Their size changes no result."""
    window = 1 if isinstance(executor, InProcess) else workers * BATCHES_A_WORKER
    pending: deque[Future[Batch]] = deque()
    given, size = 0, 1
    while given < games or pending:
        while given < games and len(pending) < window:
            count = max(1, min(size, (games - given) // window))
            pending.append(executor.submit(play_batch, series, range(given + 1, given + count + 1)))
            given += count
        batch = pending.popleft().result()
        yield batch
        size = min(LARGEST_BATCH, int(BATCH_SECONDS * batch.results[0].games / max(batch.seconds, 1e-6)))
