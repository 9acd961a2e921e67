"""What an opponent's lays this round tell: whether they are careful or hasty, and which cards they still hold.

It is Bayes' rule. A hand is as likely as it makes those lays, for each style of play.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from getaway.jailbreak.bots.hands import ANY, Hands
from getaway.jailbreak.bots.kernel.layout import POSITION, Array, blank
from getaway.jailbreak.bots.kernel.network import WORKSPACE
from getaway.jailbreak.bots.kernel.policy import weigh_moves
from getaway.jailbreak.bots.kernel.translate import card_numbers, cell_number, move_number, position, role_number
from getaway.jailbreak.bots.retracing import earlier_towns
from getaway.jailbreak.rules.moves import Lay
from getaway.jailbreak.rules.seating import full_deal
from getaway.jailbreak.rules.town import Town
from getaway.jailbreak.rules.view import JailbreakView

# The styles: careful, greedy and sloppy. The last two are both hasty, and go by the heuristic.
HASTY = np.array([False, True, True])
SPREAD = np.array([0.05, 0.001, 0.1])
"""A lay that is worse by this many figures is e times less likely."""
SLIPS = np.array([0.03, 0.01, 0.15])
"""The share of lays that might be any."""
PASSES = 8
"""How often the unseen cards are shuffled and cut into hands."""
FEWEST_HANDS = 20
WORK_A_CALL = 150
"""Python's part in weighing a hand."""
LEAST_BUDGET = 2 * WORK_A_CALL * FEWEST_HANDS


class Reading(NamedTuple):
    haste: float
    """The chance that the opponent is hasty."""
    if_careful: Hands = ANY
    if_hasty: Hands = ANY


def read_opponent(net: Array, view: JailbreakView, haste: float, budget: int, rng: Random) -> Reading:
    """Read the opponent who lays next. `haste` is the chance before any lay is seen."""
    laid, deal = len(view.town.cards), full_deal(view.seating.players, view.set.hand)
    seat = view.seating.seat_at(laid + (laid % 2 == view.is_police))
    turns = [turn for turn in reversed(range(laid)) if view.seating.seat_at(turn) == seat]
    if not turns or budget < LEAST_BUDGET or not (towns := earlier_towns(view)):
        return Reading(haste)
    held = view.hand_sizes[seat - 1]
    recent = [turn for turn in turns if held and turn // deal == laid // deal]
    workspace, styles = blank(WORKSPACE)[0], np.array([1 - haste, haste / 2, haste / 2])

    def seen(turn: int, hidden: int) -> _SeenLay:
        since = [other for other in turns if other >= turn and other // deal == turn // deal]
        known = tuple(view.town.cards[other][1] for other in since)
        return _SeenLay(net, workspace, view, towns[turn], known, hidden, budget)

    for turn in turns[len(recent) :]:  # These hands have been laid out in full.
        if workspace["work"] < budget / 3:
            styles *= seen(turn, 0).chances(())
            styles /= styles.sum()  # A long round's product would vanish.
    lays, hands = [seen(turn, held) for turn in recent[:2]], []
    fits: dict[tuple[int, ...], Array] = {}
    for hand in _hands(view, held, rng) if lays else ():
        if hand not in fits:
            fits[hand] = np.prod([lay.chances(hand) for lay in lays], axis=0)
        if workspace["work"] > budget:
            break
        hands.append(hand)
    if len(hands) < FEWEST_HANDS:
        return Reading(styles[HASTY].sum() / styles.sum())
    hands.sort()
    likelihoods = np.array([fits[hand] for hand in hands])
    weights = styles * likelihoods
    role, cards = role_number(view, seat), np.array(hands, np.uint8)
    careful, hasty = Hands(role, cards, likelihoods[:, 0]), Hands(role, cards, weights[:, HASTY].sum(axis=1))
    return Reading(hasty.weights.sum() / weights.sum(), careful, hasty)


def _hands(view: JailbreakView, size: int, rng: Random) -> Iterator[tuple[int, ...]]:
    """Hands in which all unseen cards come about equally often."""
    pool = card_numbers(view.set, view.unseen)
    for _ in range(PASSES):
        rng.shuffle(pool)
        for first in range(0, len(pool) - size + 1, size):
            yield tuple(sorted(pool[first : first + size], reverse=True))


class _SeenLay:
    """The lay that was made in an earlier town, by a seat that held the `known` cards and `hidden` others."""

    def __init__(
        self,
        net: Array,
        workspace: Array,
        view: JailbreakView,
        town: Town,
        known: tuple[str, ...],
        hidden: int,
        budget: int,
    ) -> None:
        self._net, self._workspace, self._budget = net[0], workspace, budget
        (cell, face), seat = view.town.cards[len(town.cards)], view.seating.seat_at(len(town.cards))
        sizes = tuple(len(known) * (other == seat) for other in range(1, view.seating.players + 1))
        self._worlds = blank(POSITION, 2)
        self._worlds[0] = position(replace(view, seat=seat, town=town, hand=known, hand_sizes=sizes))
        pos, self._role = self._worlds[0], role_number(view, seat)
        self._others = pos["deck"][: pos["deck_size"]].tolist()
        pos["hand_sizes"][self._role] += hidden
        pos["deck_size"] -= hidden
        self._deck = pos["deck"][: pos["deck_size"]]
        self._hand = pos["hands"][self._role, : len(known) + hidden]
        self._known, (self._card,) = card_numbers(view.set, known), card_numbers(view.set, (face,))
        # The first of like lays stands for them all. So the chosen cell goes first, and the card may be turned.
        cells = pos["open_cells"][: pos["open_count"]]
        cells[:] = sorted(cells, key=lambda other: other != cell_number(cell))
        self._made = move_number(view.set, Lay(seat, face, cell))
        self._made_upright = move_number(view.set, Lay(seat, view.set.cards[self._card][0], cell))
        self._sign = 1 if seat in view.seating.police else -1

    def chances(self, hand: tuple[int, ...]) -> Array:
        """For each style, how likely the lay was with these hidden cards. All alike, if the work runs out."""
        others = self._others.copy()
        for card in hand:
            others.remove(card)
        self._hand[:], self._deck[:] = [*self._known, *hand], others
        chances = np.ones(len(HASTY))
        for hasty in (False, True):
            regrets, made = self._regrets(hasty)
            if made is None:
                return np.ones(len(HASTY))
            for style in np.flatnonzero(hasty == HASTY):
                likings = np.exp(-regrets / SPREAD[style])
                chances[style] = (1 - SLIPS[style]) * likings[made] / likings.sum() + SLIPS[style] / len(regrets)
        # A hand with two such cards is drawn twice as often from the rest, but had only one such lay.
        return chances / [*self._known, *hand].count(self._card)

    def _regrets(self, hasty: bool) -> tuple[Array, int | None]:
        """What each lay loses against the best, and the place of the one that was made."""
        workspace = self._workspace
        workspace["hasty"] = hasty
        count = weigh_moves(self._net, workspace, self._worlds, self._role, 0, max(1, self._budget - workspace["work"]))
        workspace["work"] += WORK_A_CALL
        moves, values = workspace["moves"][:count].tolist(), self._sign * workspace["values"][:count]
        if workspace["work"] > self._budget:
            return values, None
        return values.max() - values, moves.index(self._made if self._made in moves else self._made_upright)
