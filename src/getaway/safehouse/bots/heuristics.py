"""Heuristics for what a write is worth. The unit is one field that most sums would fit."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from getaway.safehouse.rules.dice import HIGHEST_SUM, selections
from getaway.safehouse.rules.moves import Write
from getaway.safehouse.rules.orders import EMPTY, Order, Row, Rule, filled
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.sets import SafehouseSet

ONE_DIE = dict.fromkeys(range(1, 6), 1 / 5)
TWO_DICE = {total: (5 - abs(total - 6)) / 25 for total in range(2, 11)}
_USUAL = [
    0.45 * ONE_DIE.get(total, 0) + 0.5 * TWO_DICE.get(total, 0) + 0.05 * 0.5 ** abs(total - 10) / 3
    for total in range(HIGHEST_SUM + 1)
]
_HOPELESS = 20.0
_SURPRISE = 0.5
_FINISHED = 0.5
_selections: Callable[[tuple[int, ...]], list[tuple[int, ...]]] = cache(selections)


class Plan(NamedTuple):
    """Writes into one order."""

    writes: tuple[Write, ...]
    row: Row
    whites: tuple[int, ...]
    """The white dice that it leaves over."""


@cache
def _chance_to_fit(rule: Rule, fields: int, low: int, high: int) -> float:
    """The chance that typical sums, in the order in which they come, would fill a gap."""
    if not fields:
        return 1.0
    return sum(
        _USUAL[number]
        * _chance_to_fit(rule, fields - 1, number + (rule is Rule.STRICT), number if rule is Rule.EQUAL else high)
        for number in range(low, high + 1)
    )


@lru_cache(maxsize=20_000)
def effort(order: Order, row: Row) -> float:
    """What is left to do in an order: its empty fields, and more the fewer numbers fit them."""
    if EMPTY not in row:
        return -_FINISHED
    chance = 1.0
    for is_gap, run in groupby(range(len(row)), lambda index: row[index] == EMPTY):
        if is_gap:
            gap = list(run)
            chance *= _chance_to_fit(order.rule, len(gap), *order.bounds(row, gap[0]))
    return row.count(EMPTY) - _SURPRISE * math.log(chance) if chance else _HOPELESS


@lru_cache(maxsize=20_000)
def _gains(order: Order, row: Row) -> dict[str, list[float]]:
    best: dict[str, list[float]] = {}
    for index, colour in enumerate(order.fields):
        if row[index] == EMPTY:
            gains = best.setdefault(colour, [0.0] * (max(TWO_DICE) + 1))
            low, high = order.bounds(row, index)
            for number in range(low, min(high + 1, len(gains))):
                gains[number] = max(gains[number], effort(order, row) - effort(order, filled(row, index, number)))
    return best


def use_for(player: Player, colour: str, opening: float) -> list[float]:
    """For each sum of a colour's dice, what its best field would gain. Beginning an order costs `opening`."""
    best = [0.0] * (max(TWO_DICE) + 1)
    for order, row in zip(player.sheet, player.rows, strict=True):
        gains = _gains(order, row).get(colour)
        if gains:
            price = 0 if order.is_open(row) else opening
            best = [max(known, gain - price) for known, gain in zip(best, gains, strict=True)]
    return best


def plans(
    game_set: SafehouseSet, player: Player, number: int, sums: Mapping[str, int], most_writes: int
) -> Iterator[Plan]:
    """The ways to write into one order. A chameleon is considered only for an open order, and only one."""
    order, row = player.sheet[number - 1], player.rows[number - 1]
    chameleon = player.chameleons > 0 and order.is_open(row)
    found = [Plan((), row, player.whites)]
    for index, own in enumerate(order.fields):
        if row[index] != EMPTY or not (chameleon or own in sums):
            continue
        for plan in [plan for plan in found if len(plan.writes) < most_writes]:
            low, high = order.bounds(plan.row, index)
            spent = player.written + "".join(write.colour for write in plan.writes)
            any_colour = chameleon and not any(write.chameleon for write in plan.writes)
            for colour, total in sums.items():
                if colour in spent or not (any_colour or colour == own):
                    continue
                for whites in _selections(plan.whites):
                    if low <= total + sum(whites) <= high:
                        write = Write(player.seat, colour, whites, number, index + 1, colour != own)
                        rest = game_set.whites_left(plan.whites, whites)
                        found.append(Plan((*plan.writes, write), filled(plan.row, index, total + sum(whites)), rest))
                        yield found[-1]
