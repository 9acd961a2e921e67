"""The winding track, for any number of fields."""

from cmath import rect
from dataclasses import dataclass
from math import pi

from getaway.safehouse.presentation.drawing import art
from getaway.safehouse.presentation.drawing.art import at, label

WIDEST_FIELD = 11.5
_HOUSE_ROOM = 0.5
"""What the house takes beyond a field's room."""


@dataclass(frozen=True)
class Track:
    """A lane that runs to and fro. Field 0, before the first, is where the pursuer comes from."""

    goal: int
    width: float
    height: float
    rows: int

    @classmethod
    def fitted(cls, goal: int, width: float, height: float) -> "Track":
        """A track with the number of rows that gives the largest fields."""
        return max((cls(goal, width, height, rows) for rows in range(1, 13)), key=lambda track: track.radius)

    @property
    def gap(self) -> float:
        return min(self.height / self.rows, WIDEST_FIELD * 1.45)

    @property
    def straight(self) -> float:
        return self.width - 2 * self.gap

    @property
    def length(self) -> float:
        """The lane's length. The first row starts, and the last ends, where a bend would reach."""
        return self.rows * self.straight + (self.rows - 1) * pi * self.gap / 2 + self.gap

    @property
    def pitch(self) -> float:
        return self.length / (self.goal + _HOUSE_ROOM)

    @property
    def radius(self) -> float:
        return min(WIDEST_FIELD, self.pitch * 0.88, self.gap * 0.76) / 2

    def along(self, way: float) -> complex:
        lap = self.straight + pi * self.gap / 2
        way -= self.gap / 2
        row = max(0, min(self.rows - 1, int(way // lap)))
        way -= row * lap
        point = complex(way, 0)
        if way > self.straight and row < self.rows - 1:
            point = self.straight + self.gap * 0.5j + rect(self.gap / 2, (way - self.straight) * 2 / self.gap - pi / 2)
        x = self.gap + point.real
        top = (self.height - (self.rows - 1) * self.gap) / 2
        return complex(self.width - x if row % 2 else x, top + row * self.gap + point.imag)

    def place(self, field: int) -> complex:
        return self.along((field + _HOUSE_ROOM * (field == self.goal)) * self.pitch)

    def on(self, field: int, svg: str, shift: complex = 0) -> str:
        """Puts a sign on a field, whose radius it sees as 10."""
        point = self.place(field) + shift * self.radius / 10
        return at(point.real, point.imag, svg, self.radius / 10)

    def draw(self, crossed: int, start: int, slashed: int) -> str:
        """The track as SVG. The pursuer's crosses reach to `crossed`, and the slashes from `start` to `slashed`."""
        fields = (
            self.on(number, _field(number, number <= crossed, start <= number <= slashed, number < start))
            for number in range(1, self.goal)
        )
        halo = f'<circle r="15" fill="#ffe6ae" stroke="{art.INK}" stroke-width="0.6"/>'
        house = halo + at(0, -2, art.HOUSE, 1.05) + label(self.goal, 0, 11, 5.5, art.BOLD)
        return self._lane(start) + "".join(fields) + self.on(self.goal, house)

    def _lane(self, start: int) -> str:
        """The lane, which is darker behind the players' start."""

        def stretch(end: float, colour: str) -> str:
            points = (self.along(end * step / 600) for step in range(601))
            data = "M" + "L".join(f"{point.real:.2f} {point.imag:.2f}" for point in points)
            return f'<path d="{data}" {art.ROUND} stroke="{colour}" stroke-width="{self.radius * 2.3:.2f}"/>'

        return stretch(self.length, "#c3cbea") + stretch((start - 1) * self.pitch, "#7d89b8")


def _field(number: int, crossed: bool, slashed: bool, behind: bool) -> str:
    disc = f'<circle r="10" fill="{"#e4e7f3" if behind else art.WHITE}" stroke="{art.NIGHT}" stroke-width="0.5"/>'
    mark = ""
    if crossed or slashed:
        strokes, colour = ("M-6 6L6 -6M-6 -6L6 6", "#8f0f1d") if crossed else ("M-6 6L6 -6", art.PEN)
        mark = f'<path d="{strokes}" {art.ROUND} stroke="{colour}" stroke-width="1.5"/>'
    return disc + label(number, 0, 0, 9 if number > 99 else 9.5, art.BOLD, fill="#6a6f85") + mark


HUNTER = '<circle r="11.5" fill="#0a0c16" stroke="#ff4750" stroke-width="1.5"/>' + at(
    0, 0, art.pursuer(art.WHITE, "#ff8f96"), 0.85
)
