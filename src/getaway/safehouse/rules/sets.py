"""The set: the four sheets, the track and the help fields."""

from dataclasses import dataclass, fields, replace
from functools import cache, partial

from getaway.core.errors import InvalidSet, as_written, shorten
from getaway.core.protocol import Json
from getaway.core.protocol.house_rules import HouseRule, Preset, WithHouseRules, read_house_rules, toml_lines
from getaway.core.set_reader import Mistakes, SetReader, name_line, shipped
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


@dataclass(frozen=True)
class SafehouseSet(WithHouseRules):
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
    reuse_whites: bool = False
    safe_orders_count: bool = True
    head_starts: tuple[int, ...] = (0, 0, 0, 0)

    def start_of(self, seat: int) -> int:
        return self.start + self.head_starts[seat - 1]

    def whites_left(self, whites: tuple[int, ...], added: tuple[int, ...]) -> tuple[int, ...]:
        """The white dice that a player may still use in a turn, after adding some of them to a sum."""
        return whites if self.reuse_whites else without(whites, added)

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
            **self.house_rules,
            "sheets": {
                name: [{"rule": order.rule.value, "fields": order.fields, "steps": order.steps} for order in sheet]
                for name, sheet in zip(SHEET_NAMES, self.sheets, strict=True)
            },
        }


def house_rules(game_set: SafehouseSet) -> tuple[HouseRule, ...]:
    return _house_rules(game_set.goal - game_set.start)


def _house_rules(distance: int) -> tuple[HouseRule, ...]:
    return (
        HouseRule(
            "reuse_whites",
            SafehouseSet.reuse_whites,
            "if true, a white die may go on each of a player's sums",
            rough=True,
        ),
        HouseRule("safe_orders_count", SafehouseSet.safe_orders_count, "if false, a recall ignores who is safe"),
        HouseRule(
            "head_starts",
            SafehouseSet.head_starts,
            "fields ahead of start, for seats 1 to 4",
            0,
            distance - 1,
            rough=True,
        ),
    )


def parse_set(reader: SetReader) -> SafehouseSet:
    """Raises InvalidSet with all mistakes."""
    values: Json = {}
    mistakes = Mistakes()
    with mistakes:
        reader.allow_only("game", *(field.name for field in fields(SafehouseSet)))
    for key in ("pursuer", "start", "goal"):
        with mistakes:
            values[key] = reader.number(key, 0, MAX_GOAL)
    with mistakes:
        _check_lead(reader, values.get("pursuer"), values.get("start"))
    distance = None
    with mistakes:
        distance = _distance(reader, values.get("start"), values.get("goal"))
    with mistakes:
        values["name"] = reader.text("name")
    for key in ("ignores", "rerolls"):
        with mistakes:
            values[key] = reader.number(key, 0, MAX_HELP)
    with mistakes:
        values["chameleons"] = _parse_chameleons(reader)
    with mistakes:
        values["sheets"] = _parse_sheets(reader.inner(reader.get("sheets"), "sheets"), distance or 0)
    with mistakes:
        values |= read_house_rules(reader, _house_rules(distance or MAX_GOAL))
    mistakes.raise_any()
    return SafehouseSet(**values)


def _check_lead(reader: SetReader, pursuer: int | None, start: int | None) -> None:
    if pursuer is not None and start is not None and pursuer + 1 >= start:
        problem = f"'start' ({start}) must be at least 2 ahead of 'pursuer' ({pursuer})"
        raise reader.error(problem, "set_no_lead", key="start", start=start, pursuer=pursuer)


def _distance(reader: SetReader, start: int | None, goal: int | None) -> int | None:
    if start is None or goal is None:
        return None
    if start >= goal:
        problem = f"'goal' ({goal}) must be ahead of 'start' ({start})"
        raise reader.error(problem, "set_no_way", key="goal", goal=goal, start=start)
    return goal - start


def _parse_chameleons(reader: SetReader) -> tuple[int, ...]:
    counts = reader.get("chameleons")
    if not isinstance(counts, list) or len(counts) != len(SHEET_NAMES):
        problem = f"'chameleons' must list four numbers, for 1 to 4 players, not {as_written(counts)}"
        raise reader.error(problem, "set_chameleons", key="chameleons", value=as_written(counts))
    return tuple(reader.check_number(count, "each of 'chameleons'", 0, MAX_HELP, key="chameleons") for count in counts)


def _parse_sheets(reader: SetReader, distance: int) -> tuple[Sheet, ...]:
    sheets, mistakes = [], Mistakes()
    with mistakes:
        reader.refuse_misplaced(rule.key for rule in _house_rules(MAX_GOAL))
    with mistakes:
        reader.allow_only(*SHEET_NAMES.lower())
    for name in SHEET_NAMES:
        with mistakes:
            sheets.append(_parse_sheet(reader, name, distance))
    mistakes.raise_any()
    return tuple(sheets)


def _parse_sheet(sheets: SetReader, name: str, distance: int) -> Sheet:
    orders = sheets.values.get(name.lower())
    if orders is None:
        raise InvalidSet(f"sheet {name} is missing", "set_no_sheet", {"sheet": name})
    place = sheets.inner({}, f"sheet {name}", sheet=name)
    if not isinstance(orders, list) or not 1 <= len(orders) <= MAX_ORDERS:
        raise place.error(f"expected a list of 1 to {MAX_ORDERS} orders", "set_orders", high=MAX_ORDERS)
    sheet, mistakes = [], Mistakes()
    for number, data in enumerate(orders, 1):
        with mistakes:
            sheet.append(_parse_order(sheets.inner(data, f"sheet {name}, order {number}", sheet=name, order=number)))
    mistakes.raise_any()
    steps = sum(order.steps for order in sheet)
    if steps < distance:
        problem = f"its orders give {steps} steps, but the goal is {distance} away"
        raise place.error(problem, "set_too_few_steps", steps=steps, distance=distance)
    return tuple(sheet)


def _parse_order(reader: SetReader) -> Order:
    rule, mistakes = None, Mistakes()
    with mistakes:
        reader.allow_only("rule", "fields", "steps")
    with mistakes:
        rule = _parse_rule(reader)
    with mistakes:
        letters = _parse_fields(reader, rule)
    with mistakes:
        steps = reader.number("steps", 1, MAX_STEPS)
    mistakes.raise_any()
    assert rule
    return Order(rule, letters, steps)


def _parse_rule(reader: SetReader) -> Rule:
    rule = reader.word("rule")
    if rule not in list(Rule):
        problem = f"{shorten(rule)} is not a rule; choose from {', '.join(Rule)}"
        raise reader.error(problem, "set_rule", value=shorten(rule))
    return Rule(rule)


def _parse_fields(reader: SetReader, rule: Rule | None) -> str:
    letters = "".join(reader.text("fields").split()).upper()
    for letter in letters:
        if letter not in COLOURS + PRINTED_SIX:
            problem = f"{shorten(letter)} is not a colour; use R, G, B, Y, or 6 for a printed six"
            raise reader.error(problem, "set_colour", value=shorten(letter))
    if not 1 <= len(letters) <= MAX_FIELDS:
        problem = f"an order has 1 to {MAX_FIELDS} fields, not {len(letters)}"
        raise reader.error(problem, "set_fields", high=MAX_FIELDS, count=len(letters))
    if letters.count(PRINTED_SIX) == len(letters):
        raise reader.error("at least one field must be empty", "set_only_sixes")
    if rule is Rule.STRICT and letters.count(PRINTED_SIX) > 1:
        raise reader.error("a strict order cannot hold two printed sixes", "set_two_sixes")
    return letters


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
        *toml_lines(game_set.house_rules, house_rules(game_set)),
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


def fit(data: Json) -> None:
    """Sheets have no limit that they could be cut down to."""


@cache
def standard_set() -> SafehouseSet:
    return parse_set(shipped("getaway.safehouse", "standard"))


@cache
def short_set() -> SafehouseSet:
    return parse_set(shipped("getaway.safehouse", "short"))


def _at_difficulty(name: str, base: SafehouseSet) -> SafehouseSet:
    plain = base.without_house_rules()
    changes = (_SHORT_CHANGES if replace(plain, name="short") == short_set() else _CHANGES)[name]
    if not changes:
        return base
    renamed = replace(base, name=name if plain == standard_set() else f"{base.name}, {name}")
    return parse_set(SetReader(renamed.to_data() | changes, f"the set at {name}", strict=True))


_CHANGES: dict[str, dict[str, int]] = {
    "relaxed": {"start": 19},
    "standard": {},
    "hard": {"pursuer": 5},
    "master": {"pursuer": 9},
}
# The short game's track is half as long, so the fields above would not do.
_SHORT_CHANGES = _CHANGES | {"relaxed": {"start": 9}, "hard": {"pursuer": 2}, "master": {"pursuer": 3}}
DIFFICULTIES = {name: partial(_at_difficulty, name) for name in _CHANGES}
PRESETS = {"as-printed": Preset[SafehouseSet]({}), "short": Preset({}, short_set)}
