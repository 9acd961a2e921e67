"""A position as the page draws it, with what each legal move would do. The page itself knows no rules."""

from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from math import comb

from getaway.core.protocol import Json
from getaway.core.recent import once_for_each
from getaway.safehouse.dice import ALL_DICE, FACES, HIGHEST_SUM, without
from getaway.safehouse.moves import Write
from getaway.safehouse.orders import EMPTY, PRINTED_SIX, Order, Row, filled
from getaway.safehouse.player import Player
from getaway.safehouse.rules import Phase, SafehouseState
from getaway.safehouse.sets import SHEET_NAMES


def scene(state: SafehouseState, seats: Collection[int]) -> Json:
    sums = state.sums
    writers = [state.team[seat - 1] for seat in state.to_move if state.phase is Phase.WRITE and seat in seats]
    writes = [_write(player, move, sums) for player in writers for move in player.legal_writes(sums)]
    return {**_shared(state), "writes": writes}


@once_for_each
def _shared(state: SafehouseState) -> Json:
    team = [_player(player, state.set.chameleons[state.players - 1]) for player in state.team]
    game_set, lead, cost = state.set, state.lead, state.recall_cost
    in_play = state.pool + state.rolling + "".join(die.colour for die in state.dice)
    return {
        "phase": state.phase.value,
        "turn": state.turn,
        "roller": state.roller,
        "pursuer": state.pursuer,
        "lead": lead,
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
        "sums": state.sums,
        "pursuers": state.pursuers_showing,
        "risk": [chance_of_pursuers(thrown, lead) for thrown in range(len(ALL_DICE) + 1)],
        "recall": {
            "cost": cost,
            "seats": [player["seat"] for player in team if cost and player["open"] == cost],
        },
        "caught": [player.seat for player in state.team if player.position == state.pursuer],
        "team": team,
    }


@cache
def chance_of_pursuers(thrown: int, at_least: int) -> float:
    sides = len(FACES)
    ways: int = sum(comb(thrown, count) * (sides - 1) ** (thrown - count) for count in range(at_least, thrown + 1))
    return float(ways / sides**thrown)


def _player(player: Player, chameleons: int) -> Json:
    orders = [_order(order, row) for order, row in zip(player.sheet, player.rows, strict=True)]
    under_way = [order for order in orders if order["open"] and not order["stuck"]]
    needs = Counter(field["colour"] for order in under_way for field in order["fields"] if "value" not in field)
    return {
        "seat": player.seat,
        "sheet": SHEET_NAMES[player.seat - 1],
        "position": player.position,
        "chameleons": [player.chameleons, chameleons],
        "written": player.written,
        "whites": list(player.whites),
        "done": player.done,
        "open": sum(order["open"] for order in orders),
        "needs": dict(needs),
        "orders": orders,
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
