"""Safehouse, a cooperative dice game for 1 to 4, after the game by Marco Teubner."""

from getaway.core.bots import RandomBot
from getaway.core.protocol.bots import Expert, Trainer
from getaway.core.protocol.coaching import Coach, Strategy
from getaway.core.protocol.kind import GameKind
from getaway.core.protocol.learning import Lesson, Puzzles
from getaway.core.protocol.presentation import Dialogue, Drawing
from getaway.core.protocol.research import Encoding, Measures
from getaway.safehouse import presentation
from getaway.safehouse.bots.simple import Easy, Normal
from getaway.safehouse.learning import daily, duplicate
from getaway.safehouse.learning.ladder import LADDER
from getaway.safehouse.presentation import events, scene
from getaway.safehouse.presentation.terminal.picture import picture
from getaway.safehouse.rules import moves, sets
from getaway.safehouse.rules.moves import Roll, SafehouseMove
from getaway.safehouse.rules.sets import SafehouseSet
from getaway.safehouse.rules.state import SafehouseState, SafehouseView, start


def _expert() -> Expert[SafehouseSet, SafehouseView]:
    from getaway.safehouse.bots import expert

    return expert.Expert()


def _trainer() -> Trainer[SafehouseSet]:
    from getaway.safehouse.bots import training

    return training


def _coach(effort: float) -> Coach[SafehouseState, SafehouseView, SafehouseMove, Roll]:
    from getaway.safehouse.coaching import coach

    return coach.Coach(effort)


def _strategy() -> Strategy[SafehouseView, SafehouseMove]:
    from getaway.safehouse.coaching import plain_player, principles

    return Strategy(principles.PRINCIPLES, plain_player.decide)


def _dialogue() -> Dialogue[SafehouseState, SafehouseView, SafehouseMove, Roll]:
    from getaway.safehouse.presentation.terminal import dialogue

    return dialogue


def _drawing() -> Drawing[SafehouseSet, SafehouseView]:
    from getaway.safehouse.presentation import drawing

    return drawing


def _lesson() -> Lesson[SafehouseState, SafehouseMove]:
    from getaway.safehouse.learning import lesson

    return lesson


def _puzzles() -> Puzzles:
    from getaway.safehouse.learning import puzzles

    return puzzles


def _measures() -> Measures[SafehouseSet, SafehouseState, SafehouseMove]:
    from getaway.safehouse.research import measures

    return measures


def _encoding(game_set: SafehouseSet, players: int) -> Encoding[SafehouseState, SafehouseMove, Roll]:
    from getaway.safehouse.research import encoding

    return encoding.Encoding(game_set, players)


KIND = GameKind[
    SafehouseSet, SafehouseState, SafehouseView, SafehouseMove, Roll, scene.SafehouseScene, events.SafehouseEvent
](
    name="safehouse",
    players=range(1, 5),
    cooperative=True,
    hidden_hands=False,
    real_dice=True,
    value_range=(0, 1),
    standard_set=sets.standard_set,
    parse_set=sets.parse_set,
    set_files=sets,
    difficulties=sets.DIFFICULTIES,
    house_rules=sets.house_rules,
    presets=sets.PRESETS,
    start=start,
    match_lengths=lambda players: (),
    roles=lambda players: tuple(sets.SHEET_NAMES[:players]),
    parse_move=moves.parse_move,
    mask=moves.mask,
    play_masked=None,
    shows_card=lambda move: False,
    bots={"random": RandomBot, "easy": Easy, "normal": Normal, "expert": _expert},
    compiled_bots=("expert",),
    expert=_expert,
    trainer=_trainer,
    coach=_coach,
    strategy=_strategy,
    texts=presentation.TEXTS,
    scene=scene.scene,
    scene_type=scene.SafehouseScene,
    picking=None,
    events=events.events,
    event_type=events.SafehouseEvent,
    picture=picture,
    dialogue=_dialogue,
    drawing=_drawing,
    lesson=_lesson,
    puzzles=_puzzles,
    ladder=LADDER,
    daily=daily,
    duplicate=duplicate,
    measures=_measures,
    encoding=_encoding,
)
