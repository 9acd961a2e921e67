"""The releases' folders, and the comparison of what a release gave with what today's code gives."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(script.parent for script in Path(__file__).parent.glob("*/make.py"))
GAMES = ("safehouse", "jailbreak")
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def read(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def changes(released, now, path=""):
    """Where a released value is gone or different. An object may have gained keys."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from changes(value, now[key], f"{path}.{key}") if key in now else [f"{path}.{key} is gone"]
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now, strict=True)):
            yield from changes(*pair, f"{path}[{index}]")
    elif isinstance(released, float) and isinstance(now, int | float):
        if now != pytest.approx(released, rel=1e-9):
            yield f"{path} was {released}, and is {now}"
    elif released != now or isinstance(released, bool) != isinstance(now, bool):
        yield f"{path} was {released!r:.200}, and is {now!r:.200}"


def assert_none(faults):
    faults = list(faults)
    assert not faults, "\n".join([f"{len(faults)} differences from the release:", *faults[:40]])


def assert_kept(released, now):
    assert released
    assert_none(changes(released, now))
