"""Shows an exercise as a table, so that the page draws it with the board of real play."""

from collections.abc import Sequence
from dataclasses import dataclass

from getaway.core.protocol import GameKind, Json, State
from getaway.core.protocol.learning import Line, Played

NEVER = "1970-01-01T00:00:00.000+00:00"


@dataclass(frozen=True)
class Viewer:
    """One person in a seat, among bots."""

    kind: GameKind
    name: str
    seat: int

    def decides(self, state: State) -> tuple[int, ...]:
        """As at any table, a person makes the shared decisions."""
        return state.to_move if state.shared_decision else tuple(seat for seat in state.to_move if seat == self.seat)

    def views(self, line: Line, first: int, resting: bool, proposal: str | None = None) -> list[Json]:
        """From the position after `first` moves: one before each move of another seat, and then the last."""
        pauses = [at for at in range(first, len(line.played)) if line.played[at].move.seat not in (None, self.seat)]
        passing = [self._view(line.start, line.played[:at], acting=False) for at in pauses]
        return [*passing, self._view(line.start, line.played, acting=not resting) | {"proposal": proposal}]

    def _view(self, start: State, played: Sequence[Played], acting: bool) -> Json:
        kind, states = self.kind, [start, *(after for _, after in played)]
        state = states[-1]
        acts_for = self.decides(state) if acting else ()
        return {
            "id": self.name,
            "game": kind.name,
            "status": "over" if state.over else "playing",
            "online": False,
            "updated": NEVER,
            "settings": {
                "difficulty": None,
                "rounds": None,
                "pace": 0.0,
                "set_name": state.set.name,
                "hints": False,
                "real_dice": False,
                "origin": None,
            },
            "day": None,
            "resting": False,
            "resigned": [],
            "hints_used": 0,
            "you": {"seats": [self.seat], "host": True},
            "seats": [self._seat(seat) for seat in range(1, state.players + 1)],
            "version": len(played),
            "as_of": 0,
            "over": state.over,
            "to_move": state.to_move,
            "legal": [str(move) for move in state.legal_moves if move.seat in acts_for] if acts_for else [],
            "moves": [kind.mask(move, [self.seat]) for move, _ in played],
            "scores": state.scores,
            "winners": state.winners,
            "waiting_for": [self.seat] if acts_for else [seat for seat in state.to_move if seat != self.seat],
            "acts_for": acts_for,
            "proposal": None,
            "chance_due": False,
            "correctable": False,
            "corrections": 0,
            "take_back": None,
            "requests": [],
            "decided": False,
            "standard_set": state.set == kind.standard_set(),
            "warming_up": False,
            "scene": kind.scene(state, [self.seat]),
            "log": [
                {"n": number, "events": kind.events(states[number - 1], move, after)}
                for number, (move, after) in enumerate(played, 1)
            ],
            "chat": [],
            "spectators": 0,
            "rematch": None,
        }

    def _seat(self, seat: int) -> Json:
        mine = seat == self.seat
        return {
            "seat": seat,
            "kind": "human" if mine else "bot",
            "name": None,
            "bot": None if mine else "normal",
            "stand_in": False,
            "mine": mine,
            "host": mine,
            "connected": mine,
            "marks": [],
        }
