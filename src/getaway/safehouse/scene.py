"""A position as the page draws it, with what each legal move would do. The page itself knows no rules."""

from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from math import comb

from getaway.core.protocol import Json
from getaway.safehouse.dice import ALL_DICE, FACES, HIGHEST_SUM, without
from getaway.safehouse.moves import Write
from getaway.safehouse.orders import EMPTY, PRINTED_SIX, Order, Row, filled
from getaway.safehouse.player import Player
from getaway.safehouse.rules import Phase, SafehouseState
from getaway.safehouse.sets import SHEET_NAMES


def scene(state: SafehouseState, seats: Collection[int]) -> Json:
    game_set, sums, cost = state.set, state.sums, state.recall_cost
    in_play = state.pool + state.rolling + "".join(die.colour for die in state.dice)
    writers = [player for player in state.team if state.phase is Phase.WRITE and player.seat in seats]
    return {
        "phase": state.phase.value,
        "turn": state.turn,
        "roller": state.roller,
        "pursuer": state.pursuer,
        "lead": state.lead,
        "start": game_set.start,
        "goal": game_set.goal,
        "help": {
            "ignores": [state.ignores, game_set.ignores],
            "rerolls": [state.rerolls, game_set.rerolls],
        },
        "pool": state.pool,
        "lid": "".join(without(ALL_DICE, in_play)),
        "rolling": state.rolling,
        "dice": [str(die) for die in state.dice],
        "sums": sums,
        "pursuers": state.pursuers_showing,
        "risk": [chance_of_pursuers(thrown, state.lead) for thrown in range(len(ALL_DICE) + 1)],
        "recall": {
            "cost": cost,
            "seats": [player.seat for player in state.team if cost and player.open_orders == cost],
        },
        "caught": [player.seat for player in state.team if player.position == state.pursuer],
        "team": [_player(player, game_set.chameleons[state.players - 1]) for player in state.team],
        "writes": [
            _write(player, move, sums) for player in writers if not player.done for move in player.legal_writes(sums)
        ],
    }


@cache
def chance_of_pursuers(thrown: int, at_least: int) -> float:
    sides = len(FACES)
    ways: int = sum(comb(thrown, count) * (sides - 1) ** (thrown - count) for count in range(at_least, thrown + 1))
    return float(ways / sides**thrown)


@lru_cache(maxsize=256)
def _player(player: Player, chameleons: int) -> Json:
    pairs = list(zip(player.sheet, player.rows, strict=True))
    needs = Counter(
        colour
        for order, row in pairs
        if order.is_open(row) and order.can_be_finished(row)
        for colour, number in zip(order.fields, row, strict=True)
        if number == EMPTY
    )
    return {
        "seat": player.seat,
        "sheet": SHEET_NAMES[player.seat - 1],
        "position": player.position,
        "chameleons": [player.chameleons, chameleons],
        "written": player.written,
        "whites": list(player.whites),
        "done": player.done,
        "open": player.open_orders,
        "needs": dict(needs),
        "orders": [_order(order, row) for order, row in pairs],
    }


@lru_cache(maxsize=4096)
def _order(order: Order, row: Row) -> Json:
    return {
        "rule": order.rule.value,
        "steps": order.steps,
        "open": order.is_open(row),
        "full": EMPTY not in row,
        "stuck": not order.can_be_finished(row),
        "fields": [_field(order, row, index) for index in range(len(row))],
    }


def _field(order: Order, row: Row, index: int) -> Json:
    colour = None if order.fields[index] == PRINTED_SIX else order.fields[index]
    if row[index] != EMPTY:
        return {"colour": colour, "value": row[index]}
    low, high = order.bounds(row, index)
    return {"colour": colour, "low": low, "high": None if low < high == HIGHEST_SUM else high}


def _write(player: Player, move: Write, sums: dict[str, int]) -> Json:
    order, row = player.sheet[move.order - 1], player.rows[move.order - 1]
    after = filled(row, move.field - 1, sums[move.colour] + sum(move.whites))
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
