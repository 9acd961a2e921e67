"""The ladder: twelve escapes, in the order of how often the normal bot wins them. `benchmarks/ladders.py` measures it.

The leads for the second and the third star are those that it reaches in roughly a half and a quarter of its wins.
"""

from getaway.core.protocol.learning import Rung

LADDER = (
    Rung("door", (12, 17), difficulty="relaxed"),
    Rung("alley", (12, 17), ("normal",), "relaxed", house_rules={"reuse_whites": True}),
    Rung("park", (11, 16), difficulty="standard"),
    Rung("bus", (8, 10), difficulty="standard", preset="short"),
    Rung("subway", (7, 9), ("normal", "normal"), "relaxed", "short", {"safe_orders_count": False}),
    Rung("roofs", (9, 14), ("easy",), "relaxed"),
    Rung("bridge", (9, 13), difficulty="hard"),
    Rung("harbour", (9, 13), ("normal",), "standard"),
    Rung("forest", (6, 8), difficulty="master", preset="short"),
    Rung("train", (9, 13), ("normal", "normal", "normal"), "standard"),
    Rung("lighthouse", (8, 12), ("normal",), "hard"),
    Rung("summit", (6, 9), ("normal", "expert"), "master"),
)
