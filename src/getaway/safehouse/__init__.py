"""Safehouse, a cooperative dice game for 1 to 4, after the game by Marco Teubner."""

from getaway.core.protocol import GameKind
from getaway.safehouse import events, moves, rules, scene, sets

KIND = GameKind(
    name="safehouse",
    players=range(1, 5),
    cooperative=True,
    standard_set=sets.standard_set,
    parse_set=sets.parse_set,
    difficulties=sets.DIFFICULTIES,
    start=rules.start,
    parse_move=moves.parse_move,
    mask=moves.mask,
    scene=scene.scene,
    events=events.events,
    bots={
        "random": "getaway.core.bots:RandomBot",
        "easy": "getaway.safehouse.bots:Easy",
        "normal": "getaway.safehouse.bots:Normal",
        "expert": "getaway.safehouse.expert:Expert",
    },
    trainer="getaway.safehouse.training:train",
)
