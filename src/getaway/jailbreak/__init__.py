"""Jailbreak, a road-laying card game for 2 to 4, after the game by Michael Kindred and Malcolm Goldsmith."""

from getaway.core.protocol import GameKind
from getaway.jailbreak import events, moves, rules, scene, sets

KIND = GameKind(
    name="jailbreak",
    players=range(2, 5),
    cooperative=False,
    standard_set=sets.standard_set,
    parse_set=sets.parse_set,
    difficulties={},
    start=rules.start,
    parse_move=moves.parse_move,
    mask=moves.mask,
    scene=scene.scene,
    events=events.events,
    bots={
        "random": "getaway.core.bots:RandomBot",
        "easy": "getaway.jailbreak.bots:Easy",
        "normal": "getaway.jailbreak.bots:Normal",
        "expert": "getaway.jailbreak.expert:Expert",
    },
    trainer="getaway.jailbreak.training:train",
)
