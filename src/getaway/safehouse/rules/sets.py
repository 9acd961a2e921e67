"""The set: the four sheets, the track and the help fields."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.resources import files

from getaway.core.errors import InvalidSet, as_written, shorten
from getaway.core.protocol import Json
from getaway.core.set_reader import SetReader, name_line
from getaway.safehouse.rules.dice import COLOURS, without
from getaway.safehouse.rules.orders import PRINTED_SIX, Order, Rule

SHEET_NAMES = "SAFE"
MAX_GOAL = 200
MAX_HELP = 9
MAX_ORDERS = 12
MAX_FIELDS = 10
MAX_STEPS = 99
# For the page's editor: the lowest and highest of each kind of number.
LIMITS = {
    "track": (0, MAX_GOAL),
    "help": (0, MAX_HELP),
    "orders": (1, MAX_ORDERS),
    "fields": (1, MAX_FIELDS),
    "steps": (1, MAX_STEPS),
}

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

    def whites_left(self, whites: tuple[int, ...], added: tuple[int, ...]) -> tuple[int, ...]:
        """The white dice that a player may still use in a turn, after adding some of them to a sum."""
        return without(whites, added)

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


def parse_set(reader: SetReader) -> SafehouseSet:
    reader.allow_only("game", "name", "pursuer", "start", "goal", "ignores", "rerolls", "chameleons", "sheets")
    pursuer, start, goal = (reader.number(key, 0, MAX_GOAL) for key in ("pursuer", "start", "goal"))
    if pursuer + 1 >= start:
        problem = f"'start' ({start}) must be at least 2 ahead of 'pursuer' ({pursuer})"
        raise reader.error(problem, "set_no_lead", key="start", start=start, pursuer=pursuer)
    if start >= goal:
        problem = f"'goal' ({goal}) must be ahead of 'start' ({start})"
        raise reader.error(problem, "set_no_way", key="goal", goal=goal, start=start)
    chameleons = reader.get("chameleons")
    if not isinstance(chameleons, list) or len(chameleons) != len(SHEET_NAMES):
        problem = f"'chameleons' must list four numbers, for 1 to 4 players, not {as_written(chameleons)}"
        raise reader.error(problem, "set_chameleons", key="chameleons", value=as_written(chameleons))
    sheets = reader.inner(reader.get("sheets"), "sheets")
    sheets.allow_only(*SHEET_NAMES.lower())
    return SafehouseSet(
        name=reader.text("name"),
        pursuer=pursuer,
        start=start,
        goal=goal,
        ignores=reader.number("ignores", 0, MAX_HELP),
        rerolls=reader.number("rerolls", 0, MAX_HELP),
        chameleons=tuple(
            reader.check_number(count, "each of 'chameleons'", 0, MAX_HELP, key="chameleons") for count in chameleons
        ),
        sheets=tuple(_parse_sheet(sheets, name, goal - start) for name in SHEET_NAMES),
    )


def _parse_sheet(sheets: SetReader, name: str, distance: int) -> Sheet:
    orders = sheets.values.get(name.lower())
    if orders is None:
        raise InvalidSet(f"sheet {name} is missing", "set_no_sheet", {"sheet": name})
    place = sheets.inner({}, f"sheet {name}", sheet=name)
    if not isinstance(orders, list) or not 1 <= len(orders) <= MAX_ORDERS:
        raise place.error(f"expected a list of 1 to {MAX_ORDERS} orders", "set_orders", high=MAX_ORDERS)
    sheet = tuple(
        _parse_order(sheets.inner(data, f"sheet {name}, order {number}", sheet=name, order=number))
        for number, data in enumerate(orders, 1)
    )
    steps = sum(order.steps for order in sheet)
    if steps < distance:
        problem = f"its orders give {steps} steps, but the goal is {distance} away"
        raise place.error(problem, "set_too_few_steps", steps=steps, distance=distance)
    return sheet


def _parse_order(reader: SetReader) -> Order:
    reader.allow_only("rule", "fields", "steps")
    rule = reader.word("rule")
    if rule not in list(Rule):
        problem = f"{shorten(rule)} is not a rule; choose from {', '.join(Rule)}"
        raise reader.error(problem, "set_rule", value=shorten(rule))
    fields = "".join(reader.text("fields").split()).upper()
    for field in fields:
        if field not in COLOURS + PRINTED_SIX:
            problem = f"{shorten(field)} is not a colour; use R, G, B, Y, or 6 for a printed six"
            raise reader.error(problem, "set_colour", value=shorten(field))
    if not 1 <= len(fields) <= MAX_FIELDS:
        problem = f"an order has 1 to {MAX_FIELDS} fields, not {len(fields)}"
        raise reader.error(problem, "set_fields", high=MAX_FIELDS, count=len(fields))
    if fields.count(PRINTED_SIX) == len(fields):
        raise reader.error("at least one field must be empty", "set_only_sixes")
    if rule == Rule.STRICT and fields.count(PRINTED_SIX) > 1:
        raise reader.error("a strict order cannot hold two printed sixes", "set_two_sixes")
    return Order(Rule(rule), fields, reader.number("steps", 1, MAX_STEPS))


def to_toml(game_set: SafehouseSet) -> str:
    """A set file for people to read and change."""
    numbers = {
        f"pursuer = {game_set.pursuer}": "the pursuer's field before the first turn",
        f"start = {game_set.start}": "the players' field, at least 2 ahead of the pursuer",
        f"goal = {game_set.goal}": f"the safehouse, at most {MAX_GOAL}",
        f"ignores = {game_set.ignores}": f"help fields of the team, 0 to {MAX_HELP} of each",
        f"rerolls = {game_set.rerolls}": "",
        f"chameleons = {list(game_set.chameleons)}": "for each player, at 1, 2, 3 and 4 players",
    }
    lines = [
        "# A Safehouse set. Check it with: getaway sets check FILE",
        'game = "safehouse"',
        name_line(game_set.name),
        "",
        *(f"{line:27}# {note}" if note else line for line, note in numbers.items()),
        "",
        f"# Each sheet has 1 to {MAX_ORDERS} orders, whose steps must be enough to reach the goal.",
        "#   rule    equal (all the same), strict (each higher) or rising (the same or higher)",
        f"#   fields  1 to {MAX_FIELDS} of R, G, B, Y for an empty field of that colour, and 6 for a printed six",
        f"#   steps   how far the full order moves its player, 1 to {MAX_STEPS}",
        "[sheets]",
    ]
    for name, sheet in zip(SHEET_NAMES, game_set.sheets, strict=True):
        orders = (f'  {{ rule = "{o.rule}", fields = "{o.fields}", steps = {o.steps} }},' for o in sheet)
        lines += [f"{name} = [", *orders, "]"]
    return "\n".join(lines) + "\n"


def describe(game_set: SafehouseSet) -> str:
    orders = sum(map(len, game_set.sheets))
    return f"{orders} orders on four sheets, from field {game_set.start} to {game_set.goal}"


@cache
def standard_set() -> SafehouseSet:
    data = tomllib.loads(files("getaway.safehouse").joinpath("standard.toml").read_text(encoding="utf-8"))
    return parse_set(SetReader(data, "the set", strict=True))


def _at_difficulty(name: str, changes: dict[str, int], base: SafehouseSet) -> SafehouseSet:
    if not changes:
        return base
    renamed = replace(base, name=name if base == standard_set() else f"{base.name}, {name}")
    return parse_set(SetReader(renamed.to_data() | changes, f"the set at {name}", strict=True))


_CHANGES: dict[str, dict[str, int]] = {
    "relaxed": {"start": 19},
    "standard": {},
    "hard": {"pursuer": 5},
    "master": {"pursuer": 9},
}
DIFFICULTIES = {name: partial(_at_difficulty, name, changes) for name, changes in _CHANGES.items()}
