"""One sentence, in English and German, on what sets a move apart from its rival. All of it is read off the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from getaway.core.protocol.coaching import Decision
from getaway.jailbreak.rules.cards import roads, ways_up
from getaway.jailbreak.rules.grid import Spot, neighbours
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.town import Ending, Route, Town
from getaway.jailbreak.rules.view import JailbreakView

_CLEARLY_RISKIER = 0.1


class Words(NamedTuple):
    en: str
    de: str


_UP, _DOWN = Words("up", "nach oben"), Words("down", "nach unten")
_LEFT, _RIGHT = Words("to the left", "nach links"), Words("to the right", "nach rechts")
_HEADINGS = {1: _DOWN, 2: _LEFT, 3: _LEFT, 4: _UP, 5: _RIGHT, 6: _RIGHT}
"""By the end at which a figure will enter its next card."""


def reason(
    view: JailbreakView, decision: Decision[Lay | Run], rival: Decision[Lay | Run] | None, better: bool
) -> dict[str, str]:
    """What the move does, and the weightiest way in which it then differs."""
    move = decision[0]
    differences = _differences(view, move, rival[0] if rival else None)
    clauses = [_deed(view.town, move), *islice((words for words, good in differences if good is better), 1)]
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
    cards = _cards(now)
    if now < was:
        return Words(f"Brings {en} to within {cards.en} of the limit", f"Bringt {de} bis auf {cards.de} an die Grenze")
    if now > was:
        return Words(
            f"Turns {en} back, to {cards.en} from the limit", f"Lenkt {de} zurück, auf {cards.de} vor der Grenze"
        )
    way = _HEADINGS[route.path[-1].end]
    return Words(
        f"Moves {en} {way.en}, still {cards.en} from the limit",
        f"Führt {de} {way.de}, weiter {cards.de} vor der Grenze",
    )


def _differences(view: JailbreakView, move: Lay | Run, rival: Lay | Run | None) -> Iterator[tuple[Words, bool]]:
    """How two moves differ, weightiest first, each with whether it speaks for the move."""
    after, other = town_after(view.town, move), town_after(view.town, rival) if rival else view.town
    police = view.is_police
    if rival and not after.waiting and not other.waiting and (now := after.stopped) != (then := other.stopped):
        en, de = f"that makes {now} stopped instead of {then}", f"damit steht es bei {now} statt {then} Gestoppten"
        yield Words(en, de), (now > then) is police
    standing = [figure for figure in _standing(after) if figure in _standing(other)]
    hand, rival_hand = _hand_after(view, move), _hand_after(view, rival)
    for figure in standing:
        if _deciding(after, figure, hand, police) and not _deciding(other, figure, rival_hand, police):
            en, de = _figures([figure])
            verb = Words("stop", "stoppen") if police else Words("free", "befreien")
            yield Words(f"a card in the hand can then {verb.en} {en}", f"eine Handkarte kann {de} dann {verb.de}"), True
    unseen = Counter(view.unseen)
    threats = [
        (figure, _deciding(after, figure, unseen, not police), _deciding(other, figure, unseen, not police))
        for figure in standing
    ]
    for figure, now, then in sorted(threats, key=lambda threat: -abs(threat[1] - threat[2])):
        if abs(now - then) > _CLEARLY_RISKIER * unseen.total():
            en, de = _figures([figure])
            verb = Words("free", "befreien") if police else Words("stop", "stoppen")
            en = f"{now} of the unseen cards can then {verb.en} {en}, instead of {then}"
            de = f"danach {'kann' if now == 1 else 'können'} {now} statt {then} der ungesehenen Karten {de} {verb.de}"
            yield Words(en, de), now < then
    if isinstance(move, Lay) and isinstance(rival, Lay) and (spent := _card(move.face)) != (kept := _card(rival.face)):
        if kept and _stops_anyone(rival.face) is police:
            yield Words(f"{kept.en} stays in the hand", f"{kept.de} bleibt auf der Hand"), True
        if spent:
            useful = _stops_anyone(move.face) is police
            yield Words(f"{spent.en} is then out of the hand", f"{spent.de} ist dann ausgespielt"), not useful
    for figure in standing:
        now, then = _distance(after, after.on_table[figure]), _distance(other, other.on_table[figure])
        if now != then and after.figures[figure - 1] == view.town.figures[figure - 1]:
            en, de = _figures([figure])
            en = f"{en} is then {_cards(now).en} from the limit instead of {then}"
            yield Words(en, f"{de} braucht dann {_cards(now).de} bis zur Grenze statt {then}"), (now > then) is police


def _standing(town: Town) -> list[int]:
    return [figure for figure in town.on_table if figure not in town.waiting]


def _hand_after(view: JailbreakView, move: Lay | Run | None) -> Counter[str]:
    return Counter(view.hand) - Counter(ways_up(move.face) if isinstance(move, Lay) else ())


def _deciding(town: Town, figure: int, cards: Counter[str], for_police: bool) -> int:
    """How many of these cards, laid before a figure, would stop it on every road, or else free it on some."""

    def decides(face: str) -> bool:
        cell = town.on_table[figure].cell
        laid = replace(town, cards=(*town.cards, (cell, face)), extent=town.extent.including(cell))
        endings = {route.ending for route in laid.routes(figure)}
        return endings.isdisjoint((Ending.STANDS, Ending.ESCAPE)) if for_police else Ending.ESCAPE in endings

    return sum(count for card, count in cards.items() if any(map(decides, ways_up(card))))


def _stops_anyone(face: str) -> bool:
    return any(road.stop or len(road.ends) == 1 for road in roads(face))


def _cards(count: int) -> Words:
    return Words(f"{count} card{'s' * (count != 1)}", f"{count} Karte{'n' * (count != 1)}")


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
