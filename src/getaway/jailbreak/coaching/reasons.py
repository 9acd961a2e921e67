"""Puts a move into words: what it does and why that is good, or what is wrong with it. All is read off the rules."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from getaway.core.protocol.coaching import Decision
from getaway.core.reasons import explain
from getaway.jailbreak.coaching.prospects import Prospect, neighbours_of
from getaway.jailbreak.rules.cards import ENDS, road_at, roads
from getaway.jailbreak.rules.grid import leaving
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.view import JailbreakView
from getaway.texts import Catalogue, Phrase, listed

TEXTS = Catalogue(Path(__file__).parent)

_CLEARLY_RISKIER = 0.1
_FEW = 0.15
"""Both are shares of the unseen cards."""
_HEADINGS = {1: "down", 2: "left", 3: "left", 4: "up", 5: "right", 6: "right"}
"""By the end at which a figure will enter its next card."""


def say(key: str, /, **values: object) -> Phrase:
    return TEXTS.phrase(f"jailbreak.advice.{key}", **values)


def reason(view: JailbreakView, decision: Decision[Lay | Run], rival: Decision[Lay | Run] | None) -> Phrase:
    move, other = decision[0], rival[0] if rival else None
    merits = list(_merits(view, move, other)) or islice(_modest_merits(view, move), 1)
    return explain(_deed(view, move), merits, _merits(view, other, move) if other else ())


def drawback(view: JailbreakView, decision: Decision[Lay | Run], better: Decision[Lay | Run]) -> Phrase | None:
    return next(_drawbacks(view, decision[0], better[0]), None)


def _deed(view: JailbreakView, move: Lay | Run) -> Phrase:
    """A figure that is stopped comes first, then one that escapes."""
    after, police = Prospect(view, move), view.is_police
    if after.stopped and after.escaped:
        return say("stop_and_escape", police=police, stopped=_named(after.stopped), escaped=_named(after.escaped))
    if after.stopped:
        if not police:
            return say("give_up", who=_named(after.stopped))
        return say(f"stop.{after.stops[0].ending}" if len(after.stops) == 1 else "stop", who=_named(after.stopped))
    if after.escaped:
        return say("escape", police=police, who=_named(after.escaped))
    if junction := [route.figure for route in after.routes if route.passes_junction and isinstance(move, Lay)]:
        return say("junction", who=_named(junction))
    if after.routes:
        ways: dict[str, list[int]] = {}
        for route in after.routes:
            ways.setdefault(_HEADINGS[route.path[-1].end], []).append(route.figure)
        return say("lead", ways=listed(say("way", who=_named(ways[way]), way=say(f"way.{way}")) for way in ways))
    assert isinstance(move, Lay)
    card, old, new = _card(move.face), view.town.extent, after.town.extent
    if old != new and not police:
        return say("grow", wider=(old.left, old.right) != (new.left, new.right))
    if near := neighbours_of(view.town, move):
        return say("prepare", card=card, who=_named(near))
    return say("discard", card=card)


def _merits(view: JailbreakView, move: Lay | Run, rival: Lay | Run | None) -> Iterator[Phrase]:
    """Weightiest first. Each is a gain on the position as it is, or else on what the rival would leave."""
    before, after, police = Prospect(view), Prospect(view, move), view.is_police
    others = [before, Prospect(view, rival)] if rival else [before]
    if len(after.won) > len(after.lost):
        yield say("points", police=police, count=len(after.won))
    elif after.lost:
        yield from _sacrifice(view, after)
    for other in others:
        figures = after.standing_in_both(other)
        if ready := [figure for figure in figures if after.chances(figure) and not other.chances(figure)]:
            yield say("ready", police=police, who=_named(ready[:1]))
            break
    for other in others:
        if (figure := _safer(after, other)) and after.threats(figure) <= _FEW * len(view.unseen):
            yield say("safer" if after.threats(figure) else "safe", police=police, who=_named([figure]))
            break
    gains, runners = _ground_gained(after, before), {route.figure for route in after.routes}
    if moved := [figure for figure in gains if figure in runners]:
        yield say("far" if police else "near", who=_named(moved[:1]), count=after.distance(moved[0]))
    if isinstance(move, Run):
        return
    if gains and not moved:
        yield say("closer", who=_named(gains[:1]), count=after.distance(gains[0]))
    if _stops_anyone(move.face) and not police and not after.stopped:
        named = not runners and after.town.extent == view.town.extent
        yield say("rid.named" if named else "rid", card=_card(move.face))
    kept = [card for card in after.hand if _stops_anyone(card)] if police and not _stops_anyone(move.face) else []
    if kept and not after.lost:
        yield say("keeps", card=_card(kept[0]))
    if police and not after.routes and _is_trap(view, move):
        yield say("trap")


def _modest_merits(view: JailbreakView, move: Lay | Run) -> Iterator[Phrase]:
    """What can be said for a move that gains nothing at once."""
    before, after = Prospect(view), Prospect(view, move)
    if after.lost:
        return
    junction = isinstance(move, Lay) and any(route.passes_junction for route in after.routes)
    if view.is_police:
        if not _ground_gained(before, after):
            yield say("holds")
        elif not any(map(after.threats, after.town.on_table)):
            yield say("out_of_reach")
    elif junction:
        yield say("choice")
    elif after.town.extent != view.town.extent and not after.routes:
        yield say("border")
    if not junction and not _safer(before, after):
        yield say("quiet", police=view.is_police)


def _sacrifice(view: JailbreakView, after: Prospect) -> Iterator[Phrase]:
    """Why a move that loses a figure can be right."""
    if all(Prospect(view, move).lost for move in view.legal_moves):
        yield say("no_way_out")
    elif after.won:
        yield say("trade")
    elif not view.town.waiting and all(2 * Prospect(view).threats(lost) >= len(view.unseen) for lost in after.lost):
        yield say("doomed", count=len(after.lost))


def _drawbacks(view: JailbreakView, move: Lay | Run, better: Lay | Run) -> Iterator[Phrase]:
    after, best, police = Prospect(view, move), Prospect(view, better), view.is_police
    if len(after.lost) > len(best.lost):
        yield say("loses", police=police, count=len(after.lost))
    if len(after.won) < len(best.won):
        yield say("misses", police=police, who=_named([figure for figure in best.won if figure not in after.won]))
    if figure := _safer(best, after):
        yield say("danger", police=police, who=_named([figure]), count=after.threats(figure), unseen=len(view.unseen))
    if isinstance(move, Lay) and isinstance(better, Lay) and _stops_anyone(move.face) != _stops_anyone(better.face):
        if police and _stops_anyone(move.face):
            yield say("spends", card=_card(move.face))
        if not police and _stops_anyone(better.face):
            yield say("stuck_with", card=_card(better.face))
    if missed := [
        figure for figure in after.standing_in_both(best) if best.chances(figure) > after.chances(figure) == 0
    ]:
        yield say("unready", police=police, who=_named(missed[:1]))
    if losses := _ground_gained(best, after):
        yield say("too_near" if police else "too_far", who=_named(losses[:1]), count=after.distance(losses[0]))


def _safer(prospect: Prospect, other: Prospect) -> int | None:
    """The figure that clearly fewer unseen cards threaten in the first prospect."""
    gains = {figure: other.threats(figure) - prospect.threats(figure) for figure in prospect.standing_in_both(other)}
    figure = max(gains, key=gains.__getitem__, default=None)
    return figure if figure and gains[figure] > _CLEARLY_RISKIER * len(other.view.unseen) else None


def _ground_gained(prospect: Prospect, other: Prospect) -> list[int]:
    """The figures whose distance from the border suits the seat better in the first prospect, the nearest first."""
    sign = 1 if prospect.view.is_police else -1
    figures = [figure for figure in prospect.town.on_table if figure in other.town.on_table]
    gains = [figure for figure in figures if sign * (prospect.distance(figure) - other.distance(figure)) > 0]
    return sorted(gains, key=prospect.distance)


def _is_trap(view: JailbreakView, move: Lay) -> bool:
    """Whether the card turns a barrier or a dead end towards the place of some figure's next card."""
    onward = (leaving(spot.cell, end) for spot in view.town.on_table.values() for end in ENDS)
    entered = (road_at(move.face, spot.end) for spot in onward if spot.cell == move.cell)
    return any(road.stop or len(road.ends) == 1 for road in entered)


def _stops_anyone(face: str) -> bool:
    return any(road.stop or len(road.ends) == 1 for road in roads(face))


def _card(face: str) -> Phrase:
    if any(road.stop for road in roads(face)):
        return say("card.stop")
    return say("card.dead_end" if _stops_anyone(face) else "card")


def _named(figures: Sequence[int]) -> Phrase:
    return say("convicts", count=len(figures), numbers=listed(figures))
