"""The lab's measures, and the game as numbers."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from heist.rules import FACES, VERBS, Act, HeistSet, HeistState, Throw

from getaway.core.protocol.research import Log

TEXTS = Path(__file__).with_name("measures.toml")
picture = None


def measure(states: Sequence[HeistState], moves: Sequence[Act | Throw]) -> dict[str, dict[str, tuple[int, int]]]:
    return {"coins": {"": (sum(states[-1].scores), states[-1].turn)}}


def spellings(game_set: HeistSet) -> dict[str, str]:
    return {}


class Encoding:
    actions = len(VERBS)
    chance_outcomes = len(FACES)

    def __init__(self, game_set: HeistSet, players: int) -> None:
        self.highest_score = game_set.turns * FACES[-1]
        self.longest_game = self.most_draws = game_set.turns * players
        self.pieces = {
            "coins": ((players,), self.highest_score),
            "seats": ((2,), players),
            "turn": ((1,), self.longest_game),
        }

    def observe(self, state: HeistState, seat: int, mover: int) -> bytearray:
        return bytearray([*state.scores, seat, mover, state.turn])

    def turn(self, state: HeistState) -> tuple[int, bytearray]:
        return sum(state.to_move), bytearray([bool(state.to_move)] * self.actions)

    def move(self, state: HeistState, seat: int, action: int) -> Act:
        return Act(seat, VERBS[action])

    def draw(self, state: HeistState, rng: Random) -> Throw:
        return state.draw(rng)

    def chance(self, state: HeistState, picks: Sequence[int]) -> list[tuple[int, float]]:
        return [(outcome, 1 / len(FACES)) for outcome in range(len(FACES))]

    def chance_move(self, state: HeistState, picks: Sequence[int]) -> Throw:
        return Throw(FACES[picks[0]])

    def chance_picks(self, move: Throw) -> list[int]:
        return [FACES.index(move.face)]

    def chance_text(self, outcome: int) -> str:
        return str(FACES[outcome])

    def round_of(self, state: HeistState) -> int:
        return 0

    def resample(
        self, state: HeistState, log: Log[Act | Throw], seat: int, rng: Random
    ) -> tuple[HeistState, Log[Act | Throw]]:
        return state, log
