"""A casual player who can be given habits, so that each habit's worth can be measured.

It sees what `normal` sees, but has a beginner's ways: it forgets white dice, saves the help fields for the last moment,
recalls late, and thinks little of opening an order or spending a chameleon.
"""

from collections import Counter
from collections.abc import Callable
from random import Random

from getaway.core.protocol.coaching import Decision
from getaway.safehouse.bots.heuristics import effort, plans
from getaway.safehouse.bots.simple import Easy, Normal, seat_to_move
from getaway.safehouse.rules.dice import COLOURS, PURSUER, WHITE
from getaway.safehouse.rules.moves import Done, Keep, Reroll, SafehouseMove, Throw, Write
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView

Moves = Decision[SafehouseMove]

# In easy fields filled, as the heuristics count.
_SUM_PRICE, _WHITE_PRICE, _CHAMELEON_PRICE, _OPENING_PRICE = 0.4, 0.1, 0.2, 0.12
_FORGETS_WHITE = 0.25


def decide(view: SafehouseView, allowed: Callable[[Moves], bool], rng: Random) -> Moves:
    """The decision that it likes best among those that are allowed."""
    if view.state.phase is Phase.WRITE:
        return _writing(view.state, seat_to_move(view), allowed)
    wish = _wish(view, rng)
    if allowed((wish,)):
        return (wish,)
    others = sorted(view.legal_moves, key=lambda move: _change(wish, move))
    return next(((move,) for move in others if allowed((move,))), (wish,))


def _wish(view: SafehouseView, rng: Random) -> SafehouseMove:
    state = view.state
    if state.phase is Phase.HELP and state.lead - state.pursuers_showing > 1:
        return Keep(state.roller)
    move = (Easy() if state.phase is Phase.RECALL else Normal()).choose(view, rng)
    if isinstance(move, Throw):
        return Throw(move.seat, "".join(die for die in move.colours if die != WHITE or rng.random() > _FORGETS_WHITE))
    return move


def _change(wish: SafehouseMove, move: SafehouseMove) -> float:
    """How far a move is from the one that it had in mind. Of all rerolls, that of just the pursuers is nearest."""
    if isinstance(wish, Throw) and isinstance(move, Throw):
        wanted, thrown = Counter(wish.colours), Counter(move.colours)
        return ((wanted - thrown) + (thrown - wanted)).total()
    return 2 ** sum(-1 if die.face == PURSUER else 1 for die in move.dice) if isinstance(move, Reroll) else 0


def _writing(state: SafehouseState, seat: int, allowed: Callable[[Moves], bool]) -> Moves:
    """One order after another, until it likes nothing better than to be done."""
    written: Moves = ()
    while writes := next((wish for wish in _writings(state, seat) if allowed((*written, *wish, Done(seat)))), ()):
        for write in writes:
            state, written = state.play(write), (*written, write)
            if state.over:
                return written
    return (*written, Done(seat))


def _writings(state: SafehouseState, seat: int) -> list[tuple[Write, ...]]:
    """The ways to write into one order, best first. Writing nothing is among them."""
    player = state.team[seat - 1]
    gains: dict[tuple[Write, ...], float] = {(): 0}
    for number, (order, row) in enumerate(zip(player.sheet, player.rows, strict=True), 1):
        if player.position == state.set.goal and not (order.is_open(row) and state.recall_cost_of(player)):
            continue
        for plan in plans(state.set, player, number, state.sums, len(COLOURS)):
            opening = _OPENING_PRICE * (player.open_orders + 1) * (order.is_open(plan.row) - order.is_open(row))
            gains[plan.writes] = effort(order, row) - effort(order, plan.row) - sum(map(_price, plan.writes)) - opening
    return sorted(gains, key=lambda writes: -gains[writes])


def _price(write: Write) -> float:
    return _SUM_PRICE + _WHITE_PRICE * len(write.whites) + _CHAMELEON_PRICE * write.chameleon
