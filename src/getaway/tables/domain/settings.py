"""A table's options. The requests that set them, the view and the database all follow from this one class."""

from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Annotated

from pydantic import Field

MAX_ROUNDS = 60
MAX_PACE = 5
MINUTE, WEEK = 60, 7 * 86_400

Word = Annotated[str, Field(min_length=1, max_length=40)]
Pace = Annotated[float, Field(ge=0, le=MAX_PACE, description="Seconds that a bot takes for a move, at least.")]
Rounds = Annotated[int, Field(ge=1, le=MAX_ROUNDS, description="For a longer match: a multiple of the usual number.")]
Hints = Annotated[
    bool | None,
    Field(description="Hints and odds. Null: on, unless people play against each other or some have them alone."),
]
RealDice = Annotated[bool, Field(description="The server throws nothing: people enter their own dice.")]
OpenHands = Annotated[bool, Field(description="Everyone who looks at the table sees every hand. Bots do not.")]
HouseRules = Annotated[
    dict[Word, bool | int | list[int]],
    Field(max_length=16, description="By their keys. They are laid over those of the set or the preset."),
]
HeadStart = Annotated[int, Field(ge=0, description="Fields ahead of the others. It goes with the seat's person.")]
MoveTime = Annotated[int, Field(ge=MINUTE, le=WEEK, description="Seconds for a move, after which a bot makes it.")]


class Changeable(Enum):
    """Who may change an option, and when."""

    BY_HOST_BEFORE_START = auto()
    BY_HOST_ON_ONE_DEVICE = auto()
    """At any time, where the table has no waiting room."""
    BY_ANYONE = auto()


@dataclass(frozen=True)
class Settings:
    """Each option needs a default, which tables stored before it get."""

    difficulty: Word | None = None
    rounds: Rounds | None = None
    pace: Pace = field(default=0.0, metadata={Changeable: Changeable.BY_ANYONE})
    hints: Hints = field(default=None, metadata={Changeable: Changeable.BY_HOST_ON_ONE_DEVICE})
    real_dice: RealDice = False
    move_time: MoveTime | None = None
    preset: Word | None = None
    house_rules: HouseRules | None = None
    open_hands: OpenHands = False


CHANGEABLE = {
    option.name: option.metadata.get(Changeable, Changeable.BY_HOST_BEFORE_START) for option in fields(Settings)
}
"""By the option's name."""
