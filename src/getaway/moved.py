"""Keeps the old names of moved modules working, for imports, `python -m` and pickles."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

# Only what a release's docs name or its pickles hold. Each module is now in the sub-folder given.
_INTO = {
    "safehouse.rules": "dice moves orders player sets",
    "safehouse.bots": "expert training",
    "safehouse.presentation": "events scene",
    "jailbreak.rules": "grid moves seating sets town view",
    "jailbreak.bots": "expert",
    "jailbreak.presentation": "events scene",
    "jailbreak.learning": "puzzles puzzles.mining",
}
MOVED = {
    f"getaway.{folder.partition('.')[0]}.{module}": f"getaway.{folder}.{module}"
    for folder, modules in _INTO.items()
    for module in modules.split()
} | {"getaway.safehouse.view": "getaway.safehouse.rules.state"}


class _Forwarder(MetaPathFinder, InspectLoader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        new = find_spec(MOVED[name]) if name in MOVED else None
        return new and ModuleSpec(name, self, origin=new.origin)

    def exec_module(self, module: ModuleType) -> None:
        """The old name becomes a second name of the same module, so no class exists twice."""
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])

    def get_source(self, name: str) -> str:
        """What `python -m` runs."""
        return f"import runpy; runpy.run_module({MOVED[name]!r}, run_name='__main__', alter_sys=True)"


def install() -> None:
    sys.meta_path.insert(0, _Forwarder())
