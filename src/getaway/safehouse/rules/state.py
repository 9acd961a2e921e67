"""A Safehouse position, and the course of a turn."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from random import Random
from typing import Self

from getaway.core.errors import GetawayError
from getaway.core.notation import LegalMoves, check_seat, check_turn, illegal
from getaway.core.picture import Drawable
from getaway.core.protocol import Json, Move
from getaway.safehouse.rules.dice import (
    ALL_DICE,
    COLOUR_NAMES,
    FACES,
    PURSUER,
    WHITE,
    Die,
    first_missing,
    selections,
    sort_colours,
    sort_dice,
    sums,
    without,
)
from getaway.safehouse.rules.moves import (
    Continue,
    Done,
    Ignore,
    Keep,
    Recall,
    Reroll,
    Roll,
    SafehouseMove,
    Throw,
    Write,
    parse_move,
)
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.sets import SafehouseSet


class Phase(StrEnum):
    THROW = "throw"
    ROLL = "roll"
    HELP = "help"
    WRITE = "write"
    RECALL = "recall"
    WON = "won"
    LOST = "lost"


_MOVES: dict[Phase, tuple[type, ...]] = {
    Phase.THROW: (Throw,),
    Phase.ROLL: (Roll,),
    Phase.HELP: (Keep, Ignore, Reroll),
    Phase.WRITE: (Write, Done),
    Phase.RECALL: (Continue, Recall),
}
_EXPECTED = {
    Phase.THROW: "the roller must throw",
    Phase.HELP: "the roller must keep, ignore or reroll",
    Phase.WRITE: "the players write, and each ends with done",
    Phase.RECALL: "the roller must continue or recall",
}


@dataclass(frozen=True, slots=True, repr=False)
class SafehouseState:
    set: SafehouseSet
    team: tuple[Player, ...]
    pursuer: int
    ignores: int
    rerolls: int
    phase: Phase = Phase.THROW
    turn: int = 1
    pool: str = ALL_DICE
    """The dice that are neither in the lid nor part of this turn's throw."""
    rolling: str = ""
    """The dice in the air."""
    dice: tuple[Die, ...] = ()
    """What this turn's dice show."""

    @property
    def players(self) -> int:
        return len(self.team)

    @property
    def roller(self) -> int:
        return (self.turn - 1) % self.players + 1

    @property
    def over(self) -> bool:
        return self.phase in (Phase.WON, Phase.LOST)

    @property
    def result(self) -> str | None:
        return self.phase.value if self.over else None

    @property
    def scores(self) -> tuple[int, ...]:
        return (int(self.phase is Phase.WON),) * self.players

    @property
    def highest_scores(self) -> tuple[int, ...]:
        return self.scores if self.over else (1,) * self.players

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.team) if self.phase is Phase.WON else ()

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return (tuple(player.seat for player in self.team),)

    @property
    def positions(self) -> tuple[int, ...]:
        return tuple([player.position for player in self.team])

    @property
    def lead(self) -> int:
        """The steps in which the pursuer would catch the last player."""
        return min(self.positions) - self.pursuer

    @property
    def caught(self) -> tuple[int, ...]:
        """The seats that the pursuer has reached."""
        return tuple(player.seat for player in self.team if player.position == self.pursuer)

    @property
    def lid(self) -> str:
        """The dice that earlier turns have used."""
        return "".join(without(ALL_DICE, self.pool + self.rolling + "".join(die.colour for die in self.dice)))

    @property
    def sums(self) -> dict[str, int]:
        return sums(self.dice)

    @property
    def pursuers_showing(self) -> int:
        return [face for _, face in self.dice].count(PURSUER)

    @property
    def recall_cost(self) -> int:
        return max(map(self.recall_cost_of, self.team))

    def recall_cost_of(self, player: Player) -> int:
        """What a recall would cost on this player's account. The highest of the team is paid."""
        return player.open_orders if self.set.safe_orders_count or player.position < self.set.goal else 0

    @property
    def can_continue(self) -> bool:
        return bool(self.pool.strip(WHITE))

    @property
    def shared_decision(self) -> bool:
        return self.phase in (Phase.THROW, Phase.HELP, Phase.RECALL)

    @property
    def to_move(self) -> tuple[int, ...]:
        if self.phase is Phase.WRITE:
            return tuple(player.seat for player in self.team if not player.done)
        return (self.roller,) if self.shared_decision else ()

    @property
    def legal_moves(self) -> list[SafehouseMove]:
        return LegalMoves([move for seat in self.to_move for move in self.moves_of(seat)], parse_move)

    def moves_of(self, seat: int | None) -> list[SafehouseMove]:
        if seat is None or seat not in self.to_move:
            return []
        if self.phase is Phase.THROW:
            return [*_throws(seat, self.pool)]
        if self.phase is Phase.HELP:
            ignore = [Ignore(seat)] if self.ignores and self.pursuers_showing else []
            rerolls = [Reroll(seat, dice) for dice in selections(self.dice)[1:]] if self.rerolls else []
            return [Keep(seat), *ignore, *rerolls]
        if self.phase is Phase.WRITE:
            return [*self.team[seat - 1].legal_writes(self.sums), Done(seat)]
        return [Continue(seat), Recall(seat)] if self.can_continue else [Recall(seat)]

    def draw(self, rng: Random) -> Roll:
        if self.phase is not Phase.ROLL:
            raise illegal("not_chance", "no dice are being thrown")
        return Roll(sort_dice(Die(colour, rng.choice(FACES)) for colour in self.rolling))

    def play(self, move: Move | str) -> Self:
        move = parse_move(move)
        self._check(move)
        return self.play_unchecked(move)

    def play_unchecked(self, move: Move) -> Self:
        match move:
            case Write():
                return self._with_player(self.team[move.seat - 1].write(move, self.sums, self.set))
            case Done():
                player = self.team[move.seat - 1]
                return self._with_player(player.with_turn(player.written, player.whites, done=True))
            case Throw():
                pool = "".join(without(self.pool, move.colours))
                return replace(self, phase=Phase.ROLL, pool=pool, rolling=move.colours)
            case Roll():
                return replace(self, phase=Phase.HELP, rolling="", dice=sort_dice(self.dice + move.dice))
            case Keep():
                return self._begin_writing(self.pursuers_showing, self.ignores)
            case Ignore():
                return self._begin_writing(0, self.ignores - 1)
            case Reroll():
                rolling, dice = sort_colours(die.colour for die in move.dice), without(self.dice, move.dice)
                return replace(self, phase=Phase.ROLL, rerolls=self.rerolls - 1, rolling=rolling, dice=dice)
            case Continue():
                return self._next_turn(0, self.pool)
            case _:
                return self._next_turn(self.recall_cost, ALL_DICE)

    def is_forced(self, move: Move) -> bool:
        return isinstance(move, Keep | Done | Recall) and len(self.moves_of(move.seat)) == 1

    def closed_round(self, move: Move) -> None:
        """Safehouse has no rounds."""

    def _check(self, move: SafehouseMove) -> None:
        """Raises IllegalMove with the first rule that the move breaks."""
        if self.phase is Phase.WRITE and move.seat is not None:
            check_seat(self, move.seat)
            if self.team[move.seat - 1].done:
                raise illegal("already_done", f"seat {move.seat} is done for this turn")
        check_turn(self, move, "dice")
        if not isinstance(move, _MOVES[self.phase]):
            raise illegal("wrong_phase", f"now {_EXPECTED[self.phase]}", phase=self.phase.value)
        match move:
            case Throw() if missing := first_missing(move.colours, self.pool):
                left, name = self.pool.count(missing), COLOUR_NAMES[missing]
                raise illegal("in_lid", f"only dice outside the lid can be thrown: {left} {name}", colour=missing)
            case Throw() if not move.colours.strip(WHITE):
                raise illegal("needs_colour", "a throw needs at least one coloured die")
            case Roll() if sorted(die.colour for die in move.dice) != sorted(self.rolling):
                raise illegal("wrong_dice", f"the dice thrown are {self.rolling}", dice=self.rolling)
            case Reroll() if not self.rerolls:
                raise illegal("no_reroll", "no reroll field is left")
            case Reroll() if first_missing(move.dice, self.dice):
                showing = " ".join(map(str, self.dice))
                raise illegal("not_showing", f"only this turn's dice can be rerolled: {showing}")
            case Ignore() if not self.ignores:
                raise illegal("no_ignore", "no ignore field is left")
            case Ignore() if not self.pursuers_showing:
                raise illegal("nothing_to_ignore", "ignoring needs at least one pursuer on the dice")
            case Write():
                self.team[move.seat - 1].check_write(move, self.sums, self.set)
            case Continue() if not self.can_continue:
                raise illegal("no_colour_left", "no coloured die remains, so the dice must be recalled")

    def _begin_writing(self, steps: int, ignores: int) -> Self:
        """The dice stand, and the pursuer takes so many steps."""
        whites = tuple([face for colour, face in self.dice if colour == WHITE and face != PURSUER])
        team = tuple([player.with_turn(whites=whites) for player in self.team]) if whites else self.team
        pursuer, phase = self._chase(steps, Phase.WRITE)
        return replace(self, team=team, pursuer=pursuer, ignores=ignores, phase=phase)

    def _with_player(self, player: Player) -> Self:
        team, phase = (*self.team[: player.seat - 1], player, *self.team[player.seat :]), Phase.WRITE
        if player.position == self.set.goal and all(other.position == player.position for other in team):
            phase = Phase.WON
        elif player.done and all(other.done for other in team):
            phase = Phase.RECALL
        return replace(self, team=team, phase=phase)

    def _next_turn(self, cost: int, pool: str) -> Self:
        """The pursuer takes a recall's cost and then, if nobody is caught by that, the new turn's step."""
        if cost >= self.lead:
            return replace(self, pursuer=self.pursuer + self.lead, phase=Phase.LOST)
        team = tuple([player.with_turn() for player in self.team])
        pursuer, phase = self._chase(cost + 1, Phase.THROW)
        return replace(self, team=team, pursuer=pursuer, phase=phase, turn=self.turn + 1, pool=pool, dice=())

    def _chase(self, steps: int, phase: Phase) -> tuple[int, Phase]:
        """The pursuer's field after so many steps, and the phase that follows: the given one, or the end."""
        if steps and steps >= self.lead:
            return self.pursuer + self.lead, Phase.LOST
        return self.pursuer + steps, phase

    def view(self, seat: int | None) -> "SafehouseView":
        if seat is not None:
            check_seat(self, seat)
        return SafehouseView(seat, self)

    def summary(self) -> Json:
        return {
            "over": self.over,
            "to_move": list(self.to_move),
            "legal": [str(move) for move in self.legal_moves],
            "result": self.result,
            "pursuer": self.pursuer,
            "positions": list(self.positions),
        }

    def __str__(self) -> str:
        return str(self.view(None))

    def _repr_svg_(self) -> str:
        return self.view(None)._repr_svg_()

    def __repr__(self) -> str:
        return f"<Safehouse turn {self.turn}, {self.phase}, pursuer {self.pursuer}, players at {self.positions}>"


@dataclass(frozen=True, slots=True)
class SafehouseView(Drawable):
    """What a seat sees of Safehouse: everything."""

    game = "safehouse"
    seat: int | None
    state: SafehouseState

    @property
    def legal_moves(self) -> list[SafehouseMove]:
        return LegalMoves(self.state.moves_of(self.seat), parse_move)

    def value_text(self, value: float) -> str:
        return f"{value:6.1%} chance to win"


@lru_cache(maxsize=256)
def _throws(seat: int, pool: str) -> tuple[Throw, ...]:
    return tuple(Throw(seat, colours) for colours in map("".join, selections(pool)) if colours.strip(WHITE))


def start(game_set: SafehouseSet, players: int, rounds: int | None = None) -> SafehouseState:
    if rounds is not None:
        raise GetawayError("safehouse is not played in rounds")
    chameleons = game_set.chameleons[players - 1]
    team = tuple(
        Player(seat, sheet, tuple(order.blank_row for order in sheet), game_set.start_of(seat), chameleons)
        for seat, sheet in enumerate(game_set.sheets[:players], 1)
    )
    # The first turn's step has already happened.
    return SafehouseState(game_set, team, game_set.pursuer + 1, game_set.ignores, game_set.rerolls)
