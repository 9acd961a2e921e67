"""One sentence, in English and German, on what sets a move apart from its rival. All of it is read off the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from getaway.jailbreak.cards import roads, ways_up
from getaway.jailbreak.grid import Spot, neighbours
from getaway.jailbreak.moves import Lay, Run
from getaway.jailbreak.town import Ending, Route, Town
from getaway.jailbreak.view import JailbreakView

Line = tuple[Lay | Run, ...]

_CLEARLY_RISKIER = 0.1


class Words(NamedTuple):
    en: str
    de: str


def reason(view: JailbreakView, line: Line, rival: Line | None) -> dict[str, str]:
    """What the move does, and the weightiest way in which it then differs."""
    move = line[0]
    clauses = [_deed(view.town, move), *islice(_differences(view, move, rival[0] if rival else None), 1)]
    en, de = zip(*clauses, strict=True)
    return {"en": "; ".join(en) + ".", "de": "; ".join(de) + "."}


def town_after(town: Town, move: Lay | Run) -> Town:
    return town.lay(move.face, move.cell)[0] if isinstance(move, Lay) else town.run(town.route_to(move.figure, move.to))


def neighbours_of(town: Town, move: Lay | Run) -> tuple[int, ...]:
    """The figures whose next card would touch the one that is laid."""
    beside = neighbours(move.cell) if isinstance(move, Lay) else ()
    return tuple(figure for figure, spot in town.on_table.items() if spot.cell in beside)


def _deed(town: Town, move: Lay | Run) -> Words:
    if isinstance(move, Run):
        return _runs(town, [town.route_to(move.figure, move.to)])
    after, routes = town.lay(move.face, move.cell)
    if after.waiting and all(route.ending is Ending.STANDS for route in routes):
        en, de = _figures(after.waiting)
        return Words(f"Leads {en} to a junction", f"Führt {de} an eine Kreuzung")
    if routes:
        return _runs(after, routes)
    if after.extent != town.extent:
        wider = (after.extent.left, after.extent.right) != (town.extent.left, town.extent.right)
        size = Words("wider", "breiter") if wider else Words("longer", "länger")
        return Words(f"Moves nobody, but makes the town {size.en}", f"Bewegt niemanden, macht die Stadt aber {size.de}")
    if near := neighbours_of(town, move):
        en, de = _figures(near)
        return Words(f"Prepares the road ahead for {en}", f"Bereitet den weiteren Weg für {de} vor")
    return Words("Gets rid of a card where it moves nobody", "Legt eine Karte dort ab, wo sie niemanden bewegt")


def _runs(town: Town, routes: Sequence[Route]) -> Words:
    stops = [route for route in routes if route.ending not in (Ending.STANDS, Ending.ESCAPE)]
    stopped = sorted(figure for route in stops for figure in (route.figure, route.met) if figure)
    escaped = [route.figure for route in routes if route.ending is Ending.ESCAPE]
    caught, free = _figures(stopped), _figures(escaped)
    if stopped and escaped:
        return Words(
            f"Stops {caught.en} and lets {free.en} escape", f"Stoppt {caught.de} und lässt {free.de} entkommen"
        )
    if escaped:
        return Words(f"Lets {free.en} escape", f"Lässt {free.de} entkommen")
    if stopped:
        ways = {
            Ending.MEETING: Words(f"Runs {caught.en} into each other", f"Lässt {caught.de} einander begegnen"),
            Ending.JAIL: Words(f"Leads {caught.en} back to the jail", f"Führt {caught.de} zurück ins Gefängnis"),
            Ending.DEAD_END: Words(f"Leads {caught.en} into a dead end", f"Führt {caught.de} in eine Sackgasse"),
            Ending.STOP: Words(f"Leads {caught.en} into a stop", f"Führt {caught.de} in einen Stopp"),
        }
        return ways[stops[0].ending] if len(stops) == 1 else Words(f"Stops {caught.en}", f"Stoppt {caught.de}")
    route = max(routes, key=lambda route: abs(_distance(town, route.path[-1]) - _distance(town, route.path[0])))
    en, de = _figures([route.figure])
    was, now = _distance(town, route.path[0]), _distance(town, route.path[-1])
    cards = Words(f"{now} card{'s' * (now != 1)}", f"{now} Karte{'n' * (now != 1)}")
    if now < was:
        return Words(f"Brings {en} to within {cards.en} of the limit", f"Bringt {de} bis auf {cards.de} an die Grenze")
    if now > was:
        return Words(
            f"Turns {en} back, to {cards.en} from the limit", f"Lenkt {de} zurück, auf {cards.de} vor der Grenze"
        )
    return Words(
        f"Moves {en} on, still {cards.en} from the limit", f"Führt {de} weiter, nach wie vor {cards.de} vor der Grenze"
    )


def _differences(view: JailbreakView, move: Lay | Run, rival: Lay | Run | None) -> Iterator[Words]:
    after = town_after(view.town, move)
    other = town_after(view.town, rival) if rival else view.town
    if rival and not after.waiting and not other.waiting and after.stopped != other.stopped:
        now, instead = after.stopped, other.stopped
        yield Words(f"that makes {now} stopped instead of {instead}", f"das macht {now} Gestoppte statt {instead}")
    unseen = Counter(view.unseen)
    mine, theirs = (_dangers(town, unseen) for town in (after, other))
    gaps = {figure: abs(mine[figure] - theirs[figure]) for figure in mine if figure in theirs}
    if gaps and max(gaps.values()) > _CLEARLY_RISKIER * unseen.total():
        figure = max(gaps, key=lambda figure: gaps[figure])
        en, de = _figures([figure])
        count, instead = mine[figure], theirs[figure]
        yield Words(
            f"{count} of the unseen cards can then stop {en}, instead of {instead}",
            f"danach {'kann' if count == 1 else 'können'} {count} statt {instead} der ungesehenen Karten {de} stoppen",
        )
    if isinstance(move, Lay) and isinstance(rival, Lay) and rival.face not in ways_up(move.face):
        spent, kept = _card(move.face), _card(rival.face)
        if kept and kept != spent:
            yield Words(f"{kept.en} stays in the hand", f"{kept.de} bleibt auf der Hand")
        if spent and kept != spent:
            yield Words(f"{spent.en} is then gone", f"{spent.de} ist dann ausgespielt")
    for figure, spot in after.on_table.items():
        if rival and figure in mine and figure in theirs:
            now, instead = _distance(after, spot), _distance(other, other.on_table[figure])
            if now != instead:
                en, de = _figures([figure])
                yield Words(
                    f"{en} is then {now} from the limit instead of {instead}",
                    f"{de} braucht dann {now} statt {instead} Karte{'n' * (instead != 1)} bis zur Grenze",
                )


def _dangers(town: Town, unseen: Counter[str]) -> dict[int, int]:
    """For each figure that stands, how many of these cards could be laid so that it is stopped on any road."""
    return {
        figure: sum(
            count for card, count in unseen.items() if any(_stops(town, figure, face) for face in ways_up(card))
        )
        for figure in town.on_table
        if figure not in town.waiting
    }


def _stops(town: Town, figure: int, face: str) -> bool:
    laid = Town(town.width, town.length, (*town.cards, (town.on_table[figure].cell, face)), town.figures, town.extent)
    return all(route.ending not in (Ending.STANDS, Ending.ESCAPE) for route in laid.routes(figure))


def _distance(town: Town, spot: Spot) -> int:
    """The fewest cards in a straight line that take a figure beyond the limit."""
    left, top, right, bottom = town.reach
    return max(0, min(spot.x - left, right - spot.x, spot.y - top, bottom - spot.y) + 1)


def _card(face: str) -> Words | None:
    if any(road.stop for road in roads(face)):
        return Words("the stop card", "die Stoppkarte")
    if any(len(road.ends) == 1 for road in roads(face)):
        return Words("the dead end", "die Sackgasse")
    return Words("the junction", "die Kreuzung") if any(len(road.ends) > 2 for road in roads(face)) else None


def _figures(numbers: Sequence[int]) -> Words:
    *rest, last = [str(number) for number in numbers] or [""]
    if not rest:
        return Words(f"convict {last}", f"Ausbrecher {last}")
    return Words(f"convicts {', '.join(rest)} and {last}", f"die Ausbrecher {', '.join(rest)} und {last}")
