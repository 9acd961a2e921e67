"""Jailbreak as numbers, for the research environments. Changing a number here makes a new version of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

from getaway.core.protocol.research import Log
from getaway.jailbreak.rules.cards import ENDS, road_at, ways_up
from getaway.jailbreak.rules.grid import DOORS, Cell, Spot
from getaway.jailbreak.rules.moves import Deal, JailbreakMove, Lay, Run
from getaway.jailbreak.rules.seating import USUAL_ROUNDS, Seating, largest_hand
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Extent, Fate, Town

_PAIRS = list(combinations(ENDS, 2))
_CARD_CHANNELS = 1 + len(_PAIRS) + len(ENDS)
FIGURES = _CARD_CHANNELS
IS_JAIL, IS_FORBIDDEN, CHANNELS = range(FIGURES + len(ENDS), FIGURES + len(ENDS) + 3)
_STOPPED = Fate.STOPPED


_Cards = tuple[tuple[Cell, str], ...]
_Survey = tuple[bytearray, int, bytearray]
"""The channels of a town's cards, their cells, and the copies of each card that are not laid.

The cells are those of a strip of the grid's rows with the jail in its middle. A set of cells is an integer, with one
byte a cell.
"""


class Encoding:
    def __init__(self, game_set: JailbreakSet, players: int) -> None:
        self._set, self._rounds = game_set, USUAL_ROUNDS[players]
        self._cards = [card for card, _ in game_set.cards]
        self._counts = bytes(count for _, count in game_set.cards)
        self._faces = [face for card in self._cards for face in ways_up(card)]
        self._card_of = {face: number for number, card in enumerate(self._cards) for face in ways_up(card)}
        # The grid starts one cell left of and above the town, and has room for the cells that figures escape to.
        self._columns, self._rows = game_set.width + 2, game_set.length + 2
        self._cells = self._columns * self._rows
        planes = {face: slice(n * self._cells, (n + 1) * self._cells) for n, face in enumerate(self._faces)}
        self._planes = {card: [planes[face] for face in ways_up(card)] for card in self._cards}
        self._channels = {face: bytearray(_channels_of(face)) for face in self._faces}
        self._window = cache(self._find_window)
        strip = bytearray(2 * self._cells * CHANNELS)
        strip[self._cells * CHANNELS + IS_JAIL] = 1
        self._bare = strip, 1 << 8 * self._cells, bytearray(self._counts)
        self._latest: tuple[_Cards, _Survey] = (), self._bare
        self._runs = len(self._faces) * self._cells
        self.actions = self._runs + len(DOORS) * len(ENDS) * self._cells
        self.chance_outcomes = len(self._cards)
        self.highest_score = len(DOORS)
        self.most_draws = self._rounds * len(game_set.deck)
        self.longest_game = self.most_draws * (1 + len(DOORS))
        self.pieces = {
            "town": ((self._rows, self._columns, CHANNELS), len(DOORS)),
            "seat": ((players,), 1),
            "police": ((players,), 1),
            "to_move": ((players,), 1),
            "round": ((self._rounds,), 1),
            "stopped": ((self._rounds,), len(DOORS)),
            "hand_sizes": ((players,), largest_hand(game_set.hand)),
            "hand": ((len(self._cards),), largest_hand(game_set.hand)),
            "unseen": ((len(self._cards),), max(self._counts)),
        }

    def _find_window(self, extent: Extent) -> tuple[int, bytearray, int]:
        """Where in the strip the grid starts, its forbidden cells, and the set of the others."""
        town = replace(Town.empty(self._set), extent=extent)
        left, top = extent.left - 1, extent.top - 1
        forbidden = [town.forbidden((left + x, top + y)) for y in range(self._rows) for x in range(self._columns)]
        allowed = int.from_bytes(bytes(not cell for cell in forbidden), "little")
        return self._cells + top * self._columns + left, bytearray(forbidden), allowed

    def _survey(self, cards: _Cards) -> _Survey:
        """The survey of a town's cards. It goes on from the last one made if it can, as it can within a game."""
        known, survey = self._latest
        if known is cards:
            return survey
        if cards[: len(known)] != known:
            known, survey = (), self._bare
        channels, taken, unseen = survey[0][:], survey[1], survey[2][:]
        for (x, y), face in cards[len(known) :]:
            cell = self._cells + y * self._columns + x
            channels[cell * CHANNELS : cell * CHANNELS + _CARD_CHANNELS] = self._channels[face]
            taken |= 1 << 8 * cell
            unseen[self._card_of[face]] -= 1
        self._latest = cards, (survey := (channels, taken, unseen))
        return survey

    def observe(self, state: JailbreakState, seat: int, mover: int) -> bytearray:
        """What a seat sees. Of the hands only its own is read, and the stock not at all."""
        town, columns, cells = state.town, self._columns, self._cells
        (channels, _, unseen), (first, forbidden, _) = self._survey(town.cards), self._window(town.extent)
        seen = channels[first * CHANNELS : (first + cells) * CHANNELS]
        seen[IS_FORBIDDEN::CHANNELS] = forbidden
        stopped, doors = 0, (cells - first) * CHANNELS + FIGURES - 1
        for figure, spot in enumerate(town.figures, 1):
            if type(spot) is Spot:
                seen[doors + (spot.y * columns + spot.x) * CHANNELS + spot.end] = figure
            elif spot is _STOPPED:
                stopped += 1
        hand, unseen = bytearray(len(unseen)), unseen[:]
        for card in state.hands[seat - 1]:
            number = self._card_of[card]
            hand[number] += 1
            unseen[number] -= 1
        standing = _standing(seat, mover, state.earlier, stopped, len(state.hands))
        return seen + (standing + bytes(map(len, state.hands)) + hand + unseen)

    def turn(self, state: JailbreakState) -> tuple[int, bytearray]:
        town, size, mask = state.town, self._cells, bytearray(self.actions)
        if state.over or state.deals_due:
            return 0, mask
        first, _, allowed = self._window(town.extent)
        if waiting := town.waiting:
            for figure in waiting:
                for route in town.routes(figure):
                    x, y, end = route.path[-1]
                    plane = (figure - 1) * len(ENDS) + end - 1
                    mask[self._runs + plane * size + size - first + y * self._columns + x] = 1
            return state.seating.runner_after(len(town.cards)), mask
        seat, row = _seat_at(len(state.hands), len(state.earlier), len(town.cards)), 8 * self._columns
        taken = self._survey(town.cards)[1] >> 8 * first
        near = taken | taken << 8 | taken >> 8 | taken << row | taken >> row
        free = bytearray((near & allowed ^ taken).to_bytes(size, "little"))
        for card in state.hands[seat - 1]:
            for plane_of_face in self._planes[card]:
                mask[plane_of_face] = free
        return seat, mask

    def move(self, state: JailbreakState, seat: int, action: int) -> Lay | Run:
        plane, index = divmod(action, self._cells)
        row, column = divmod(index, self._columns)
        left, top, _, _ = state.town.extent
        if action < self._runs:
            return Lay(seat, self._faces[plane], (left - 1 + column, top - 1 + row))
        figure, end = divmod(plane - len(self._faces), len(ENDS))
        return Run(seat, figure + 1, Spot(left - 1 + column, top - 1 + row, end + 1))

    def draw(self, state: JailbreakState, rng: Random) -> Deal:
        (seat, count), left = state.deals_due[0], list(state.stock)
        return Deal(seat, tuple([left.pop(int(rng.random() * len(left))) for _ in range(count)]))

    def chance(self, state: JailbreakState, picks: Sequence[int]) -> list[tuple[int, float]]:
        left = [state.stock.count(card) - picks.count(number) for number, card in enumerate(self._cards)]
        return [(number, count / (len(state.stock) - len(picks))) for number, count in enumerate(left) if count]

    def chance_move(self, state: JailbreakState, picks: Sequence[int]) -> Deal | None:
        seat, count = state.deals_due[0]
        return Deal(seat, tuple(self._cards[pick] for pick in picks)) if len(picks) == count else None

    def chance_picks(self, deal: Deal) -> list[int]:
        return [self._card_of[card] for card in deal.cards]

    def chance_text(self, outcome: int) -> str:
        return f"deal {self._cards[outcome]}"

    def round_of(self, state: JailbreakState) -> int:
        return len(state.earlier)

    def resample(
        self, state: JailbreakState, log: Log[JailbreakMove], seat: int, rng: Random
    ) -> tuple[JailbreakState, Log[JailbreakMove]]:
        """A match that looks the same to the seat: every card that it has not seen is dealt anew."""
        moves, hands = list(log), list(state.hands)
        for number in range(len(state.earlier) + 1):
            unseen, shown = self._seen_in_round(log, number, seat)
            stock = list(unseen.elements())
            rng.shuffle(stock)
            for index, (deal, cards) in shown.items():
                held = [stock.pop() for _ in range(len(deal.cards) - len(cards))]
                moves[index] = number, Deal(deal.to, tuple(rng.sample(cards + held, len(deal.cards))))
                if number == len(state.earlier):
                    hands[deal.to - 1] = tuple(sorted(held))
        return replace(state, hands=tuple(hands), stock=tuple(sorted(stock, key=self._card_of.__getitem__))), (*moves,)

    def _seen_in_round(
        self, log: Log[JailbreakMove], number: int, seat: int
    ) -> tuple[Counter[str], dict[int, tuple[Deal, list[str]]]]:
        """The cards that the seat has not seen, and by its place in the log each other deal with what it showed."""
        unseen = Counter(dict(self._set.cards))
        latest: dict[int, list[str]] = {}
        shown: dict[int, tuple[Deal, list[str]]] = {}
        for index, (own_round, move) in enumerate(log):
            if own_round != number:
                continue
            if isinstance(move, Deal) and move.to == seat:
                unseen.subtract(move.cards)
            elif isinstance(move, Deal):
                latest[move.to] = []
                shown[index] = move, latest[move.to]
            elif isinstance(move, Lay) and move.seat != seat:
                card = self._cards[self._card_of[move.face]]
                latest[move.seat].append(card)
                unseen[card] -= 1
        return unseen, shown


def _channels_of(face: str) -> bytes:
    joins = [other in road_at(face, end).ends for end, other in _PAIRS]
    return bytes([True, *joins, *(road_at(face, end).stop for end in ENDS)])


@cache
def _seat_at(players: int, earlier: int, laid: int) -> int:
    return Seating(players, earlier + 1).seat_at(laid)


@cache
def _standing(seat: int, mover: int, earlier: tuple[int, ...], now: int, players: int) -> bytes:
    """The pieces from `seat` to `stopped`."""
    stopped = (*earlier, now)
    rounds, groups = USUAL_ROUNDS[players], ((seat,), Seating(players, len(stopped)).police, (mover,))
    flags = [other in group for group in groups for other in range(1, players + 1)]
    flags += [number == len(stopped) for number in range(1, rounds + 1)]
    return bytes(flags) + bytes(stopped).ljust(rounds, b"\0")
