import os
import time

import psutil

from getaway.core import kernel_cache
from getaway.registry import GAMES
from getaway.tables.services import precompiling
from getaway.workers.child import LOWEST_PRIORITY
from tests.server import Server
from tests.tables.helpers import in_loop


def test_a_first_start_compiles_at_the_lowest_priority_until_the_server_stops(tmp_path):
    with Server(tmp_path / "data", env=os.environ | {"GETAWAY_CACHE": str(tmp_path / "cache")}) as server:
        deadline = time.monotonic() + 30
        while not (
            low := [child for child in psutil.Process(server.process.pid).children() if child.nice() == LOWEST_PRIORITY]
        ):
            assert time.monotonic() < deadline
            time.sleep(0.05)
    assert not low[0].is_running()
    assert "Traceback" not in server.log


@in_loop
async def test_only_what_has_no_stamp_is_compiled(tmp_path, monkeypatch):
    compiled = []

    async def note(game):
        compiled.append(game)

    monkeypatch.setattr(kernel_cache, "stamp", lambda game: tmp_path / game)
    monkeypatch.setattr(precompiling, "_in_background", note)
    first, *others = GAMES
    (tmp_path / first).touch()
    await precompiling.precompile()
    assert compiled == others
