"""The habits that matter most in Jailbreak. Each function says whether a move goes against one."""

from collections.abc import Callable
from functools import lru_cache

from getaway.core.protocol.coaching import Decision, Principle
from getaway.jailbreak.coaching.prospects import Prospect
from getaway.jailbreak.rules.cards import Road, roads
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.view import JailbreakView


def moves_a_figure(view: JailbreakView, move: Lay | Run) -> bool:
    return isinstance(move, Run) or any(spot.cell == move.cell for spot in view.town.on_table.values())


def _ignores_the_border(view: JailbreakView, move: Lay | Run) -> bool:
    if not view.is_police or not (at_border := _distances(Prospect(view)).count(1)):
        return False
    after = Prospect(view, move)
    return bool(after.escaped) or _distances(after).count(1) >= at_border


def _wastes_a_stop(view: JailbreakView, move: Lay | Run) -> bool:
    stops = any(road.stop or len(road.ends) == 1 for road in _roads(move))
    return view.is_police and stops and not Prospect(view, move).stopped


def _offers_a_junction(view: JailbreakView, move: Lay | Run) -> bool:
    forks = any(len(road.ends) > 2 for road in _roads(move))
    return view.is_police and forks and moves_a_figure(view, move) and not Prospect(view, move).stopped


def _helps_a_figure_on(view: JailbreakView, move: Lay | Run) -> bool:
    if not view.is_police or not moves_a_figure(view, move):
        return False
    after = Prospect(view, move)
    return not after.stopped and _gains_ground(after)


def _gains_no_ground(view: JailbreakView, move: Lay | Run) -> bool:
    if view.is_police or not moves_a_figure(view, move):
        return False
    after = Prospect(view, move)
    return not after.escaped and (bool(after.stopped) or not _gains_ground(after))


def _roads(move: Lay | Run) -> tuple[Road, ...]:
    return roads(move.face) if isinstance(move, Lay) else ()


def _distances(prospect: Prospect) -> list[int]:
    return [prospect.distance(figure) for figure in prospect.town.on_table]


def _gains_ground(after: Prospect) -> bool:
    """Whether the figures, taken together, are nearer to the border."""
    return sum(_distances(after)) < sum(_distances(Prospect(after.view)))


def _unless_forced(goes_against: Callable[[JailbreakView, Lay | Run], bool]) -> Principle[JailbreakView, Lay | Run]:
    """Nobody may pass, so a principle is broken only where some move would have kept it."""

    def broken(view: JailbreakView, decision: Decision[Lay | Run]) -> bool:
        return goes_against(view, decision[0]) and can_be_kept(view)

    @lru_cache(maxsize=1)
    def can_be_kept(view: JailbreakView) -> bool:
        return not all(goes_against(view, move) for move in view.legal_moves)

    return broken


PRINCIPLES = {
    "border": _unless_forced(_ignores_the_border),
    "save_stops": _unless_forced(_wastes_a_stop),
    "junctions": _unless_forced(_offers_a_junction),
    "hold_back": _unless_forced(_helps_a_figure_on),
    "advance": _unless_forced(_gains_no_ground),
}
