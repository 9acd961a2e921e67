"""A position as the page draws it, with what each legal move would do. The page itself knows no rules."""

from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from math import comb
from typing import NotRequired

from typing_extensions import TypedDict

from getaway.core.recent import once_for_each
from getaway.safehouse.rules.dice import ALL_DICE, FACES, HIGHEST_SUM
from getaway.safehouse.rules.moves import Write
from getaway.safehouse.rules.orders import EMPTY, PRINTED_SIX, Order, Row, Rule
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.sets import SHEET_NAMES
from getaway.safehouse.rules.state import Phase, SafehouseState

Supply = tuple[int, int]
"""How many are left, and how many there were."""


class SheetField(TypedDict):
    """A field of an order. A filled one has a `value`, and an empty one `low` and `high`."""

    colour: str | None
    """R, G, B or Y; null for a printed six."""
    value: NotRequired[int]
    low: NotRequired[int]
    """The lowest number that the order's rule allows here."""
    high: NotRequired[int | None]
    """The highest; null if the rule sets no limit."""


class SheetOrder(TypedDict):
    rule: Rule
    steps: int
    open: bool
    """Written in, and not full."""
    full: bool
    stuck: bool
    """Whether it can no longer be finished."""
    fields: list[SheetField]


class TeamMember(TypedDict):
    seat: int
    sheet: str
    """The sheet's letter."""
    position: int
    chameleons: Supply
    written: str
    """The colours whose sum the player has written this turn."""
    whites: list[int]
    """The white dice that the player may still add this turn."""
    done: bool
    open: int
    """The number of open orders."""
    needs: dict[str, int]
    """By colour, the empty fields of the open orders that can still be finished."""
    orders: list[SheetOrder]


class WriteOption(TypedDict):
    """A legal write, and what it would do."""

    move: str
    seat: int
    colour: str
    whites: list[int]
    order: int
    field: int
    chameleon: bool
    completes: bool
    spoils: bool
    """Whether the order could no longer be finished."""


class HelpFields(TypedDict):
    ignores: Supply
    rerolls: Supply


class RecallCost(TypedDict):
    cost: int
    """The steps that a recall would give the pursuer."""
    seats: list[int]
    """The seats whose open orders set that cost."""


class SafehouseScene(TypedDict):
    """A Safehouse position, as the page draws it."""

    phase: Phase
    turn: int
    roller: int
    pursuer: int
    """The pursuer's field."""
    lead: int
    """The steps in which the pursuer would catch the last player."""
    start: int
    goal: int
    help: HelpFields
    pool: str
    """The dice still to be had, a letter each."""
    lid: str
    """The dice that were used in earlier turns."""
    rolling: str
    """The dice in the air."""
    dice: list[str]
    """What this turn's dice show, such as `R3`, or `Rx` for a pursuer."""
    sums: dict[str, int]
    """The sum of each colour that shows a number."""
    pursuers: int
    """How many dice show a pursuer."""
    risk: list[float]
    """The chance of being caught, by the number of dice thrown."""
    recall: RecallCost
    caught: list[int]
    """The seats that the pursuer has caught."""
    team: list[TeamMember]
    writes: list[WriteOption]
    """The legal writes of the viewer's seats."""


def scene(state: SafehouseState, seats: Collection[int]) -> SafehouseScene:
    sums = state.sums
    writers = [state.team[seat - 1] for seat in state.to_move if state.phase is Phase.WRITE and seat in seats]
    writes = [_write(player, move, sums) for player in writers for move in player.legal_writes(sums)]
    return {**_shared(state), "writes": writes}


@once_for_each
def _shared(state: SafehouseState) -> SafehouseScene:
    team = [_player(player, state.set.chameleons[state.players - 1]) for player in state.team]
    game_set, lead, cost = state.set, state.lead, state.recall_cost
    return {
        "phase": state.phase,
        "turn": state.turn,
        "roller": state.roller,
        "pursuer": state.pursuer,
        "lead": lead,
        "start": game_set.start,
        "goal": game_set.goal,
        "help": {
            "ignores": (state.ignores, game_set.ignores),
            "rerolls": (state.rerolls, game_set.rerolls),
        },
        "pool": state.pool,
        "lid": state.lid,
        "rolling": state.rolling,
        "dice": [str(die) for die in state.dice],
        "sums": state.sums,
        "pursuers": state.pursuers_showing,
        "risk": [chance_of_pursuers(thrown, lead) for thrown in range(len(ALL_DICE) + 1)],
        "recall": {
            "cost": cost,
            "seats": [player.seat for player in state.team if cost and state.recall_cost_of(player) == cost],
        },
        "caught": list(state.caught),
        "team": team,
        "writes": [],
    }


@cache
def chance_of_pursuers(thrown: int, at_least: int) -> float:
    sides = len(FACES)
    ways: int = sum(comb(thrown, count) * (sides - 1) ** (thrown - count) for count in range(at_least, thrown + 1))
    return float(ways / sides**thrown)


def _player(player: Player, chameleons: int) -> TeamMember:
    orders = [_order(order, row) for order, row in zip(player.sheet, player.rows, strict=True)]
    fields = [field for order in orders if order["open"] and not order["stuck"] for field in order["fields"]]
    needs = Counter(field["colour"] for field in fields if field["colour"] and "value" not in field)
    return {
        "seat": player.seat,
        "sheet": SHEET_NAMES[player.seat - 1],
        "position": player.position,
        "chameleons": (player.chameleons, chameleons),
        "written": player.written,
        "whites": list(player.whites),
        "done": player.done,
        "open": sum(order["open"] for order in orders),
        "needs": dict(needs),
        "orders": orders,
    }


@lru_cache(maxsize=4096)
def _order(order: Order, row: Row) -> SheetOrder:
    return {
        "rule": order.rule,
        "steps": order.steps,
        "open": order.is_open(row),
        "full": EMPTY not in row,
        "stuck": not order.can_be_finished(row),
        "fields": [_field(order, row, index) for index in range(len(row))],
    }


def _field(order: Order, row: Row, index: int) -> SheetField:
    colour = None if order.fields[index] == PRINTED_SIX else order.fields[index]
    if row[index] != EMPTY:
        return {"colour": colour, "value": row[index]}
    low, high = order.bounds(row, index)
    return {"colour": colour, "low": low, "high": None if low < high == HIGHEST_SUM else high}


def _write(player: Player, move: Write, sums: dict[str, int]) -> WriteOption:
    order, row = player.sheet[move.order - 1], player.rows[move.order - 1]
    after = player.row_after(move, sums)
    return {
        "move": str(move),
        "seat": move.seat,
        "colour": move.colour,
        "whites": list(move.whites),
        "order": move.order,
        "field": move.field,
        "chameleon": move.chameleon,
        "completes": EMPTY not in after,
        "spoils": order.can_be_finished(row) and not order.can_be_finished(after),
    }
