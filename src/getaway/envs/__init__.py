"""The games behind PettingZoo's and OpenSpiel's interfaces. Each needs its extra.

Importing this registers each game with PettingZoo's `make`, as `getaway/safehouse-v0` and `getaway/jailbreak-v0`.
"""

from contextlib import suppress

from getaway.registry import GAMES

with suppress(ImportError):  # PettingZoo is not installed, or is older than its registry.
    from pettingzoo import register

    for _game in GAMES:
        register("aec", f"getaway/{_game}-v0", f"{__name__}.aec:env_of", kwargs={"game": _game})
