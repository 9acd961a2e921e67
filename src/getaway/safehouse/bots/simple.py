"""The easy and the normal bot: heuristics in plain Python, so they start at once."""

from abc import ABC, abstractmethod
from random import Random

from getaway.core.notation import check_turn, illegal
from getaway.safehouse.bots.heuristics import ONE_DIE, TWO_DICE, Plan, effort, plans, use_for
from getaway.safehouse.rules.dice import COLOURS, PURSUER, WHITE, sort_colours
from getaway.safehouse.rules.moves import Continue, Done, Ignore, Keep, Recall, Reroll, SafehouseMove, Throw
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView


def seat_to_move(view: SafehouseView) -> int:
    """The view's seat. Raises IllegalMove if there is nothing for it to decide."""
    if view.seat is None:
        raise illegal("not_your_turn", "a spectator has no move", to_move=list(view.state.to_move))
    check_turn(view.state, Done(view.seat), "dice")
    return view.seat


class _HeuristicBot(ABC):
    """What the two bots share. Prices and gains are in easy fields filled."""

    most_writes: int
    """How many writes into one order it sees at once."""
    sum_price: float
    white_price = 0.1
    chameleon_price: float
    opening_price: float
    sloppiness = 0.0
    """How far it misjudges a plan."""
    help_at: int
    """The number of pursuers on which it spends a help field."""

    def choose(self, view: SafehouseView, rng: Random) -> SafehouseMove:
        state, seat = view.state, seat_to_move(view)
        if state.phase is Phase.THROW:
            return Throw(seat, self._pick_dice(state, rng))
        if state.phase is Phase.HELP:
            return self._help(state)
        if state.phase is Phase.WRITE:
            return self._write(state, state.team[seat - 1], rng)
        if state.can_continue and (state.recall_cost + 1 >= state.lead or not self._recalls(state)):
            return Continue(seat)
        return Recall(seat)

    @abstractmethod
    def _pick_dice(self, state: SafehouseState, rng: Random) -> str: ...

    @abstractmethod
    def _recalls(self, state: SafehouseState) -> bool: ...

    def _help(self, state: SafehouseState) -> SafehouseMove:
        shown = state.pursuers_showing
        if shown and shown >= min(self.help_at, state.lead - 1):
            if state.rerolls and not (state.ignores and shown >= state.lead):
                return Reroll(state.roller, tuple(die for die in state.dice if die.face == PURSUER))
            if state.ignores:
                return Ignore(state.roller)
        return Keep(state.roller)

    def _write(self, state: SafehouseState, player: Player, rng: Random) -> SafehouseMove:
        sums, opening = state.sums, self._opening(state, player)
        best: SafehouseMove = Done(player.seat)
        top = 0.0
        for number, (order, row) in enumerate(zip(player.sheet, player.rows, strict=True), 1):
            if player.position == state.set.goal and not (order.is_open(row) and state.recall_cost_of(player)):
                continue
            for plan in plans(state.set, player, number, sums, self.most_writes):
                if not order.can_be_finished(plan.row):
                    continue
                gain = effort(order, row) - effort(order, plan.row) - self._price(player, plan)
                gain -= opening * (order.is_open(plan.row) - order.is_open(row))
                if EMPTY not in plan.row and _is_urgent(state, player, order.steps):
                    gain += self.chameleon_price + 1
                if self.sloppiness:
                    gain += rng.uniform(-self.sloppiness, self.sloppiness)
                if gain > top:
                    best, top = plan.writes[0], gain
        return best

    def _opening(self, state: SafehouseState, player: Player) -> float:
        """The price of opening an order. Each further one costs more, and most when it makes a recall dearer."""
        return self.opening_price * (player.open_orders + (state.recall_cost_of(player) == state.recall_cost))

    def _price(self, player: Player, plan: Plan) -> float:
        whites = len(player.whites) - len(plan.whites)
        chameleons = sum(write.chameleon for write in plan.writes)
        return self.sum_price * len(plan.writes) + self.white_price * whites + self.chameleon_price * chameleons


def _is_urgent(state: SafehouseState, player: Player, steps: int) -> bool:
    """Whether these steps reach the safehouse, or are needed to get away from the pursuer."""
    return player.position + steps >= state.set.goal or player.position - state.pursuer <= state.recall_cost + 2


class Easy(_HeuristicBot):
    """A beginner: throws dice without a plan, places one number at a time, opens too many orders and recalls late."""

    most_writes = 1
    sum_price = 0.6
    chameleon_price = 0.8
    opening_price = 0.35
    sloppiness = 0.15
    help_at = 2

    def _pick_dice(self, state: SafehouseState, rng: Random) -> str:
        picked = [colour for colour in COLOURS + WHITE for _ in range(min(state.pool.count(colour), rng.randint(1, 2)))]
        return sort_colours(picked)

    def _recalls(self, state: SafehouseState) -> bool:
        return len(set(state.pool) - {WHITE}) < 2 or state.recall_cost == 0


class Normal(_HeuristicBot):
    """A sensible player: throws what the team can use, plans within an order, and keeps few orders open."""

    most_writes = 4
    sum_price = 0.4
    chameleon_price = 1.5
    opening_price = 0.25
    help_at = 2
    die_price = 0.1
    recall_at = 2.0

    def _pick_dice(self, state: SafehouseState, rng: Random) -> str:
        worths = self._dice_worths(state)
        picked = [colour * count for colour, (worth, count) in worths.items() if worth > 0]
        return ("".join(picked) or max(worths, key=worths.__getitem__)) + WHITE * state.pool.count(WHITE)

    def _recalls(self, state: SafehouseState) -> bool:
        useful = sum(worth > 0 for worth, _ in self._dice_worths(state).values())
        return state.recall_cost <= self.recall_at * (len(COLOURS) - useful) / max(useful, 0.01)

    def _dice_worths(self, state: SafehouseState) -> dict[str, tuple[float, int]]:
        """For each colour that is left: what throwing it gains a player on average, and with how many dice."""
        runners = [player for player in state.team if player.position < state.set.goal]
        worths = {}
        for colour in filter(state.pool.__contains__, COLOURS):
            uses = [use_for(player, colour, self._opening(state, player)) for player in runners]
            one, two = (
                sum(chance * use[total] for use in uses for total, chance in sums.items()) / len(runners)
                for sums in (ONE_DIE, TWO_DICE)
            )
            choices = [(5 / 6 * one - self.die_price, 1), (25 / 36 * two + 10 / 36 * one - 2 * self.die_price, 2)]
            worths[colour] = max(choices[: state.pool.count(colour)])
        return worths
