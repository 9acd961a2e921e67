"""An order: its fields, the signs between them, and the arrow with its steps."""

from getaway.safehouse.presentation.drawing import art
from getaway.safehouse.presentation.drawing.art import at, box, label
from getaway.safehouse.rules.orders import EMPTY, PRINTED_SIX, Order, Row, Rule

# A field is FIELD wide and tall, and the next begins PITCH further on.
FIELD, PITCH = 10, 13.6
# The yellow of the dice would hardly show on a sheet printed in grey.
_FRAMES = art.PAINT | {"Y": "#c8920a"}
_SIGNS = {
    Rule.EQUAL: "M-1 -0.5h2M-1 0.5h2",
    Rule.STRICT: "M0.9 -1.1L-0.9 0L0.9 1.1",
    Rule.RISING: "M0.9 -1.4L-0.9 -0.45L0.9 0.5M-0.9 1.3h1.8",
}


def length_of(fields: int) -> float:
    return (fields - 1) * PITCH + FIELD


def fields(order: Order, row: Row) -> str:
    """An order's fields, from the origin to the right, centred on the x axis. A full order is struck through."""
    sign = f'<path d="{_SIGNS[order.rule]}" {art.ROUND} stroke="{art.INK}" stroke-width="0.38"/>'
    parts = [at(FIELD / 2 + index * PITCH, 0, field(colour, row[index])) for index, colour in enumerate(order.fields)]
    parts += [at(index * PITCH - (PITCH - FIELD) / 2, 0, sign) for index in range(1, len(row))]
    if EMPTY not in row:
        parts.append(f'<path d="M-0.5 1L{length_of(len(row)) + 0.5:.1f} -1" stroke="{art.PEN}" stroke-width="0.35"/>')
    return "".join(parts)


def arrow(steps: int, fill: str = art.INK) -> str:
    """The arrow with an order's steps: 10 wide, from the origin to the right."""
    outline = f'<path d="M0 -2.9h5.6v-1.7L10 0L5.6 4.6v-1.7H0z" fill="{fill}"/>'
    return outline + label(steps, 4, 0, 4.6, art.BOLD, fill=art.WHITE)


def with_arrow(order: Order, row: Row) -> str:
    fill = art.INK if EMPTY in row else "#17703c"
    return fields(order, row) + at(length_of(len(row)) + 2, 0, arrow(order.steps, fill))


def field(colour: str, number: int) -> str:
    if colour == PRINTED_SIX:
        return box(-5, -5, 10, 10, 1.6, 'fill="#4a4e5c"') + label(6, 0, 0, 8, art.SERIF, fill=art.WHITE)
    frame = box(-5, -5, 10, 10, 1.6, f'fill="{art.TINT[colour]}" stroke="{_FRAMES[colour]}" stroke-width="0.42"')
    written = label(number, 0.7, 0.9, 6, art.BOLD, fill=art.PEN) if number else ""
    return frame + at(-3.1, -3.1, art.shape(colour), 1.15) + written
