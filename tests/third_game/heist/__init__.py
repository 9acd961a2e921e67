"""Heist, the smallest whole game. It shows that shared code needs nothing beyond a `GameKind`."""

from heist import coaching, duplicate, lesson, presentation, research, rules
from heist.rules import Act, HeistSet, HeistState, HeistView, Throw

from getaway.core.bots import RandomBot
from getaway.core.protocol.kind import GameKind

KIND = GameKind[HeistSet, HeistState, HeistView, Act, Throw, presentation.HeistScene, presentation.LootEvent](
    name="heist",
    players=range(2, 4),
    cooperative=False,
    hidden_hands=False,
    real_dice=True,
    value_range=(-45, 45),
    standard_set=rules.standard_set,
    parse_set=rules.parse_set,
    set_files=rules,
    difficulties={},
    house_rules=lambda game_set: rules.HOUSE_RULES,
    presets=rules.PRESETS,
    start=rules.start,
    match_lengths=lambda players: (),
    roles=lambda players: ["thief"] * players,
    parse_move=rules.parse_move,
    mask=lambda move, seats: str(move),
    play_masked=None,
    shows_card=lambda move: False,
    bots={"random": RandomBot, "easy": RandomBot, "normal": coaching.Expert, "expert": coaching.Expert},
    compiled_bots=("expert",),
    expert=coaching.Expert,
    trainer=None,
    coach=lambda effort: coaching.Coach(),
    strategy=None,
    texts=presentation.TEXTS,
    scene=presentation.scene,
    scene_type=presentation.HeistScene,
    picking=None,
    events=presentation.events,
    event_type=presentation.LootEvent,
    picture=presentation.picture,
    dialogue=lambda: presentation,
    drawing=lambda: presentation,
    lesson=lambda: lesson,
    puzzles=None,
    ladder=(),
    daily=None,
    duplicate=duplicate,
    measures=lambda: research,
    encoding=research.Encoding,
)
