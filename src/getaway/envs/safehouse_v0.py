"""Safehouse for PettingZoo."""

from typing import Any

from getaway.envs.aec import GetawayEnv, metadata_for, wrapped

__all__ = ["env", "raw_env"]


class raw_env(GetawayEnv):  # noqa: N801 (PettingZoo's name)
    _game = "safehouse"
    metadata = metadata_for("safehouse_v0")


def env(players: int = 2, **options: Any) -> Any:
    """`raw_env` in PettingZoo's usual wrappers."""
    return wrapped(raw_env(players, **options))
