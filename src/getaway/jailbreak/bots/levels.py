"""The eight levels, each of which beats the one below in about seven of ten decided matches.

`benchmarks/ladders.py` measures that. A seed must keep giving the same games, so a released level is never tuned again.
"""

from collections.abc import Callable
from functools import partial

from getaway.core.protocol.bots import Bot, Expert
from getaway.jailbreak.bots.attention import Attention
from getaway.jailbreak.bots.simple import Distracted, Easy, Normal
from getaway.jailbreak.rules.sets import JailbreakSet
from getaway.jailbreak.rules.view import JailbreakView


def expert() -> Expert[JailbreakSet, JailbreakView]:
    from getaway.jailbreak.bots.expert import Expert

    return Expert()


def _sharp(attention: Attention) -> Bot[JailbreakView]:
    from getaway.jailbreak.bots.sharp import Sharp

    return Sharp(attention)


LEVELS: dict[str, Callable[[], Bot[JailbreakView]]] = {
    "rookie": partial(Distracted, Attention(card=0.3, figure=0.25, elsewhere=0)),
    "learner": partial(Distracted, Attention(card=0.45, figure=0.35, elsewhere=0.05)),
    "easy": Easy,
    "steady": partial(Distracted, Attention(card=0.76, figure=0.71, elsewhere=0.2)),
    "normal": Normal,
    "sharp": partial(_sharp, Attention(card=0.83, figure=0.77, elsewhere=0.48)),
    "cunning": partial(_sharp, Attention(card=1, figure=1, elsewhere=1)),
    "expert": expert,
}
COMPILED = ("sharp", "cunning", "expert")
