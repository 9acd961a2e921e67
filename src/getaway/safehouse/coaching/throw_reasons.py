"""What speaks for and against a choice of dice."""

from collections.abc import Iterator

from getaway.safehouse.bots.heuristics import ONE_DIE, TWO_DICE, use_for
from getaway.safehouse.coaching.needs import Need, needed_colours, needs
from getaway.safehouse.coaching.wording import colours_named, dice_named, order_in_team, say
from getaway.safehouse.presentation.scene import chance_of_pursuers
from getaway.safehouse.rules.dice import ALL_DICE, WHITE, without
from getaway.safehouse.rules.state import SafehouseState
from getaway.texts import Phrase, listed, percent

_WORTH_NAMING = 0.03
"""The least difference between two chances that a reason rests on."""
_FAIR_CHANCE = 0.15
_ONE_OF_EACH = "RGBY"


def deed(state: SafehouseState, thrown: str) -> Phrase:
    left, count = _left(state, thrown), len(thrown)
    if count == 1:
        return say("throw.one", dice=dice_named(thrown))
    if not left:
        return say("throw.all", full=thrown == ALL_DICE, count=count)
    if thrown.strip(WHITE) == _ONE_OF_EACH:
        whites = [dice_named(thrown.removeprefix(_ONE_OF_EACH))] if WHITE in thrown else []
        return say("throw.some", count=count, dice=listed([say("dice.each"), *whites]))
    if len(set(left)) < len(set(thrown)) and len(left) < count:
        return say("throw.all_but", count=count, dice=dice_named(left))
    return say("throw.some", count=count, dice=dice_named(thrown))


def merits(state: SafehouseState, thrown: str, rival: str) -> Iterator[Phrase]:
    """Weightiest first. A figure is given only where the rival's is no better."""
    chance, need = _finishing(state, thrown)
    if need and chance >= _FAIR_CHANCE and chance > _finishing(state, rival)[0] - _WORTH_NAMING:
        order = order_in_team(state, need.seat, need.order)
        yield say("throw.finishes", chance=percent(chance), colour=colours_named(need.colour), order=order)
    risk = _risk(state, thrown)
    if risk <= _risk(state, rival) and risk + _WORTH_NAMING < _risk(state, state.pool):
        yield say("throw.low_risk", risk=percent(risk)) if risk else say("throw.no_risk")
    colours, needed = "".join(dict.fromkeys(thrown.strip(WHITE))), needed_colours(state)
    if wanted := [colour for colour in colours if colour in needed]:
        yield say("throw.needed", colours=colours_named(wanted))
    if set(state.pool) - {*thrown, WHITE}:
        yield say("throw.goes_on")
    if len(colours) > 2:
        yield say("throw.many", count=len(colours))
    single = [colour for colour in colours if thrown.count(colour) < state.pool.count(colour)]
    if low := [colour for colour in single if _suits_one_die(state, colour)]:
        yield say("throw.low", colours=colours_named(low))
    double = [colour for colour in colours if thrown.count(colour) == 2 > rival.count(colour)]
    if high := [colour for colour in double if not _suits_one_die(state, colour)]:
        yield say("throw.high", colours=colours_named(high))
    if len(thrown) < len(rival):
        yield say("throw.few")
    if WHITE in thrown:
        yield say("throw.white.each" if state.set.reuse_whites else "throw.white")
    if thrown == state.pool:
        yield say("throw.uses_all")
    elif _left(state, thrown).strip(WHITE):
        yield say("throw.goes_on")
    else:
        yield say("throw.few")


def drawbacks(state: SafehouseState, thrown: str, better: str) -> Iterator[Phrase]:
    if _risk(state, thrown) > _risk(state, better) + _WORTH_NAMING:
        yield say("throw.risky", risk=percent(_risk(state, thrown)))
    chance, need = _finishing(state, better)
    if need and chance > _finishing(state, thrown)[0] + _FAIR_CHANCE:
        yield say("throw.unlikely", order=order_in_team(state, need.seat, need.order))
    missing = [colour for colour in better.strip(WHITE) if colour not in thrown]
    if wanted := [colour for colour in missing if colour in needed_colours(state)]:
        yield say("throw.lacks", colours=colours_named(wanted))
    if len(set(thrown) - {WHITE}) < len(set(better) - {WHITE}):
        yield say("throw.few_numbers")
    if _left(state, better).strip(WHITE) and not _left(state, thrown).strip(WHITE):
        yield say("throw.forces_recall")
    for colour in dict.fromkeys(thrown.strip(WHITE)):
        dice, best = thrown.count(colour), better.count(colour)
        if best and dice != best and (best == 1) is _suits_one_die(state, colour):
            yield say("throw.wrong_size", dice=dice, colour=colours_named(colour))
    if len(thrown) > len(better):
        yield say("throw.more_pursuers")
    if thrown.count(WHITE) < better.count(WHITE):
        yield say("throw.little_white")


def _left(state: SafehouseState, thrown: str) -> str:
    return "".join(without(state.pool, thrown))


def _risk(state: SafehouseState, thrown: str) -> float:
    """The chance of enough pursuers to be caught."""
    return chance_of_pursuers(len(thrown), state.lead)


def _finishing(state: SafehouseState, thrown: str) -> tuple[float, Need | None]:
    """The last field of an order that these dice are likeliest to fill, and that chance."""
    last = [need for need in needs(state) if need.is_last]
    chances = [(need.chance(thrown.count(need.colour), thrown.count(WHITE)), need) for need in last]
    return max(chances, key=lambda entry: entry[0], default=(0.0, None))


def _suits_one_die(state: SafehouseState, colour: str) -> bool:
    """Whether the sheets have more use for one die's low number than for the sum of two."""
    uses = [use_for(player, colour, opening=1) for player in state.team if player.position < state.set.goal]
    one, two = (sum(use[n] * share for use in uses for n, share in dice.items()) for dice in (ONE_DIE, TWO_DICE))
    return one > two
