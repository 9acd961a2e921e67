"""The habits that matter most in Safehouse. Each function says whether a decision breaks one."""

from getaway.core.protocol.coaching import Decision, Principle
from getaway.safehouse.bots.heuristics import plans
from getaway.safehouse.rules.dice import WHITE
from getaway.safehouse.rules.moves import Keep, SafehouseMove, Throw, Write
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.state import Phase, SafehouseView

Moves = Decision[SafehouseMove]

_MOST_OPEN = 2
_MANY_PURSUERS = 3
_CLOSE_LEAD = 2
"""With no more than this, every further die risks the game."""


def _opens_too_many(view: SafehouseView, decision: Moves) -> bool:
    before, after = _sheets(view, decision)
    return view.state.recall_cost_of(after) > max(_MOST_OPEN, before.open_orders)


def _opens_with_one_number(view: SafehouseView, decision: Moves) -> bool:
    before, after = _sheets(view, decision)
    return view.state.recall_cost_of(after) > 0 and any(
        not order.is_open(old) and order.is_open(new) and old.count(EMPTY) - new.count(EMPTY) == 1
        for order, old, new in zip(before.sheet, before.rows, after.rows, strict=True)
    )


def _finishes_nothing(view: SafehouseView, decision: Moves) -> bool:
    """Although the throw would finish an open order without a chameleon."""
    state, (before, after) = view.state, _sheets(view, decision)
    if state.phase is not Phase.WRITE or after.position > before.position or before.position == state.set.goal:
        return False
    sums = state.sums
    begun = [number for number, order in enumerate(before.sheet, 1) if order.is_open(before.rows[number - 1])]
    return any(
        EMPTY not in plan.row and not any(write.chameleon for write in plan.writes)
        for number in begun
        for plan in plans(state.set, before, number, sums, len(sums))
    )


def _leaves_out_white(view: SafehouseView, decision: Moves) -> bool:
    state, move = view.state, decision[0]
    return isinstance(move, Throw) and state.lead > _CLOSE_LEAD and move.colours.count(WHITE) < state.pool.count(WHITE)


def _hoards_help(view: SafehouseView, decision: Moves) -> bool:
    state = view.state
    has_help = state.rerolls + state.ignores > 0
    return isinstance(decision[0], Keep) and has_help and state.pursuers_showing >= _MANY_PURSUERS


def _sheets(view: SafehouseView, decision: Moves) -> tuple[Player, Player]:
    """The deciding seat's sheet, before and after."""
    state = view.state
    before = after = state.team[(view.seat or state.roller) - 1]
    for move in decision:
        if isinstance(move, Write):
            after = after.write(move, state.sums, state.set)
    return before, after


PRINCIPLES: dict[str, Principle[SafehouseView, SafehouseMove]] = {
    "few_open": _opens_too_many,
    "begin_well": _opens_with_one_number,
    "finish": _finishes_nothing,
    "white": _leaves_out_white,
    "help": _hoards_help,
}
