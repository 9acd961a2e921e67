"""Follows a match from one seat, which cannot read the others' deals."""

from dataclasses import replace
from itertools import islice
from random import Random

from getaway.jailbreak.rules.moves import HIDDEN, Deal, Lay, parse_move
from getaway.jailbreak.rules.state import JailbreakState, take_card

STOCK = 0


def play_masked(state: JailbreakState, text: str, seat: int) -> JailbreakState:
    """The state after a move as `seat` reads it. The other hands and the stock are guesses, put right as cards show."""
    if HIDDEN in text:
        return state.play(state.draw(Random(0)))
    move = parse_move(text)
    if isinstance(move, Deal):
        state = _guessed_anew(state, seat, move.cards, STOCK)
    elif isinstance(move, Lay) and move.seat != seat:
        state = _guessed_anew(state, seat, (move.face,), move.seat)
    return state.play(move)


def _guessed_anew(state: JailbreakState, seat: int, faces: tuple[str, ...], holder: int) -> JailbreakState:
    """Shares out the cards that `seat` has not seen, so that these lie in the holder's hand, or in the stock."""
    piles = [state.stock, *state.hands]
    hidden = [holder, *(index for index in range(len(piles)) if index not in (holder, seat))]
    unseen = [card for index in hidden for card in piles[index]]
    shown = [take_card(face, unseen) for face in faces]
    cards = iter(shown + unseen)
    for index in hidden:
        piles[index] = tuple(islice(cards, len(piles[index])))
    return replace(state, stock=piles[STOCK], hands=tuple(piles[1:]))
