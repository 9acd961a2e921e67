"""Hypothesis strategies that reach the whole range of valid sets, the limits and house rules included."""

from hypothesis import strategies as st

from getaway.jailbreak.rules.cards import parse_face, turned
from getaway.registry import GAMES


def _between(low, high):
    return st.integers(low, high) | st.sampled_from([low, high])


def _some_of(**house_rules):
    return st.fixed_dictionaries({}, optional=house_rules)


@st.composite
def _orders(draw):
    rule = draw(st.sampled_from(["rising", "strict", "equal"]))
    length = draw(st.integers(1, 3) | _between(1, 10))
    fields = list(draw(st.text("RGBY", min_size=length, max_size=length)))
    most_sixes = min(length - 1, 1) if rule == "strict" else length - 1
    for index in draw(st.lists(st.integers(0, length - 1), max_size=most_sixes)):
        fields[index] = "6"
    return {"rule": rule, "fields": "".join(fields), "steps": draw(st.integers(1, 6) | _between(1, 99))}


@st.composite
def safehouse_sets(draw):
    """A SafehouseSet."""
    sheets = {}
    for name in "SAFE":
        count = draw(st.integers(1, 4) | _between(1, 12))
        sheets[name] = draw(st.lists(_orders(), min_size=count, max_size=count))
    fewest_steps = min(sum(order["steps"] for order in sheet) for sheet in sheets.values())
    distance = draw(_between(1, min(fewest_steps, 198)))
    # Half the time the pursuer starts far enough back for random players to have a game.
    lead = draw(st.integers(min(12, 200 - distance), 200 - distance) | _between(2, 200 - distance))
    pursuer = draw(_between(0, 200 - distance - lead))
    head_starts = st.lists(_between(0, distance - 1), min_size=4, max_size=4)
    help_fields = st.integers(0, 2) | _between(0, 9)
    return GAMES["safehouse"].read_set(
        {
            "game": "safehouse",
            "name": "random",
            "pursuer": pursuer,
            "start": pursuer + lead,
            "goal": pursuer + lead + distance,
            "ignores": draw(help_fields),
            "rerolls": draw(help_fields),
            "chameleons": draw(st.lists(help_fields, min_size=4, max_size=4)),
            "sheets": sheets,
        }
        | draw(_some_of(reuse_whites=st.just(True), safe_orders_count=st.just(False), head_starts=head_starts))
    )


@st.composite
def faces(draw):
    """Any face of a Jailbreak card. Plain roads are the most likely, so that figures get somewhere."""
    ends = draw(st.permutations("123456"))
    roads = []
    while ends:
        size = draw(st.sampled_from([2, 2, 2, 2, 3, 3, 1, 4, 5, 6]))
        stop = draw(st.sampled_from(["", "", "", "", "", "s"]))
        roads.append("".join(ends[:size]) + stop)
        ends = ends[size:]
    return parse_face("-".join(roads))


@st.composite
def jailbreak_sets(draw):
    """A JailbreakSet."""
    width, length = draw(_between(3, 15)), draw(_between(3, 15))
    total = draw(_between(1, width * length - 1))
    most = min(total, draw(st.sampled_from([3, 10, 60])))
    cards = draw(st.lists(faces(), min_size=1, max_size=most, unique_by=lambda face: min(face, turned(face))))
    counts = dict.fromkeys(cards, 1)
    rng = draw(st.randoms(use_true_random=True))
    for face in rng.choices(cards, k=total - len(cards)):
        counts[face] += 1
    return GAMES["jailbreak"].read_set(
        {"game": "jailbreak", "name": "random", "width": width, "length": length, "cards": counts}
        | draw(_some_of(hand=_between(1, 6), margin=_between(0, (min(width, length) - 1) // 2)))
    )
