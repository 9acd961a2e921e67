import asyncio
import math
import pickle
import time
from itertools import count
from types import SimpleNamespace

import psutil
import pytest

from getaway.lab.running import trial as slicing
from getaway.lab.running.trial import BOTS, GAMES_A_BOT, Trial
from getaway.registry import GAMES
from getaway.tables.services import trials as trials_module
from getaway.tables.services.trials import MOST_UNFINISHED, Trials
from getaway.web.routes.trials import TrialDropped, TrialReport, TrialStarted
from tests.server import Server
from tests.tables.helpers import in_loop, open_hall
from tests.web.client import Device, refusal

ONE_CARD = {"game": "jailbreak", "name": "one card", "width": 3, "length": 3, "cards": {"14s-26s-35s": 1}}
STANDARD = GAMES["safehouse"].standard_set().to_data()


def start(device, game_set, players=2):
    return device.request("POST", "/api/trials", {"set": game_set, "players": players}, TrialStarted)["id"]


def read(device, trial):
    return device.request("GET", f"/api/trials/{trial}", model=TrialReport)


def drop(device, trial):
    device.request("DELETE", f"/api/trials/{trial}", model=TrialDropped)


def wait(device, trial, until):
    deadline = time.monotonic() + 120
    while not until(report := read(device, trial)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return report


def test_a_trial_ends_with_labelled_figures(device):
    report = wait(device, start(device, ONE_CARD), lambda report: report["done"])
    assert report["share"] == 1
    assert 4 <= report["games"] <= GAMES_A_BOT * len(BOTS)
    laid = {figure["bot"]: figure["value"] for figure in report["figures"] if figure["key"] == "laid"}
    assert laid == {"easy": 1, "normal": 1}
    for figure in report["figures"]:
        assert figure["low"] <= figure["value"] <= figure["high"]
        assert report["texts"]["en"][figure["key"]] != report["texts"]["de"][figure["key"]]


def test_trials_take_turns_and_a_full_queue_is_busy_until_one_is_dropped(device):
    trials = [start(device, STANDARD, 4) for _ in range(MOST_UNFINISHED)]
    assert refusal(start, device, STANDARD) == (429, "busy")
    wait(device, trials[-1], lambda report: report["share"])
    assert not read(device, trials[0])["done"]
    drop(device, trials[0])
    assert refusal(read, device, trials[0]) == (404, "not_found")
    for trial in [*trials, start(device, STANDARD)]:
        drop(device, trial)


@pytest.mark.parametrize(
    ("game_set", "players"), [({}, 2), ({"game": "chess"}, 2), (STANDARD | {"goal": 3}, 2), (ONE_CARD, 1), ([], 2)]
)
def test_a_bad_set_or_player_count_is_refused(device, game_set, players):
    assert refusal(start, device, game_set, players)[0] == 422


def test_the_one_process_has_the_servers_priority_and_ends_with_it(tmp_path):
    with Server(tmp_path / "data") as server:
        device, pid = Device(server), server.process.pid
        first, _ = start(device, STANDARD), start(device, STANDARD)
        wait(device, first, lambda report: report["games"])
        (worker,) = psutil.Process(pid).children()
        assert worker.nice() == psutil.Process(pid).nice()
    assert not worker.is_running()
    assert "Traceback" not in server.log


@in_loop
async def test_a_move_that_takes_too_long_ends_its_trial_and_old_trials_are_forgotten(monkeypatch, where):
    monkeypatch.setattr(trials_module, "SLICE_LIMIT", 0.001)
    monkeypatch.setattr("getaway.tables.storage.trials.MOST_KEPT", 2)
    async with open_hall(where) as hall:
        trials, names = Trials(hall), []
        for _ in range(3):
            names.append(await trials.start(Trial("safehouse", GAMES["safehouse"].standard_set(), 2)))
            while not (await trials.report(names[-1]))["done"]:
                await asyncio.sleep(0.01)
        await trials.close()
        reports = [await trials.report(name) for name in names[1:]]
        assert [(report["games"], report["planned"]) for report in reports] == [(0, 400)] * 2
        assert await trials.report(names[0]) is None


def test_a_slice_ends_in_the_middle_of_a_game_and_the_figures_stay_the_same(monkeypatch):
    monkeypatch.setattr(slicing, "GAMES", 4)
    monkeypatch.setattr(slicing, "SECONDS", math.inf)
    monkeypatch.setattr(slicing, "time", SimpleNamespace(monotonic=count().__next__))
    found = []
    for seconds in (10, math.inf):
        monkeypatch.setattr(slicing, "SLICE_SECONDS", seconds)
        trial, slices = Trial("jailbreak", GAMES["jailbreak"].standard_set(), 2), 0
        while trial.share < 1:
            trial, slices = slicing.play_slice(pickle.loads(pickle.dumps(trial))), slices + 1
        found.append((slices, trial.report()))
    (many, sliced), (one, whole) = found
    assert many > 2 * sliced["games"] > one == 1
    assert sliced == whole
    assert whole["figures"]
