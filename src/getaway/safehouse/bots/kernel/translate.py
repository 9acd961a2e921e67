"""Between the readable rules' sets, states and moves, and the kernel's."""

from functools import lru_cache

import numpy as np

from getaway.safehouse.bots.kernel import layout
from getaway.safehouse.bots.kernel.layout import BOARD, DIGITS, POSITION, WHITES_SHIFT, Record, new_record
from getaway.safehouse.rules import dice
from getaway.safehouse.rules.moves import Continue, Done, Ignore, Keep, Recall, Reroll, SafehouseMove, Throw, Write
from getaway.safehouse.rules.orders import EMPTY, PRINTED_SIX, Row, Rule
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.sets import SafehouseSet
from getaway.safehouse.rules.state import Phase, SafehouseState

_LETTERS = dice.COLOURS + dice.WHITE
_RULES = {Rule.EQUAL: layout.EQUAL, Rule.STRICT: layout.STRICT, Rule.RISING: layout.RISING}
_PHASES = {
    Phase.THROW: layout.THROWING,
    Phase.ROLL: layout.CHANCE,
    Phase.HELP: layout.HELPING,
    Phase.WRITE: layout.WRITING,
    Phase.RECALL: layout.ENDING,
    Phase.WON: layout.WON,
    Phase.LOST: layout.LOST,
}
_ONE_WORD: dict[int, type[Keep | Ignore | Done | Continue | Recall]] = {
    layout.KEEP: Keep,
    layout.IGNORE: Ignore,
    layout.DONE: Done,
    layout.CONTINUE: Continue,
    layout.RECALL: Recall,
}
_STANDARD_FIELDS_A_STEP = 35 / 30


@lru_cache(maxsize=4096)
def _pack_row(row: Row) -> int:
    return sum(number << layout.FIELD_BITS * field for field, number in enumerate(row))


@lru_cache(maxsize=32)
def to_board(game_set: SafehouseSet) -> Record:
    board = new_record(BOARD)
    for key in ("pursuer", "start", "goal", "ignores", "rerolls", "chameleons", "head_starts", "safe_orders_count"):
        board[key] = getattr(game_set, key)
    board["used_up"] = layout.SUMS if game_set.reuse_whites else layout.SPENDS
    for seat, sheet in enumerate(game_set.sheets):
        board["orders"][seat] = len(sheet)
        for index, order in enumerate(sheet):
            board["rule"][seat, index] = _RULES[order.rule]
            board["length"][seat, index] = len(order.fields)
            board["steps"][seat, index] = order.steps
            board["blank"][seat, index] = _pack_row(order.blank_row)
            board["colour"][seat, index, : len(order.fields)] = [
                layout.PRINTED if field == PRINTED_SIX else _LETTERS.index(field) for field in order.fields
            ]
        fields = "".join(order.fields for order in sheet).replace(PRINTED_SIX, "")
        hues = list(dict.fromkeys(fields + _LETTERS))
        board["hue"][seat] = [hues.index(letter) for letter in _LETTERS]
        board["pace"][seat] = len(fields) / sum(order.steps for order in sheet) / _STANDARD_FIELDS_A_STEP
    return board


def _faces(state: SafehouseState) -> list[int]:
    faces = [layout.UNTHROWN] * layout.DICE
    shown = [(colour, face or layout.PURSUER) for colour, face in state.dice]
    for colour, face in shown + [(colour, layout.ROLLING) for colour in state.rolling]:
        die = 2 * _LETTERS.index(colour)
        faces[die + (faces[die] != layout.UNTHROWN)] = face
    return faces


def _spent(state: SafehouseState, player: Player, faces: list[int]) -> int:
    if state.phase not in (Phase.WRITE, Phase.RECALL):
        return 0
    spent = layout.FINISHED * player.done
    for colour in player.written:
        spent |= 1 << _LETTERS.index(colour)
    unused = list(player.whites)
    for white in (1, 0):
        face = faces[2 * layout.WHITE + white]
        if face in unused:
            unused.remove(face)
        elif face % layout.PURSUER:
            spent |= 1 << WHITES_SHIFT + white
    return spent


def to_position(state: SafehouseState) -> Record:
    faces = _faces(state)
    left = sum(3 ** _LETTERS.index(colour) for colour in state.pool)
    absent = [0] * (layout.SEATS - state.players)
    numbers = [state.players, _PHASES[state.phase], state.roller - 1, state.pursuer, state.ignores, state.rerolls, left]
    numbers += faces
    numbers += [player.position for player in state.team] + absent
    numbers += [player.chameleons for player in state.team] + absent
    numbers += [_spent(state, player, faces) for player in state.team] + absent
    for player in state.team:
        numbers += map(_pack_row, player.rows)
        numbers += [EMPTY] * (layout.ORDERS - len(player.rows))
    numbers += absent * layout.ORDERS
    return np.array(numbers, np.int64).view(POSITION)[0]


def from_code(code: int, board: Record, position: Record) -> SafehouseMove:
    """The move that a code stands for, given the dice in this position."""
    kind, seat, detail = code >> layout.KIND_SHIFT, code >> layout.SEAT_SHIFT & 3, code & layout.DETAIL
    if kind == layout.THROW:
        return Throw(seat + 1, "".join(letter * count for letter, count in zip(_LETTERS, DIGITS[detail], strict=True)))
    if kind in _ONE_WORD:
        return _ONE_WORD[kind](seat + 1)
    faces = position["faces"].tolist()
    if kind == layout.REROLL:
        again = (
            dice.Die(_LETTERS[die // 2], face % layout.PURSUER) for die, face in enumerate(faces) if code >> die & 1
        )
        return Reroll(seat + 1, dice.sort_dice(again))
    colour = (code & 15).bit_length() - 1
    whites = sorted(faces[2 * layout.WHITE + white] for white in (0, 1) if code >> WHITES_SHIFT + white & 1)
    order, field = code >> layout.ORDER_SHIFT & 15, code >> layout.FIELD_SHIFT & 15
    chameleon = bool(board["colour"][seat, order, field] != colour)
    return Write(seat + 1, _LETTERS[colour], tuple(whites), order + 1, field + 1, chameleon)
