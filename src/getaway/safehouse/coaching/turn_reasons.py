"""What speaks for and against keeping, ignoring and rerolling a throw, and for and against a recall."""

from collections.abc import Iterator

from getaway.safehouse.bots.heuristics import plans
from getaway.safehouse.coaching.needs import needed_colours
from getaway.safehouse.coaching.wording import colours_named, faces_named, order_in_team, say
from getaway.safehouse.presentation.scene import chance_of_pursuers
from getaway.safehouse.rules.dice import ALL_DICE, PURSUER, WHITE, without
from getaway.safehouse.rules.moves import Continue, Ignore, Keep, Recall, Reroll, SafehouseMove
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.state import SafehouseState
from getaway.texts import Phrase, percent

_ENOUGH_LEAD = 6


def deed(state: SafehouseState, move: SafehouseMove) -> Phrase:
    match move:
        case Keep() | Ignore():
            order = _finishable(state.play(move))
            key = "keep" if isinstance(move, Keep) else "ignore"
            return say(f"{key}.and_finish" if order else key, count=state.pursuers_showing, order=order)
        case Reroll():
            kept = without(state.dice, move.dice)
            if not kept:
                return say("reroll.all")
            if len(kept) < len(move.dice):
                return say("reroll.all_but", dice=faces_named(kept))
            return say("reroll.some", dice=faces_named(move.dice))
        case Recall():
            return say("recall")
        case _:
            return say("continue", count=len(state.pool))


def merits(state: SafehouseState, move: SafehouseMove) -> Iterator[Phrase]:
    """Weightiest first."""
    shown, lead = state.pursuers_showing, state.lead
    match move:
        case _ if len(state.legal_moves) == 1:
            yield say("recall.forced" if isinstance(move, Recall) else "forced")
        case _ if state.play(move).over:
            return
        case Keep():
            if not shown:
                yield say("keep.clean")
            elif lead - shown >= _ENOUGH_LEAD:
                yield say("keep.lead", count=shown, lead=lead)
            both = state.rerolls and shown and state.ignores
            yield say("keep.saves_both") if both else say("keep.saves", reroll=state.rerolls > 0)
        case Ignore():
            yield say("ignore.fatal") if shown >= lead else say("ignore.lead", count=shown)
        case Reroll():
            yield from _reroll_merits(state, move)
        case Recall():
            if state.recall_cost <= 1:
                is_open = any(player.open_orders for player in state.team)
                yield say("recall.cheap" if state.recall_cost else "recall.free.safe" if is_open else "recall.free")
            if lacking := _lacking(state):
                yield say("recall.needed", colours=colours_named(lacking))
            elif state.pool != ALL_DICE:
                yield say("recall.choice")
        case _:
            if state.play(Recall(state.roller)).over:
                yield say("continue.fatal")
            elif state.recall_cost:
                yield say("continue.puts_off", cost=state.recall_cost)
            if wanted := [colour for colour in needed_colours(state) if colour in state.pool]:
                yield say("throw.needed", colours=colours_named(wanted))
            elif not state.recall_cost:
                yield say("continue.enough", colours=colours_named(state.pool.strip(WHITE)))


def drawbacks(state: SafehouseState, move: SafehouseMove, better: SafehouseMove) -> Iterator[Phrase]:
    if state.play(move).over:
        yield say("caught")
    match move:
        case Keep():
            if state.pursuers_showing:
                yield say("keep.costs", count=state.pursuers_showing)
            yield say("keep.poor")
        case Reroll() if isinstance(better, Reroll):
            if _pursuers_kept(state, move) > _pursuers_kept(state, better):
                yield say("reroll.keeps_pursuer")
            yield say("reroll.keeps_poor" if set(move.dice) < set(better.dice) else "reroll.gives_up")
        case Ignore() | Reroll():
            yield say("spends", reroll=isinstance(move, Reroll))
        case Recall() if state.recall_cost:
            yield say("recall.costs", cost=state.recall_cost)
        case Continue():
            if not state.recall_cost:
                yield say("continue.misses_free")
            if lacking := _lacking(state):
                yield say("throw.lacks", colours=colours_named(lacking))
            yield say("continue.few_dice")


def _reroll_merits(state: SafehouseState, move: Reroll) -> Iterator[Phrase]:
    standing = _pursuers_kept(state, move)
    if state.pursuers_showing >= state.lead > standing:
        yield say("reroll.escape", chance=percent(1 - chance_of_pursuers(len(move.dice), state.lead - standing)))
    elif standing < state.pursuers_showing:
        yield say("reroll.pursuers", count=state.pursuers_showing - standing)
    if any(die.face != PURSUER for die in move.dice):
        yield say("reroll.numbers")
    elif len(move.dice) < len(state.dice):
        yield say("reroll.keeps_numbers")


def _pursuers_kept(state: SafehouseState, move: Reroll) -> int:
    return state.pursuers_showing - sum(die.face == PURSUER for die in move.dice)


def _lacking(state: SafehouseState) -> list[str]:
    return [colour for colour in needed_colours(state) if colour not in state.pool]


def _finishable(state: SafehouseState) -> Phrase | None:
    """An order that the standing dice finish without a chameleon, for the hindmost player who has one."""
    for player in () if state.over else sorted(state.team, key=lambda player: player.position):
        for number, row in enumerate(player.rows, 1):
            if player.position < state.set.goal and 0 < row.count(EMPTY) <= len(state.sums):
                found = plans(state.set, player, number, state.sums, len(state.sums))
                if any(EMPTY not in plan.row and not any(write.chameleon for write in plan.writes) for plan in found):
                    return order_in_team(state, player.seat, number)
    return None
