"""What the balance lab counts in a finished match. `measures.toml` has the words for it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from getaway.jailbreak.bots.simple import estimate
from getaway.jailbreak.rules.cards import ways_up
from getaway.jailbreak.rules.grid import DOORS
from getaway.jailbreak.rules.moves import Deal, JailbreakMove, Lay, Run
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Ending, Route

Readings = dict[str, tuple[int, int]]
Steps = list[tuple[JailbreakState, JailbreakMove]]

TEXTS = Path(__file__).with_suffix(".toml")
_WHOLE = 10**6
"""Fractions are counted in millionths, so that they add up exactly in any order."""


def measure(states: Sequence[JailbreakState], moves: Sequence[JailbreakMove]) -> dict[str, Readings]:
    last = states[-1]
    steps = list(zip(states, moves, strict=False))
    rounds, figures = len(last.stopped), len(last.stopped) * len(DOORS)
    fates: Counter[Ending] = Counter()
    for route in _routes(steps):
        if route.ending is not Ending.STANDS:
            fates[route.ending] += 2 if route.met else 1
    stops = (Ending.STOP, Ending.DEAD_END, Ending.MEETING, Ending.JAIL)
    return {
        "stopped": {"": (sum(last.stopped), rounds)},
        "spread": {str(count): (last.stopped.count(count), rounds) for count in range(len(DOORS) + 1)},
        "stopped_by": {ending.value: (fates[ending], sum(last.stopped)) for ending in stops},
        "left": {"": (figures - fates.total(), figures)},
        "ties": {"": (last.winners not in last.teams, 1)},
        "wins": {f"seat {'+'.join(map(str, team))}": (last.winners == team, 1) for team in last.teams},
        "laid": {"": (sum(isinstance(move, Lay) for _, move in steps), rounds)},
        "police_card": _card_worths(steps, last, police=True),
        "convict_card": _card_worths(steps, last, police=False),
    }


def spellings(game_set: JailbreakSet) -> dict[str, str]:
    """The items that this set spells in its own way."""
    return {min(ways_up(card)): card for card, _ in game_set.cards}


def picture(face: str) -> str:
    """A card as an SVG file."""
    from getaway.jailbreak.presentation.drawing.card import card
    from getaway.jailbreak.presentation.drawing.layout import HEIGHT, WIDTH

    box = f"{-WIDTH / 2} {-HEIGHT / 2} {WIDTH} {HEIGHT}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="sans-serif">{card(face)}</svg>'


def _routes(steps: Steps) -> Iterator[Route]:
    for state, move in steps:
        if isinstance(move, Lay):
            yield from state.town.lay(move.face, move.cell)[1]
        elif isinstance(move, Run):
            yield state.town.route_to(move.figure, move.to)


def _card_worths(steps: Steps, last: JailbreakState, *, police: bool) -> Readings:
    """The slope of a round's result on the copies of each card that a side was dealt.

    Both are taken less what could be expected before the deal. The copies' expectation is exact, which makes the slope
    the card's effect; that of the result is a guess, and only lessens the noise.
    """
    covariances, variances = (dict.fromkeys(last.set.deck, 0.0) for _ in range(2))
    for state, move in steps:
        if not isinstance(move, Deal) or (move.to in state.seating.police) != police:
            continue
        dealt, stock = len(move.cards), len(state.stock)
        surprise = (last.stopped[len(state.earlier)] - estimate(state.town)) * (1 if police else -1)
        for card, copies in Counter(state.stock).items():
            part = copies / stock
            covariances[card] += (move.cards.count(card) - dealt * part) * surprise
            variances[card] += dealt * part * (1 - part) * (stock - dealt) / max(stock - 1, 1)
    # One spelling for each card, so that two sets can be compared.
    return {
        min(ways_up(card)): (round(covariances[card] * _WHOLE), round(variances[card] * _WHOLE)) for card in variances
    }
