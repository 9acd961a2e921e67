"""The bots up to the normal one. All look one card ahead on the readable rules, so they start at once."""

from collections.abc import Sequence
from random import Random

from getaway.jailbreak.bots.attention import Attention
from getaway.jailbreak.rules.grid import Cell
from getaway.jailbreak.rules.moves import Lay, Run
from getaway.jailbreak.rules.town import Fate, Town
from getaway.jailbreak.rules.view import JailbreakView


class Normal:
    """Greedy: tries every legal move and keeps the best for its side by `estimate`."""

    def choose(self, view: JailbreakView, rng: Random) -> Lay | Run:
        return _best(view, view.legal_moves, rng)


class Easy:
    """A beginner: sees only a few of the lays, most of them in front of a figure, and so misses chances.

    It does look on for as long as all that it has seen would hand the other side a figure.
    """

    SEEN_AT_FIGURES = 3
    SEEN_ELSEWHERE = 1

    def choose(self, view: JailbreakView, rng: Random) -> Lay | Run:
        moves = view.legal_moves
        if view.town.waiting:
            return _best(view, moves, rng)
        faced = {spot.cell for spot in view.town.on_table.values()}
        lays = [move for move in rng.sample(moves, len(moves)) if isinstance(move, Lay)]
        seen = [lay for lay in lays if lay.cell in faced][: self.SEEN_AT_FIGURES]
        seen += [lay for lay in lays if lay.cell not in faced][: self.SEEN_ELSEWHERE]
        return _best_seen(view, seen, lays, rng)


class Distracted:
    """Judges as `Normal` does, but only the cards and figures that it notices. It looks on as `Easy` does."""

    def __init__(self, attention: Attention) -> None:
        self.attention = attention

    def choose(self, view: JailbreakView, rng: Random) -> Lay | Run:
        moves = view.legal_moves
        if view.town.waiting:
            return _best(view, moves, rng)
        lays = [move for move in rng.sample(moves, len(moves)) if isinstance(move, Lay)]
        return _best_seen(view, self.attention.lays(view, rng), lays, rng)


def estimate(town: Town) -> float:
    """The figures stopped, and for each on the table a chance that grows with its distance from freedom."""
    return town.stopped + sum(
        1 - 0.7 * 0.75 ** (_cards_to_free(town, spot.cell) - 1) for spot in town.on_table.values()
    )


def _cards_to_free(town: Town, cell: Cell) -> int:
    left, top, right, bottom = town.extent
    x, y = cell
    return min(town.width - max(x - left, right - x), town.length - max(y - top, bottom - y))


def _after(town: Town, move: Lay | Run) -> Town:
    """The town after a move and the runs that the convicts would then choose."""
    town = town.lay(move.face, move.cell)[0] if isinstance(move, Lay) else town.run(town.route_to(move.figure, move.to))
    while waiting := town.waiting:
        town = min((town.run(route) for figure in waiting for route in town.routes(figure)), key=estimate)
    return town


def _best(view: JailbreakView, moves: Sequence[Lay | Run], rng: Random) -> Lay | Run:
    sign = 1 if view.is_police else -1
    # Rounding keeps the order of a sum from deciding between equal moves.
    worths = [round(sign * estimate(_after(view.town, move)), 9) for move in moves]
    most = max(worths)
    return rng.choice([move for move, worth in zip(moves, worths, strict=True) if worth == most])


def _best_seen(view: JailbreakView, seen: Sequence[Lay], lays: Sequence[Lay], rng: Random) -> Lay | Run:
    """If all that was seen would hand the other side a figure, the first of all the lays that does not."""
    harmless = [lay for lay in seen if not gives_away(view, lay)]
    if harmless:
        return _best(view, harmless, rng)
    return next((lay for lay in lays if not gives_away(view, lay)), None) or _best(view, lays, rng)


def gives_away(view: JailbreakView, lay: Lay) -> bool:
    loss = Fate.ESCAPED if view.is_police else Fate.STOPPED
    return _after(view.town, lay).figures.count(loss) > view.town.figures.count(loss)
