"""A Jailbreak position, and the course of a match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from getaway.core.errors import GetawayError, shorten
from getaway.core.notation import check_seat, check_turn, illegal
from getaway.core.protocol import Json, Move
from getaway.jailbreak.rules.cards import turned
from getaway.jailbreak.rules.grid import DOORS, Spot
from getaway.jailbreak.rules.moves import Deal, JailbreakMove, Lay, Run, parse_move
from getaway.jailbreak.rules.seating import USUAL_ROUNDS, Seating, scores
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.town import Town
from getaway.jailbreak.rules.view import JailbreakView


@dataclass(frozen=True, slots=True, repr=False)
class JailbreakState:
    set: JailbreakSet
    rounds: int
    town: Town
    hands: tuple[tuple[str, ...], ...]
    stock: tuple[str, ...]
    """The undealt cards. They have no order: each deal draws from them anew."""
    deals_due: tuple[tuple[int, int], ...]
    """The seats that are about to get cards, each with their number."""
    earlier: tuple[int, ...] = ()
    """Figures stopped in each round before this one."""
    over: bool = False

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def seating(self) -> Seating:
        return Seating(self.players, len(self.earlier) + 1)

    @property
    def stopped(self) -> tuple[int, ...]:
        return (*self.earlier, self.town.stopped)

    @property
    def scores(self) -> tuple[int, ...]:
        return scores(self.players, self.stopped)

    @property
    def highest_scores(self) -> tuple[int, ...]:
        if self.over:
            return self.scores
        coming = [len(DOORS)] * (self.rounds - len(self.stopped))
        return scores(self.players, (*self.earlier, self.town.stopped + len(self.town.on_table), *coming))

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return tuple(sorted(Seating(self.players, n).police for n in range(1, USUAL_ROUNDS[self.players] + 1)))

    @property
    def winners(self) -> tuple[int, ...]:
        final = self.scores if self.over else ()
        return tuple(seat for seat, score in enumerate(final, 1) if score == max(final))

    @property
    def shared_decision(self) -> bool:
        return False

    @property
    def to_move(self) -> tuple[int, ...]:
        if self.over or self.deals_due:
            return ()
        laid = len(self.town.cards)
        return (self.seating.runner_after(laid) if self.town.waiting else self.seating.seat_at(laid),)

    @property
    def legal_moves(self) -> list[Lay | Run]:
        return self.view(self.to_move[0] if self.to_move else None).legal_moves

    def draw(self, rng: Random) -> Deal:
        if not self.deals_due:
            raise illegal("not_chance", "no deal is due")
        seat, count = self.deals_due[0]
        return Deal(seat, tuple(rng.sample(self.stock, count)))

    def play(self, move: Move | str) -> Self:
        move = parse_move(move)
        self._check(move)
        return self.play_unchecked(move)

    def play_unchecked(self, move: Move) -> Self:
        return self._after(move)._settle()

    def is_forced(self, move: Move) -> bool:
        return isinstance(move, Run) and self.town.runs_end_alike()

    def closed_round(self, move: Move) -> Self | None:
        return self._after(move) if self.play(move).earlier != self.earlier else None

    def _check(self, move: JailbreakMove) -> None:
        """Raises IllegalMove with the first rule that the move breaks."""
        check_turn(self, move, "deal")
        match move:
            case Deal():
                seat, count = self.deals_due[0]
                if (move.to, len(move.cards)) != (seat, count):
                    raise illegal("wrong_deal", f"seat {seat} is to be dealt {count} now", seat=seat, count=count)
                stock = list(self.stock)
                for face in move.cards:
                    if _spelling(face, stock) not in stock:
                        raise illegal("not_in_stock", f"no card {face} is left in the deck", card=face)
                    take_card(face, stock)
            case Lay():
                if self.town.waiting:
                    raise illegal("must_run", "the waiting figures must run first", figures=list(self.town.waiting))
                hand = self.hands[move.seat - 1]
                if _spelling(move.face, hand) not in hand:
                    raise illegal("not_in_hand", f"seat {move.seat} does not hold the card {move.face}", card=move.face)
                self.town.check_cell(move.cell)
            case Run():
                if not self.town.waiting:
                    raise illegal("must_lay", "no figure is waiting, so a card must be laid")
                self.town.route_to(move.figure, move.to)

    def _after(self, move: Move) -> Self:
        """The table right after a legal move, before any new deal or round."""
        town, hands, stock, due = self.town, self.hands, self.stock, self.deals_due
        match move:
            case Lay():
                hand = list(hands[move.seat - 1])
                take_card(move.face, hand)
                town, hands = town.lay(move.face, move.cell)[0], self._with_hand(move.seat, tuple(hand))
            case Deal():
                left = list(stock)
                hand = sorted([take_card(face, left) for face in move.cards])
                hands, stock, due = self._with_hand(move.to, tuple(hand)), tuple(left), due[1:]
            case Run():
                town = town.run(town.route_to(move.figure, move.to))
        return type(self)(self.set, self.rounds, town, hands, stock, due, self.earlier)

    def _with_hand(self, seat: int, hand: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
        return (*self.hands[: seat - 1], hand, *self.hands[seat:])

    def _settle(self) -> Self:
        """Go on to the next deal, the next round or the end, if it is time."""
        if Spot in map(type, self.town.figures):
            if any(self.hands) or self.deals_due or self.town.waiting:
                return self
            if self.stock:
                due = self.seating.deal(len(self.stock), self.set.hand)
                return type(self)(self.set, self.rounds, self.town, self.hands, self.stock, due, self.earlier)
        if len(self.stopped) == self.rounds:
            return replace(self, over=True)
        return self.new_round(self.set, self.players, self.rounds, self.stopped)

    @classmethod
    def new_round(cls, game_set: JailbreakSet, players: int, rounds: int, earlier: tuple[int, ...]) -> Self:
        deals = Seating(players, len(earlier) + 1).deal(len(game_set.deck), game_set.hand)
        return cls(game_set, rounds, Town.empty(game_set), ((),) * players, game_set.deck, deals, earlier)

    def view(self, seat: int | None) -> JailbreakView:
        if seat is not None:
            check_seat(self, seat)
        return JailbreakView(
            seat=seat,
            set=self.set,
            seating=self.seating,
            rounds=self.rounds,
            town=self.town,
            hand=() if seat is None else self.hands[seat - 1],
            hand_sizes=tuple(map(len, self.hands)),
            stopped=self.stopped,
            to_move=self.to_move,
            over=self.over,
        )

    def summary(self) -> Json:
        return {
            "over": self.over,
            "to_move": list(self.to_move),
            "legal": [str(move) for move in self.legal_moves],
            "stopped": list(self.stopped),
            "figures": [str(figure) for figure in self.town.figures],
            "winners": list(self.winners),
        }

    def __str__(self) -> str:
        return str(self.view(None))

    def _repr_svg_(self) -> str:
        return self.view(None)._repr_svg_()

    def __repr__(self) -> str:
        return f"<Jailbreak round {self.seating.round}, {len(self.town.cards)} cards laid, stopped {self.stopped}>"


def _spelling(face: str, cards: Sequence[str]) -> str:
    """How these cards would spell the one that shows this face: as it is, or turned."""
    return face if face in cards else turned(face)


def take_card(face: str, cards: list[str]) -> str:
    """Remove the card that shows this face either way up, and return it."""
    card = _spelling(face, cards)
    cards.remove(card)
    return card


def start(game_set: JailbreakSet, players: int, rounds: int | None = None) -> JailbreakState:
    usual = USUAL_ROUNDS[players]
    if rounds is not None and (type(rounds) is not int or rounds < 1 or rounds % usual):
        raise GetawayError(f"a match for {players} has a positive multiple of {usual} rounds, not {shorten(rounds)}")
    return JailbreakState.new_round(game_set, players, rounds or usual, ())
