"""What the balance lab counts in a finished game. `measures.toml` has the words for it."""

from collections.abc import Sequence
from pathlib import Path

from getaway.safehouse.rules.moves import Keep, Recall, SafehouseMove
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.sets import SHEET_NAMES, SafehouseSet
from getaway.safehouse.rules.state import Phase, SafehouseState

TEXTS = Path(__file__).with_suffix(".toml")
picture = None


def measure(states: Sequence[SafehouseState], moves: Sequence[SafehouseMove]) -> dict[str, dict[str, tuple[int, int]]]:
    first, *_, before, last = states
    track, won, lost = last.set, last.phase is Phase.WON, last.phase is Phase.LOST
    sheets = list(zip(SHEET_NAMES, last.team, strict=False))
    if isinstance(moves[-1], Keep):
        cause = "dice"
    else:
        cause = "recall" if isinstance(moves[-1], Recall) and last.turn == before.turn else "turn"
    chameleons, chameleons_left = (sum(player.chameleons for player in state.team) for state in (first, last))
    return {
        "won": {"": (won, 1)},
        "lost_at": {str(field): (lost and last.pursuer == field, lost) for field in range(track.start, track.goal)},
        "lost_by": {each: (lost and cause == each, lost) for each in ("turn", "dice", "recall")},
        "caught": {name: (player.seat in last.caught, lost) for name, player in sheets},
        "finished": {
            f"{name}{number}": (EMPTY not in row, 1)
            for name, player in sheets
            for number, row in enumerate(player.rows, 1)
        },
        "help": {
            "ignore": (first.ignores - last.ignores, first.ignores),
            "reroll": (first.rerolls - last.rerolls, first.rerolls),
            "chameleon": (chameleons - chameleons_left, chameleons),
        },
        "margin": {"": (won * (track.goal - last.pursuer), won)},
        "turns": {"": (last.turn, 1)},
    }


def spellings(game_set: SafehouseSet) -> dict[str, str]:
    """The items that this set spells in its own way: none."""
    return {}
