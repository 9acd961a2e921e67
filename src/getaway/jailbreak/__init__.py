"""Jailbreak, a road-laying card game for 2 to 4, after the game by Michael Kindred and Malcolm Goldsmith."""

from getaway.core.bots import RandomBot
from getaway.core.protocol.bots import Expert, Trainer
from getaway.core.protocol.coaching import Coach
from getaway.core.protocol.kind import GameKind
from getaway.core.protocol.learning import Lesson, Puzzles
from getaway.core.protocol.presentation import Dialogue, Drawing
from getaway.core.protocol.research import Encoding, Measures
from getaway.jailbreak import events, moves, scene, sets, text
from getaway.jailbreak.bots import Easy, Normal
from getaway.jailbreak.grid import DOORS
from getaway.jailbreak.moves import Deal, JailbreakMove, Lay, Run
from getaway.jailbreak.rules import JailbreakState, start
from getaway.jailbreak.sets import JailbreakSet
from getaway.jailbreak.view import JailbreakView


def _expert() -> Expert[JailbreakSet, JailbreakView]:
    from getaway.jailbreak import expert

    return expert.Expert()


def _trainer() -> Trainer[JailbreakSet]:
    from getaway.jailbreak import training

    return training


def _coach(effort: float) -> Coach[JailbreakState, JailbreakView, Lay | Run, Deal]:
    from getaway.jailbreak import coaching

    return coaching.Coach(effort)


def _dialogue() -> Dialogue[JailbreakState, JailbreakView, Lay | Run, Deal]:
    from getaway.jailbreak import dialogue

    return dialogue


def _drawing() -> Drawing[JailbreakSet, JailbreakView]:
    from getaway.jailbreak import drawing

    return drawing


def _lesson() -> Lesson[JailbreakState, JailbreakMove]:
    from getaway.jailbreak import lesson

    return lesson


def _puzzles() -> Puzzles:
    from getaway.jailbreak import puzzles

    return puzzles


def _measures() -> Measures[JailbreakSet, JailbreakState, JailbreakMove]:
    from getaway.jailbreak import measures

    return measures


def _encoding(game_set: JailbreakSet, players: int) -> Encoding[JailbreakState, Lay | Run, Deal]:
    from getaway.jailbreak import encoding

    return encoding.Encoding(game_set, players)


KIND = GameKind[
    JailbreakSet, JailbreakState, JailbreakView, Lay | Run, Deal, scene.JailbreakScene, events.JailbreakEvent
](
    name="jailbreak",
    players=range(2, 5),
    cooperative=False,
    hidden_hands=True,
    real_dice=False,  # A deal is secret, so nobody could enter it for all.
    value_range=(0, len(DOORS)),
    standard_set=sets.standard_set,
    parse_set=sets.parse_set,
    set_files=sets,
    difficulties={},
    start=start,
    parse_move=moves.parse_move,
    mask=moves.mask,
    shows_card=lambda move: isinstance(move, Lay),
    bots={"random": RandomBot, "easy": Easy, "normal": Normal, "expert": _expert},
    expert=_expert,
    trainer=_trainer,
    coach=_coach,
    scene=scene.scene,
    scene_type=scene.JailbreakScene,
    events=events.events,
    event_type=events.JailbreakEvent,
    picture=text.picture,
    dialogue=_dialogue,
    drawing=_drawing,
    lesson=_lesson,
    puzzles=_puzzles,
    daily=None,
    measures=_measures,
    encoding=_encoding,
)
