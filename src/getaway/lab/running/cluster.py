"""Plays on a Dask cluster. Its scheduler hands a lost worker's batches to the others."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from math import isclose
from random import Random
from typing import Any, NamedTuple, TypeVar, cast

from getaway.core.errors import GetawayError, shorten
from getaway.core.game import Game
from getaway.lab.extras import require
from getaway.lab.running.bots import BotFailed
from getaway.lab.running.experiment import Experiment

Result = TypeVar("Result")
CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_ONE_AT_A_TIME = threading.Lock()


class Likeness(NamedTuple):
    """What a worker must share with the caller to play the same games."""

    release: str
    opinions: tuple[float, ...]
    """The expert's of a first position in each set, which differ if its weights do."""


class _Run(NamedTuple):
    name: str
    with_experts: tuple[Experiment, ...]


class _Checked(Executor):
    def __init__(self, client: Any, experiments: Sequence[Experiment]) -> None:
        self._client = client
        with_experts = {experiment.set: experiment for experiment in experiments if experiment.needs_expert}
        self._run = _Run(secrets.token_hex(), tuple(with_experts.values()))

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        # Dask's own future, since the standard one that it can wrap it in never ends if fetching the result fails.
        future = self._client.submit(_run_if_alike, self._run, _likeness(self._run), fn, *args, pure=False, **kwargs)
        return cast(Future[Result], future)


@contextmanager
def connect(address: str, experiments: Sequence[Experiment], workers: int | None) -> Iterator[tuple[Executor, int]]:
    """An executor on the scheduler at this address, and how many workers to keep busy: all, unless given."""
    distributed, where = require("distributed", "cluster"), f"the cluster at {shorten(address)}"
    if not address.strip():  # Dask would start a cluster of its own.
        raise GetawayError("--cluster takes a scheduler's address, such as tcp://127.0.0.1:8786")
    try:
        client = distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GetawayError(f"{where} cannot be reached: {error}") from None
    with _quiet(), client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise GetawayError(f"{where} has no workers; start some with `dask worker`") from None
        try:
            yield _Checked(client, experiments), workers or max(1, len(client.nthreads()))
        except distributed.KilledWorker:
            raise GetawayError(f"{where} lost every worker that tried these games; does a bot crash it?") from None
        except BotFailed as error:
            raise BotFailed(f"on a worker of the cluster: {error}", error.code, error.facts) from None
        except Exception as error:
            if client.status != "running" or isinstance(error, distributed.comm.CommClosedError):
                raise GetawayError(f"the connection to {where} was lost") from None
            if isinstance(error, ImportError | RuntimeError):
                raise GetawayError(f"{where} failed; its scheduler and workers all need Getaway: {error}") from None
            raise


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs pages of tracebacks for a lost connection, which is reported here in one line."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _run_if_alike(run: _Run, wanted: Likeness, function: Callable[..., Result], *arguments: Any) -> Result:
    # Games seed the global generators and redirect the output, so a worker's threads must take turns.
    with _ONE_AT_A_TIME:
        own = _likeness(run)
        if own.release != wanted.release:
            raise GetawayError(f"a worker has Getaway {own.release}, not {wanted.release}")
        if not all(isclose(*pair, abs_tol=1e-4) for pair in zip(own.opinions, wanted.opinions, strict=True)):
            raise GetawayError("a worker's expert has other weights; copy the weights in your data folder to each")
        return function(*arguments)


@lru_cache(8)
def _likeness(run: _Run) -> Likeness:
    opinions = []
    for experiment in run.with_experts:
        game = Game(experiment.kind, experiment.bots, experiment.set, seed=0)
        game.draw()
        opinions.append(experiment.kind.expert().rank(game.view(game.to_move[0]), Random(0))[0].value)
    return Likeness(version("getaway"), tuple(opinions))
