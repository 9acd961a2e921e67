"""Safehouse as numbers, for the research environments. Changing a number here makes a new version of them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, product
from operator import call
from random import Random

from getaway.core.protocol.research import Log
from getaway.safehouse.rules.dice import ALL_DICE, COLOURS, FACES, HIGHEST_SUM, PURSUER, WHITE, Die, selections
from getaway.safehouse.rules.moves import (
    Continue,
    Done,
    Ignore,
    Keep,
    Recall,
    Reroll,
    Roll,
    SafehouseMove,
    Throw,
    Write,
)
from getaway.safehouse.rules.orders import EMPTY, Order, Row
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.sets import MAX_GOAL, MAX_HELP, SafehouseSet
from getaway.safehouse.rules.state import Phase, SafehouseState

_ONE_WORD = (Keep, Ignore, Done, Continue, Recall)
KEEP, IGNORE, DONE, CONTINUE, RECALL, THROWS = range(6)
_DIE_COLOURS = COLOURS + WHITE
_DICE = {colour: [Die(colour, face) for face in FACES] for colour in _DIE_COLOURS}
_PICKS = ["".join(map(str.__mul__, _DIE_COLOURS, counts)) for counts in product(range(3), repeat=len(_DIE_COLOURS))]
REROLLS = THROWS + len(_PICKS)
WRITES = REROLLS + 2 ** len(ALL_DICE)
_WHITE_CHOICES = ((), (0,), (1,), (0, 1))


class Encoding:
    highest_score = 1
    chance_outcomes = len(FACES)

    def __init__(self, game_set: SafehouseSet, players: int) -> None:
        sheets = game_set.sheets[:players]
        self._places = [
            [(number, field) for number, order in enumerate(sheet, 1) for field in range(1, len(order.fields) + 1)]
            for sheet in sheets
        ]
        self._fields = max(map(len, self._places))
        self._colours = ["".join(order.fields for order in sheet) for sheet in sheets]
        # A row of fields is an integer here, with one byte a field.
        self._of_colour = [{colour: _row(map(colour.__eq__, own)) for colour in COLOURS} for own in self._colours]
        self._any_colour = [sum(rows.values()) for rows in self._of_colour]
        self._takers = [_takers_of(sheet) for sheet in sheets]
        self.actions = WRITES + len(COLOURS) * len(_WHITE_CHOICES) * self._fields
        turns = game_set.goal - game_set.pursuer
        self.longest_game = turns * (3 + players * (len(COLOURS) + 1)) + game_set.rerolls
        self.most_draws = (turns + game_set.rerolls) * len(ALL_DICE)
        self.pieces = {
            "seat": ((players,), 1),
            "roller": ((players,), 1),
            "phase": ((len(Phase),), 1),
            "pursuer": ((1,), MAX_GOAL),
            "help": ((2,), MAX_HELP),
            "pool": ((len(_DIE_COLOURS),), 2),
            "rolling": ((len(_DIE_COLOURS),), 2),
            "dice": ((len(_DIE_COLOURS), len(FACES)), 2),
            "players": ((players, 3 + len(COLOURS) + 2), MAX_GOAL),
            "fields": ((players, self._fields), HIGHEST_SUM),
        }

    def observe(self, state: SafehouseState, seat: int, mover: int) -> bytearray:
        players, fields = len(state.team), b""
        seen = bytearray(_roles(players, seat, (state.turn - 1) % players + 1, state.phase))
        seen += bytes((state.pursuer, state.ignores, state.rerolls)) + _counts(state.pool) + _counts(state.rolling)
        seen += _faces(state.dice)
        for each in state.team:
            seen += _marks(each.position, each.chameleons, each.done, each.written, each.whites)
            fields += _numbers(each.rows, self._fields)
        return seen + fields

    def turn(self, state: SafehouseState) -> tuple[int, bytearray]:
        """Writers go in seat order."""
        phase, mask = state.phase, bytearray(self.actions)
        if phase == "write":
            for player in state.team:
                if not player.done:
                    mask[DONE] = 1
                    self._mark_writes(mask, state, player)
                    return player.seat, mask
        if phase == "throw":
            mask[THROWS:REROLLS] = _throws(state.pool)
        elif phase == "help":
            mask[KEEP], mask[IGNORE] = 1, bool(state.ignores and state.pursuers_showing)
            if state.rerolls:
                slots = _slots(state.dice)
                mask[REROLLS:WRITES] = _rerolls(*[(slot, slots.get(slot - 1) == die) for slot, die in slots.items()])
        elif phase == "recall":
            mask[CONTINUE], mask[RECALL] = state.can_continue, 1
        else:
            return 0, mask
        return state.roller, mask

    def _mark_writes(self, mask: bytearray, state: SafehouseState, player: Player) -> None:
        sums: dict[str, int] = {}
        for colour, face in state.dice:
            if face != PURSUER and colour != WHITE and colour not in player.written:
                sums[colour] = sums.get(colour, 0) + face
        if not sums:
            return
        seat, choices = player.seat - 1, _white_choices(player.whites)
        size = len(self._places[seat])
        takers = self._takers[seat](player.rows)
        for colour, total in sums.items():
            allowed = self._any_colour[seat] if player.chameleons else self._of_colour[seat][colour]
            first = COLOURS.index(colour) * len(_WHITE_CHOICES)
            for choice, extra in choices:
                start = WRITES + (first + choice) * self._fields
                if fields := takers >> 8 * size * (total + extra) & allowed:
                    mask[start : start + size] = fields.to_bytes(size, "little")

    def move(self, state: SafehouseState, seat: int, action: int) -> SafehouseMove:
        if action < REROLLS:
            return _plain_move(seat, action)
        if action < WRITES:
            slots = _slots(state.dice)
            return Reroll(seat, tuple(slots[slot] for slot in range(len(ALL_DICE)) if action - REROLLS >> slot & 1))
        number, field = divmod(action - WRITES, self._fields)
        colour, choice = COLOURS[number // len(_WHITE_CHOICES)], _WHITE_CHOICES[number % len(_WHITE_CHOICES)]
        whites = tuple(map(state.team[seat - 1].whites.__getitem__, choice)) if choice else ()
        order, place = self._places[seat - 1][field]
        return Write(seat, colour, whites, order, place, self._colours[seat - 1][field] != colour)

    def draw(self, state: SafehouseState, rng: Random) -> Roll:
        return Roll(tuple([_DICE[colour][int(rng.random() * len(FACES))] for colour in state.rolling]))

    def chance(self, state: SafehouseState, picks: Sequence[int]) -> list[tuple[int, float]]:
        return [(outcome, 1 / len(FACES)) for outcome in range(len(FACES))]

    def chance_move(self, state: SafehouseState, picks: Sequence[int]) -> Roll | None:
        if len(picks) < len(state.rolling):
            return None
        return Roll(tuple(map(Die, state.rolling, map(FACES.__getitem__, picks))))

    def chance_picks(self, roll: Roll) -> list[int]:
        return [FACES.index(die.face) for die in roll.dice]

    def chance_text(self, outcome: int) -> str:
        return f"die {FACES[outcome] or 'x'}"

    def round_of(self, state: SafehouseState) -> int:
        return 0

    def resample(
        self, state: SafehouseState, log: Log[SafehouseMove], seat: int, rng: Random
    ) -> tuple[SafehouseState, Log[SafehouseMove]]:
        """Nothing is hidden."""
        return state, log


def _row(bits: Iterable[bool]) -> int:
    return int.from_bytes(bytes(bits), "little")


def _takers_of(sheet: tuple[Order, ...]) -> Callable[[tuple[Row, ...]], int]:
    """What gives, for each number from 0 in turn, the row of all the sheet's fields that would take it."""
    *starts, size = accumulate((len(order.fields) for order in sheet), initial=0)
    up_to = list(accumulate(1 << 8 * size * number for number in range(HIGHEST_SUM + 1)))

    def takers(order: Order, start: int, row: Row) -> int:
        table = 0
        for index, value in enumerate(row):
            if value == EMPTY:
                low, high = order.bounds(row, index)
                table |= (up_to[high] & ~up_to[low - 1]) << 8 * (start + index)
        return table

    by_order = [lru_cache(2048)(partial(takers, order, start)) for order, start in zip(sheet, starts, strict=True)]
    return lambda rows: sum(map(call, by_order, rows))


@cache
def _roles(players: int, seat: int, roller: int, phase: Phase) -> bytes:
    seats = range(1, players + 1)
    return bytes([*map(seat.__eq__, seats), *map(roller.__eq__, seats), *map(phase.__eq__, Phase)])


@cache
def _plain_move(seat: int, action: int) -> SafehouseMove:
    return _ONE_WORD[action](seat) if action < THROWS else Throw(seat, _PICKS[action - THROWS])


@lru_cache(4096)
def _marks(position: int, chameleons: int, done: bool, written: str, whites: tuple[int, ...]) -> bytes:
    return bytes((position, chameleons, done, *map(written.count, COLOURS))) + bytes(whites).ljust(2, b"\0")


@lru_cache(256)
def _numbers(rows: tuple[Row, ...], size: int) -> bytes:
    return bytes(sum(rows, ())).ljust(size, b"\0")


@cache
def _counts(colours: str) -> bytes:
    return bytes(map(colours.count, _DIE_COLOURS))


@lru_cache(256)
def _faces(dice: tuple[Die, ...]) -> bytes:
    counts = bytearray(len(_DIE_COLOURS) * len(FACES))
    for colour, face in dice:
        counts[_DIE_COLOURS.index(colour) * len(FACES) + FACES.index(face)] += 1
    return bytes(counts)


@cache
def _throws(pool: str) -> bytes:
    legal = {"".join(picked) for picked in selections(pool)}
    return bytes(map((legal - {"", WHITE, 2 * WHITE}).__contains__, _PICKS))


def _slots(dice: tuple[Die, ...]) -> dict[int, Die]:
    """Each die by its place in ALL_DICE."""
    slots: dict[int, Die] = {}
    for die in dice:
        slot = ALL_DICE.index(die.colour)
        slots[slot + (slot in slots)] = die
    return slots


@cache
def _rerolls(*slots: tuple[int, bool]) -> bytes:
    """The mask of the rerolls, given each die's slot and whether it equals the one before.

    Of two equal dice, the first stands for either.
    """
    choices = {0}
    for slot, repeats in slots:
        choices |= {bits | 1 << slot for bits in choices if not repeats or bits >> slot - 1 & 1}
    legal = bytearray(WRITES - REROLLS)
    for bits in choices - {0}:
        legal[bits] = 1
    return bytes(legal)


@cache
def _white_choices(whites: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each different choice of white dice: its number, and what it adds."""
    numbers: dict[tuple[int, ...], int] = {}
    for number, choice in enumerate(_WHITE_CHOICES):
        if all(index < len(whites) for index in choice):
            numbers.setdefault(tuple(whites[index] for index in choice), number)
    return [(number, sum(faces)) for faces, number in numbers.items()]
