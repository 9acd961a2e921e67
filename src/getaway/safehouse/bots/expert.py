"""The expert: a learned value of a position, and a search of the turn that leads to it."""

from functools import lru_cache
from random import Random

from getaway.core.errors import GetawayError
from getaway.core.protocol import Move, RankedMove
from getaway.safehouse.bots.heuristics import effort as effort_left
from getaway.safehouse.bots.kernel.layout import Record
from getaway.safehouse.bots.search import Analysis, TurnPlan
from getaway.safehouse.bots.simple import seat_to_move
from getaway.safehouse.bots.weights import weights_for
from getaway.safehouse.rules.moves import Done, SafehouseMove, Write
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.sets import SafehouseSet
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView

_RANKED_WRITES = 60


class Expert:
    """The strongest bot. All its values are the team's chance to win if it plays on as the expert does.

    `effort` multiplies the dice that it samples. An expert looks a set's weights up once, when it first meets the set.
    """

    def __init__(self, effort: int = 1) -> None:
        if effort < 1:
            raise GetawayError(f"the expert's effort must be at least 1, not {effort}")
        self._effort = effort
        self._weights_for = lru_cache(maxsize=8)(weights_for)

    def method(self, game_set: SafehouseSet) -> str:
        return self._weights_for(game_set).method

    def choose(self, view: SafehouseView, rng: Random) -> Move:
        state, seat = view.state, seat_to_move(view)
        if state.phase is Phase.WRITE:
            spent = len(state.team[seat - 1].written) == len(state.sums)
            return Done(seat) if spent else self._planned(state, seat, rng).move
        if state.phase is Phase.RECALL:
            return self._planned(state, seat, rng).move
        if state.phase is Phase.HELP and not state.rerolls and not (state.ignores and state.pursuers_showing):
            return view.legal_moves[0]
        return self.rank(view, rng)[0].move

    def rank(self, view: SafehouseView, rng: Random) -> list[RankedMove]:
        """The most promising moves, best first. `chance` can value any other."""
        ranked = self._rank(view, rng)
        return [RankedMove(move, 0.0) for move, _ in ranked] if _is_hopeless(view.state) else ranked

    def _rank(self, view: SafehouseView, rng: Random) -> list[RankedMove]:
        state, seat = view.state, seat_to_move(view)
        if state.phase is Phase.THROW:
            return self._analyse(state, rng).throws()
        if state.phase is Phase.HELP:
            return self._analyse(state, rng).helps()
        best = self._planned(state, seat, rng)
        moves = view.legal_moves if state.phase is Phase.RECALL else _promising_writes(state, seat)
        others = self._by_chance(state, [move for move in moves if move != best.move], rng)
        # These values come from a shallower look than the choice did, so none of them may overrule it.
        return [best, *(RankedMove(move, min(value, best.value)) for move, value in others)]

    def chance(self, state: SafehouseState, rng: Random) -> float:
        """The value of any position. It draws on `rng` only while dice are in the air or could be rerolled."""
        if state.over or _is_hopeless(state):
            return float(state.phase is Phase.WON)
        analysis = self._analyse(state, rng)
        if state.phase is Phase.THROW:
            return analysis.glance()
        if state.phase is Phase.ROLL:
            return analysis.dice_in_the_air()
        if state.phase is Phase.HELP:
            return analysis.helps()[0].value
        return analysis.after_writing()

    def plan(self, state: SafehouseState, rng: Random, seat: int | None = None) -> TurnPlan:
        """What the team should still write this turn, and how it should end the turn.

        If only one `seat`'s writes are wanted, the others' get less thought.
        """
        if state.phase not in (Phase.WRITE, Phase.RECALL):
            raise GetawayError("a turn can be planned only once its dice stand")
        return self._analyse(state, rng).plan(seat)

    def _network(self, game_set: SafehouseSet) -> Record:
        return self._weights_for(game_set).network

    def _analyse(self, state: SafehouseState, rng: Random) -> Analysis:
        return Analysis(self._network(state.set), state, rng, self._effort)

    def _planned(self, state: SafehouseState, seat: int, rng: Random) -> RankedMove:
        plan = self._analyse(state, rng).plan(seat)
        last = plan.ending if state.phase is Phase.RECALL else Done(seat)
        return RankedMove(next((write for write in plan.writes if write.seat == seat), last), plan.chance)

    def _by_chance(self, state: SafehouseState, moves: list[SafehouseMove], rng: Random) -> list[RankedMove]:
        ranked = [RankedMove(move, self.chance(state.play(move), rng)) for move in moves]
        return sorted(ranked, key=lambda entry: -entry.value)


def _is_hopeless(state: SafehouseState) -> bool:
    """Whether someone has spoilt so many orders that the rest cannot take them to the safehouse."""
    for player in state.team:
        orders = zip(player.sheet, player.rows, strict=True)
        steps = sum(order.steps for order, row in orders if EMPTY in row and order.can_be_finished(row))
        if player.position + steps < state.set.goal:
            return True
    return False


def _promising_writes(state: SafehouseState, seat: int) -> list[SafehouseMove]:
    """Being done, and the writes that the heuristic likes best: with chameleons there can be a thousand."""
    player, sums = state.team[seat - 1], state.sums

    def harm(write: Write) -> float:
        order, row = player.sheet[write.order - 1], player.rows[write.order - 1]
        written = player.row_after(write, sums)
        return effort_left(order, written) - effort_left(order, row) + write.chameleon - order.is_open(row)

    return [Done(seat), *sorted(player.legal_writes(sums), key=harm)[:_RANKED_WRITES]]
