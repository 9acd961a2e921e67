import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from getaway.tables.domain.errors import Reason
from getaway.web.http.errors import CONFLICT, STATUSES
from tests.web.client import HTTP, PATIENCE

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_example_bot_joins_a_table_and_plays_to_the_end(api, device):
    (program,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    device.create("jailbreak", "human", "open")
    command = [sys.executable, "-c", program, f"{api.url}/#/t/{device.table}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, "no_proxy": "*"}) as bot:
        try:
            assert device.wait(lambda view: view["seats"][1]["connected"])["seats"][1]["name"] == "Robo"
            device.post("/start")
            winners = device.play_out()["winners"]
            assert bot.communicate(timeout=PATIENCE)[0] == f"Winners: {winners}\n"
        finally:
            bot.kill()


def test_the_manual_has_every_route(api):
    for path, operations in HTTP.get(f"{api.url}/openapi.json").json()["paths"].items():
        for method in operations:
            short = path.replace("/api/tables/{table_id}", "T").replace("{seat}", "{n}")
            short = short.replace("/api/clubs/{club_id}/evenings/{evening}", "E").replace("/api/clubs/{club_id}", "C")
            assert f"`{method.upper()} {short}`" in MANUAL


def test_the_manual_has_every_refusal_with_its_status():
    for reason in Reason:
        assert re.search(rf"^\| [\d, ]*{STATUSES.get(reason, CONFLICT)} \|[^|]*`{reason}`", MANUAL, re.MULTILINE)
