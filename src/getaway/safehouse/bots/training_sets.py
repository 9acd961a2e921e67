"""The sets that the expert trains on."""

from random import Random

from getaway.safehouse.bots.weights import difficulties
from getaway.safehouse.rules.dice import COLOURS
from getaway.safehouse.rules.orders import PRINTED_SIX, Order, Rule
from getaway.safehouse.rules.sets import MAX_FIELDS, MAX_GOAL, MAX_ORDERS, SHEET_NAMES, SafehouseSet

# Close games teach the most, so the hardest difficulty comes up most often.
_SHARES = {"relaxed": 1, "standard": 4, "hard": 3, "master": 12}


def mix_of_difficulties(game_set: SafehouseSet) -> list[SafehouseSet]:
    return [variant for name, variant in difficulties(game_set).items() for _ in range(_SHARES.get(name, 1))]


def invent_set(rng: Random) -> SafehouseSet:
    """A set such as a tinkerer might make, with a track on which good play matters."""
    steps_a_field = rng.choice([0.4, 0.6, 0.85, 0.85, 0.85, 1.2, 2, 4])
    longest = rng.choice([3, 5, 6, 8, 8, MAX_FIELDS])
    shapes = [
        _invent_shape(rng, rng.randint(1, longest), steps_a_field)
        for _ in range(rng.choice([rng.randint(1, MAX_ORDERS), rng.randint(5, 10)]))
    ]
    steps = sum(order.steps for order in shapes)
    distance = min(max(1, round(steps * rng.uniform(0.5, 0.95))), MAX_GOAL * 3 // 4)
    fields = sum(len(order.fields) for order in shapes) * distance / steps
    lead = min(max(rng.randint(4, 12), round(fields * rng.uniform(1.2, 2) - distance)), MAX_GOAL // 4)
    return SafehouseSet(
        name="practice",
        pursuer=0,
        start=lead,
        goal=lead + distance,
        ignores=rng.choice([0, 1, 1, 1, 2, 3]),
        rerolls=rng.choice([0, 1, 1, 1, 2, 3]),
        chameleons=tuple(rng.choice([0, 1, 1, 2, 2, 3, 5]) for _ in SHEET_NAMES),
        sheets=tuple(tuple(_recolour(rng, order) for order in shapes) for _ in SHEET_NAMES),
    )


def _invent_shape(rng: Random, length: int, steps_a_field: float) -> Order:
    rule = rng.choices([Rule.RISING, Rule.STRICT, Rule.EQUAL], [6, 2, 1.5] if length < 6 else [12, 1, 0.5])[0]
    fields = [COLOURS[0]] * length
    if length > 1 and rng.random() < 0.35:
        fields[rng.choice([length // 2, length // 2, rng.randrange(length)])] = PRINTED_SIX
    return Order(rule, "".join(fields), max(1, round(length * steps_a_field * rng.uniform(0.6, 1.4))))


def _recolour(rng: Random, shape: Order) -> Order:
    length = len(shape.fields)
    colours = rng.sample(COLOURS, len(COLOURS)) * length if rng.random() < 0.6 else rng.choices(COLOURS, k=length)
    fields = (field if field == PRINTED_SIX else colour for field, colour in zip(shape.fields, colours, strict=False))
    return Order(shape.rule, "".join(fields), shape.steps)
