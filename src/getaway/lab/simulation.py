"""Shares an experiment's games out in batches, and gathers the results in constant memory."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from getaway.core.files import write_text
from getaway.lab.bots import BotFailed
from getaway.lab.executors import InProcess, processes, usable_cores
from getaway.lab.experiment import Experiment
from getaway.lab.results import Results

BATCH_SECONDS = 0.2
LARGEST_BATCH = 100
BATCHES_A_WORKER = 4


class Batch(NamedTuple):
    results: Results
    records: dict[int, str]
    """By game number. They travel to the caller, since a worker may be on another machine."""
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
    experiment.check()
    if records:
        records.mkdir(parents=True, exist_ok=True)
    workers = min(workers or usable_cores(), games)
    results = Results(experiment)
    with nullcontext(executor) if executor else _local_executor(experiment, workers) as running:
        for batch in _batches(experiment, games, running, workers, keep_records=bool(records)):
            if records:
                for number, record in batch.records.items():
                    write_text(records / f"{experiment.label}-{number:06}.json", record)
            if batch.failure:
                raise batch.failure
            results.merge(batch.results)
            progress(results.games)
    return results


def play_batch(experiment: Experiment, numbers: range, keep_records: bool) -> Batch:
    """Stops at a bot's failure, and keeps that game's record up to there."""
    results, records, failure = Results(experiment), {}, None
    began = time.perf_counter()
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints must not spoil the results.
            for number in numbers:
                game = experiment.play(number)
                results.count(game)
                if keep_records:
                    records[number] = game.dumps()
    except BotFailed as error:
        failure = error
        records[error.facts["number"]] = error.facts["record"]
    return Batch(results, records, time.perf_counter() - began, failure)


def _local_executor(experiment: Experiment, workers: int) -> AbstractContextManager[Executor]:
    if workers == 1:
        return InProcess()
    experiment.warm_up()
    return processes(workers, may_fork=all(name in experiment.kind.bots for name in experiment.bots))


def _batches(
    experiment: Experiment, games: int, executor: Executor, workers: int, *, keep_records: bool
) -> Iterator[Batch]:
    """In the order of their games, so that the failure reported is always the first. Their size changes no result."""
    window = 1 if isinstance(executor, InProcess) else workers * BATCHES_A_WORKER
    pending: deque[Future[Batch]] = deque()
    given, size = 0, 1
    while given < games or pending:
        while given < games and len(pending) < window:
            count = max(1, min(size, (games - given) // window))
            pending.append(executor.submit(play_batch, experiment, range(given + 1, given + count + 1), keep_records))
            given += count
        batch = pending.popleft().result()
        yield batch
        size = min(LARGEST_BATCH, int(BATCH_SECONDS * batch.results.games / max(batch.seconds, 1e-6)))
