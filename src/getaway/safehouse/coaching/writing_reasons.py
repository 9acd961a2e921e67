"""What speaks for and against a seat's writing in one turn."""

from collections.abc import Iterator

from getaway.core.protocol.coaching import Decision
from getaway.safehouse.bots.heuristics import effort
from getaway.safehouse.coaching.decisions import played_out
from getaway.safehouse.coaching.wording import colours_named, number_in, orders_named, say
from getaway.safehouse.rules.moves import SafehouseMove, Write
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.state import Phase, SafehouseState
from getaway.texts import Phrase, listed, sentences

_CLEARLY_EASIER = 0.15
_ROOMY = 0.8
"""A number gains this much if it leaves the order's other fields nearly as easy to fill as they were."""
_CRAMPED = 0.5


class Writing:
    def __init__(self, state: SafehouseState, seat: int, decision: Decision[SafehouseMove]) -> None:
        self.before, self.after = state, played_out(state, decision)
        self.was, self.now = state.team[seat - 1], self.after.team[seat - 1]
        self.writes = [move for move in decision if isinstance(move, Write)]
        self.orders = sorted({write.order for write in self.writes})
        self.finished = [number for number in self.orders if EMPTY not in self.now.rows[number - 1]]

    def deed(self) -> Phrase:
        if not self.writes:
            return say("write.nothing_more" if self.was.written else "write.nothing")
        if not self.finished:
            return self._entries("write", self.writes)
        orders, steps = orders_named(self.finished), self.now.position - self.was.position
        if self.after.phase is Phase.WON:
            return say("finish.win", orders=orders)
        key = "finish.close" if not steps else "finish.safe" if self.now.position == self.after.set.goal else "finish"
        others = [write for write in self.writes if write.order not in self.finished]
        return sentences([say(key, orders=orders, steps=steps), *([self._entries("also", others)] if others else [])])

    def merits(self, rival: "Writing") -> Iterator[Phrase]:
        """Weightiest first."""
        if self.after.over:
            return
        if self.was.position == self.before.set.goal and not self.before.set.safe_orders_count:
            yield say("write.no_matter")
            return
        unfinished = [number for number in self.orders if number not in self.finished and not self._spoils(number)]
        for number in unfinished:
            if len(fields := self.now.sheet[number - 1].empty_fields(self.now.rows[number - 1])) == 1:
                yield say("write.nearly", order=number, colour=colours_named(fields[0][1]))
                unfinished.remove(number)
                break
        cost = self.after.recall_cost
        if cost <= rival.after.recall_cost and (self.finished or self.writes):
            if cost < self.before.recall_cost:
                yield say("write.cheaper", cost=cost) if cost else say("write.free")
            elif cost == self.before.recall_cost and not self.finished:
                yield say("write.no_dearer")
        if self.now.chameleons > rival.now.chameleons:
            yield say("write.saves_chameleon")
        if roomy := [number for number in unfinished if self._gain(number) >= _ROOMY * self._count(number)]:
            yield say("write.room.all" if roomy == self.orders else "write.room", orders=orders_named(roomy))
        yield from self._left_out()
        if len(self.writes) == len(self.before.sums) > 1:
            yield say("write.all_sums")
        elif unfinished and not roomy:
            yield say("write.progress", orders=orders_named(unfinished))

    def drawbacks(self, better: "Writing") -> Iterator[Phrase]:
        for number in filter(self._spoils, self.orders):
            yield say("write.spoils", order=number)
        if self.now.position < better.now.position:
            missed = [number for number in better.finished if number not in self.finished]
            yield say("write.unfinished", count=len(missed), orders=orders_named(missed))
        if self.after.recall_cost > better.after.recall_cost:
            yield say("write.dear", cost=self.after.recall_cost)
        if self.now.chameleons < better.now.chameleons:
            yield say("write.spends_chameleon")
        for number in self.orders:
            if self._count(number) >= better._count(number) and self._gain(number) < min(
                better._gain(number) - _CLEARLY_EASIER, _ROOMY * self._count(number)
            ):
                yield say("write.cramped", order=number)
        if self.after.recall_cost_of(self.now) > better.after.recall_cost_of(better.now):
            yield say("write.many_open")
        if len(self.writes) < len(better.writes):
            unused = [write.colour for write in better.writes if write.colour not in self.now.written]
            yield say("write.wastes", count=len(unused), colours=colours_named(unused))
        for number in self.orders:
            if self._gain(number) < _CRAMPED * self._count(number):
                yield say("write.cramped", order=number)

    def _entries(self, key: str, writes: list[Write]) -> Phrase:
        orders = sorted({write.order for write in writes})
        what = listed(number_in(write.colour, write.number(self.before.sums)) for write in writes)
        if len(writes) > 2 or len(orders) > 1:
            what = say("numbers", count=len(writes))
        return say(key, what=what, orders=orders_named(orders), chameleon=any(write.chameleon for write in writes))

    def _left_out(self) -> Iterator[Phrase]:
        """Why it is no loss that sums go unused."""
        sums, player = self.before.sums, self.now
        fitting = [write for write in player.legal_writes(sums) if not write.chameleon]
        if not fitting and not self.writes:
            yield say("write.nothing_fits")
        for colour in dict.fromkeys(write.colour for write in fitting):
            gains = [
                effort(order, row) - effort(order, player.row_after(write, sums))
                for write in fitting
                if write.colour == colour
                and (order := player.sheet[write.order - 1]).is_open(row := player.rows[write.order - 1])
            ]
            if max(gains, default=0) < _CRAMPED:
                yield say("write.would_cramp" if gains else "write.would_open", number=number_in(colour, sums[colour]))
                return

    def _count(self, number: int) -> int:
        return sum(write.order == number for write in self.writes)

    def _gain(self, number: int) -> float:
        """How much easier an order has become. The unit is one field that most sums would fit."""
        order = self.now.sheet[number - 1]
        return effort(order, self.was.rows[number - 1]) - effort(order, self.now.rows[number - 1])

    def _spoils(self, number: int) -> bool:
        return not self.now.sheet[number - 1].can_be_finished(self.now.rows[number - 1])
