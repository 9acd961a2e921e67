"""Jailbreak, a road-laying card game for 2 to 4, after the game by Michael Kindred and Malcolm Goldsmith."""

from getaway.core.bots import RandomBot
from getaway.core.protocol.bots import Trainer
from getaway.core.protocol.coaching import Coach, Strategy
from getaway.core.protocol.kind import GameKind
from getaway.core.protocol.learning import Lesson, Puzzles
from getaway.core.protocol.presentation import Dialogue, Drawing
from getaway.core.protocol.research import Encoding, Measures
from getaway.jailbreak import presentation
from getaway.jailbreak.bots import levels
from getaway.jailbreak.learning import duplicate
from getaway.jailbreak.learning.ladder import LADDER
from getaway.jailbreak.presentation import events, scene
from getaway.jailbreak.presentation.terminal.picture import picture
from getaway.jailbreak.rules import moves, seating, sets
from getaway.jailbreak.rules.grid import DOORS
from getaway.jailbreak.rules.masked import play_masked
from getaway.jailbreak.rules.moves import Deal, JailbreakMove, Lay, Run
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.state import JailbreakState, start
from getaway.jailbreak.rules.view import JailbreakView


def _trainer() -> Trainer[JailbreakSet]:
    from getaway.jailbreak.bots import training

    return training


def _coach(effort: float) -> Coach[JailbreakState, JailbreakView, Lay | Run, Deal]:
    from getaway.jailbreak.coaching import coach

    return coach.Coach(effort)


def _strategy() -> Strategy[JailbreakView, Lay | Run]:
    from getaway.jailbreak.coaching import plain_player, principles

    return Strategy(principles.PRINCIPLES, plain_player.decide)


def _dialogue() -> Dialogue[JailbreakState, JailbreakView, Lay | Run, Deal]:
    from getaway.jailbreak.presentation.terminal import dialogue

    return dialogue


def _drawing() -> Drawing[JailbreakSet, JailbreakView]:
    from getaway.jailbreak.presentation import drawing

    return drawing


def _lesson() -> Lesson[JailbreakState, JailbreakMove]:
    from getaway.jailbreak.learning import lesson

    return lesson


def _puzzles() -> Puzzles:
    from getaway.jailbreak.learning import puzzles

    return puzzles


def _measures() -> Measures[JailbreakSet, JailbreakState, JailbreakMove]:
    from getaway.jailbreak.research import measures

    return measures


def _encoding(game_set: JailbreakSet, players: int) -> Encoding[JailbreakState, Lay | Run, Deal]:
    from getaway.jailbreak.research import encoding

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
    house_rules=sets.house_rules,
    presets=sets.PRESETS,
    start=start,
    match_lengths=seating.match_lengths,
    roles=seating.first_roles,
    parse_move=moves.parse_move,
    mask=moves.mask,
    play_masked=play_masked,
    shows_card=lambda move: isinstance(move, Lay),
    bots={"random": RandomBot, **levels.LEVELS},
    compiled_bots=levels.COMPILED,
    expert=levels.expert,
    trainer=_trainer,
    coach=_coach,
    strategy=_strategy,
    texts=presentation.TEXTS,
    scene=scene.scene,
    scene_type=scene.JailbreakScene,
    picking=scene,
    events=events.events,
    event_type=events.JailbreakEvent,
    picture=picture,
    dialogue=_dialogue,
    drawing=_drawing,
    lesson=_lesson,
    puzzles=_puzzles,
    ladder=LADDER,
    daily=None,
    duplicate=duplicate,
    measures=_measures,
    encoding=_encoding,
)
