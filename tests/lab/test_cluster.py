"""`--cluster` on a real scheduler with two workers. All of it listens on loopback only."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from getaway.core.errors import GetawayError
from getaway.lab.running import cluster
from getaway.lab.running.experiment import Experiment
from getaway.lab.running.simulation import simulate
from getaway.registry import GAMES
from tests.cli.running import complaint, run

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BOT = """
import os, pathlib, time

class Marked:
    "On the doomed worker, it stops in the middle of its fourth game and waits to be killed."
    made = 0
    def __init__(self):
        Marked.made += 1
    def choose(self, view, rng):
        if os.environ.get("DOOMED") and Marked.made == 4:
            pathlib.Path("stuck").touch()
            time.sleep(600)
        return rng.choice(view.legal_moves)
"""


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.slow
def test_a_killed_worker_changes_no_byte_and_a_killed_scheduler_ends_the_run(tmp_path, monkeypatch):
    (tmp_path / "marked.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    study = "simulate jailbreak --bots marked:Marked,random --sweep width=8,9 --games 30 --json".split()  # noqa: SIM905
    with ExitStack() as running:

        def start(*arguments, **variables):
            command, environment = [sys.executable, "-m", *arguments], os.environ | variables
            process = running.enter_context(
                subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
            )
            running.callback(process.kill)
            return process

        scheduler = start("distributed.cli.dask_scheduler", *LOOPBACK, "--port=0", "--scheduler-file=scheduler.json")
        worker = ["distributed.cli.dask_worker", "--scheduler-file", "scheduler.json", *LOOPBACK, "--no-nanny"]
        worker += ["--nthreads", "1", "--local-directory", str(tmp_path)]
        doomed = start(*worker, DOOMED="yes")
        wait_for(lambda: Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}"))
        address = json.loads(Path("scheduler.json").read_text())["address"]
        assert address.startswith("tcp://127.0.0.1:")
        start(*worker)
        with cluster.require("distributed", "cluster").Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        there = start("getaway", *study, "--cluster", address, "--csv", "there.csv", "--records", "there")
        here = run(*study, "--workers", 1, "--csv", "here.csv", "--records", "here")
        wait_for(Path("stuck").exists)
        assert there.poll() is None
        doomed.kill()
        assert (there.communicate(timeout=120)[0], there.returncode) == (here.out, 0)

        endless = Experiment("jailbreak", GAMES["jailbreak"].standard_set(), ("random",) * 2, 0)
        with pytest.raises(GetawayError, match="was lost"), cluster.connect(address, [endless], None) as (executor, _):
            simulate(endless, 10**9, workers=1, executor=executor, progress=lambda _: scheduler.kill())
    assert Path("there.csv").read_bytes() == Path("here.csv").read_bytes()
    records = [{path.name: path.read_bytes() for path in Path(folder).iterdir()} for folder in ("here", "there")]
    assert len(records[0]) == 60
    assert records[0] == records[1]


def test_a_worker_with_another_release_or_other_weights_is_refused():
    series = cluster._Run("run", (Experiment("safehouse", GAMES["safehouse"].standard_set(), ("expert",), 0),))
    own = cluster._likeness(series)
    assert cluster._run_if_alike(series, own, abs, -1) == 1
    with pytest.raises(GetawayError, match="has Getaway"):
        cluster._run_if_alike(series, own._replace(release="0.0.1"), abs, -1)
    with pytest.raises(GetawayError, match="other weights"):
        cluster._run_if_alike(series, own._replace(opinions=(own.opinions[0] - 0.001,)), abs, -1)


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    assert "takes a scheduler's address" in complaint("simulate", "safehouse", "--cluster", " ")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert f"{address}' cannot be reached" in complaint("simulate", "safehouse", "--cluster", address)
