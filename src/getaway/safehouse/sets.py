"""The set: the four sheets, the track and the help fields."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.resources import files

from getaway.core.errors import InvalidSet, shorten
from getaway.core.protocol import Json
from getaway.core.settings import Settings
from getaway.safehouse.dice import COLOURS
from getaway.safehouse.orders import PRINTED_SIX, Order, Rule

SHEET_NAMES = "SAFE"
MAX_GOAL = 200
MAX_HELP = 9
MAX_ORDERS = 12
MAX_FIELDS = 10
MAX_STEPS = 99

Sheet = tuple[Order, ...]


@dataclass(frozen=True, slots=True)
class SafehouseSet:
    name: str
    pursuer: int
    start: int
    goal: int
    ignores: int
    rerolls: int
    chameleons: tuple[int, ...]
    """For each player, at 1, 2, 3 and 4 players."""
    sheets: tuple[Sheet, ...]
    """Those of seats 1 to 4."""

    def to_data(self) -> Json:
        return {
            "game": "safehouse",
            "name": self.name,
            "pursuer": self.pursuer,
            "start": self.start,
            "goal": self.goal,
            "ignores": self.ignores,
            "rerolls": self.rerolls,
            "chameleons": list(self.chameleons),
            "sheets": {
                name: [{"rule": order.rule.value, "fields": order.fields, "steps": order.steps} for order in sheet]
                for name, sheet in zip(SHEET_NAMES, self.sheets, strict=True)
            },
        }


def parse_set(settings: Settings) -> SafehouseSet:
    settings.allow_only("game", "name", "pursuer", "start", "goal", "ignores", "rerolls", "chameleons", "sheets")
    pursuer, start, goal = (settings.number(key, 0, MAX_GOAL) for key in ("pursuer", "start", "goal"))
    if pursuer + 1 >= start:
        raise settings.error(f"'start' ({start}) must be at least 2 ahead of 'pursuer' ({pursuer})")
    if start >= goal:
        raise settings.error(f"'goal' ({goal}) must be ahead of 'start' ({start})")
    chameleons = settings.get("chameleons")
    if not isinstance(chameleons, list) or len(chameleons) != len(SHEET_NAMES):
        raise settings.error(f"'chameleons' must list four numbers, for 1 to 4 players, not {shorten(chameleons)}")
    sheets = settings.inner(settings.get("sheets"), "sheets")
    sheets.allow_only(*SHEET_NAMES.lower())
    return SafehouseSet(
        name=settings.text("name"),
        pursuer=pursuer,
        start=start,
        goal=goal,
        ignores=settings.number("ignores", 0, MAX_HELP),
        rerolls=settings.number("rerolls", 0, MAX_HELP),
        chameleons=tuple(settings.check_number(count, "each of 'chameleons'", 0, MAX_HELP) for count in chameleons),
        sheets=tuple(_parse_sheet(sheets, name, goal - start) for name in SHEET_NAMES),
    )


def _parse_sheet(sheets: Settings, name: str, distance: int) -> Sheet:
    orders = sheets.values.get(name.lower())
    if orders is None:
        raise InvalidSet(f"sheet {name} is missing")
    if not isinstance(orders, list) or not 1 <= len(orders) <= MAX_ORDERS:
        raise InvalidSet(f"sheet {name}: expected a list of 1 to {MAX_ORDERS} orders")
    sheet = tuple(_parse_order(sheets.inner(data, f"sheet {name}, order {n}")) for n, data in enumerate(orders, 1))
    steps = sum(order.steps for order in sheet)
    if steps < distance:
        raise InvalidSet(f"sheet {name}: its orders give {steps} steps, but the goal is {distance} away")
    return sheet


def _parse_order(settings: Settings) -> Order:
    settings.allow_only("rule", "fields", "steps")
    rule = settings.word("rule")
    if rule not in list(Rule):
        raise settings.error(f"{shorten(rule)} is not a rule; choose from {', '.join(Rule)}")
    fields = "".join(settings.text("fields").split()).upper()
    for field in fields:
        if field not in COLOURS + PRINTED_SIX:
            raise settings.error(f"{shorten(field)} is not a colour; use R, G, B, Y, or 6 for a printed six")
    if not 1 <= len(fields) <= MAX_FIELDS:
        raise settings.error(f"an order has 1 to {MAX_FIELDS} fields, not {len(fields)}")
    if fields.count(PRINTED_SIX) == len(fields):
        raise settings.error("at least one field must be empty")
    if rule == Rule.STRICT and fields.count(PRINTED_SIX) > 1:
        raise settings.error("a strict order cannot hold two printed sixes")
    return Order(Rule(rule), fields, settings.number("steps", 1, MAX_STEPS))


@cache
def standard_set() -> SafehouseSet:
    data = tomllib.loads(files(__package__).joinpath("standard.toml").read_text(encoding="utf-8"))
    return parse_set(Settings(data, "the set", strict=True))


def _at_difficulty(name: str, changes: dict[str, int], base: SafehouseSet) -> SafehouseSet:
    if not changes:
        return base
    renamed = replace(base, name=name if base == standard_set() else f"{base.name}, {name}")
    return parse_set(Settings(renamed.to_data() | changes, f"the set at {name}", strict=True))


_CHANGES: dict[str, dict[str, int]] = {
    "relaxed": {"start": 19},
    "standard": {},
    "hard": {"pursuer": 5},
    "master": {"pursuer": 9},
}
DIFFICULTIES = {name: partial(_at_difficulty, name, changes) for name, changes in _CHANGES.items()}
