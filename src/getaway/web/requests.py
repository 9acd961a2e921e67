"""What clients send."""

from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from getaway.messages import SetData
from getaway.tables.domain.settings import HeadStart, Settings, Word

MAX_BATCH = 32

Name = Annotated[str, Field(description="1 to 40 characters.")]
Notation = Annotated[str, Field(max_length=200)]
Token = Annotated[str, Field(max_length=200)]
RequestId = Annotated[
    str,
    Field(min_length=1, max_length=100, description="Chosen by the client. The same id again changes nothing."),
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    def _require_one_of(self, *fields: str) -> Self:
        if sum(getattr(self, field) is not None for field in fields) != 1:
            raise ValueError(f"give exactly one of {', '.join(fields)}")
        return self


def _settings(nullable: bool) -> type[Body]:
    """A body with a field for each of a table's settings."""
    declared: dict[str, Any] = {}
    for option in fields(Settings):
        annotation: Any = option.type
        declared[option.name] = (annotation | None, None) if nullable else (annotation, option.default)
    return create_model("Settings", __base__=Body, **declared)


if TYPE_CHECKING:
    _Settings = Body
    _ChangedSettings = Body
else:
    _Settings, _ChangedSettings = _settings(nullable=False), _settings(nullable=True)


class NewTable(_Settings):
    game: Word
    seats: list[Word] = Field(max_length=16, description='Each "human" (yours), "open" (for a guest) or a bot\'s name.')
    names: list[Name | None] | None = Field(None, max_length=16, description="By seat.")
    set: SetData | None = Field(None, description="A set file's content. The standard set if left out.")
    head_starts: list[HeadStart] = Field([], max_length=16, description="By seat, for its person.")
    hints_for: list[int] = Field([], max_length=16, description="Seats whose people have hints, even if others do not.")
    lobby: bool = Field(False, description="Open a waiting room even though no seat is open.")
    club: Token | None = Field(None, description="The id of a club of yours, whose table it is to be.")
    id: RequestId | None = None


class TableChange(_ChangedSettings):
    players: int | None = Field(None, description="Adds open seats, or drops seats without people; resets rounds.")
    set: SetData | None = Field(None, description="A set file's content, or null for the standard set.")

    def changes(self) -> dict[str, Any]:
        """What was given. Null resets the set and the settings whose default is null, and leaves the others."""
        resettable = {"set", *(option.name for option in fields(Settings) if option.default is None)}
        given = self.model_dump(exclude_unset=True)
        return {key: value for key, value in given.items() if value is not None or key in resettable}


class Moves(Body):
    move: Notation | None = None
    moves: list[Notation] | None = Field(None, min_length=1, max_length=MAX_BATCH, description="All or none.")
    id: RequestId
    after: int | None = Field(None, ge=0, description="How many moves you had seen when you chose.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        return self._require_one_of("move", "moves")

    @property
    def batch(self) -> list[str]:
        return self.moves or [self.move or ""]


class Correction(Body):
    after: int = Field(ge=0, description="How many moves you had seen.")
    id: RequestId


class Once(Body):
    id: RequestId


class Resignation(Once):
    seat: int | None = Field(None, description="If you hold several sides. Left out, it is the one to move.")


class Consent(Body):
    agree: bool


class Preview(Body):
    moves: list[Notation] = Field(max_length=MAX_BATCH)


class Pick(Body):
    piece: Notation = Field(description="Such as a card. You need not hold it.")
    at: int | None = Field(None, ge=0, description="In the position after so many moves. Left out, in the present one.")


class Join(Body):
    name: Name | None = None
    seat: int | None = Field(None, description="The first open one if left out.")
    invitation: Token | None = Field(
        None, description="For a guest at a club's table: what follows the id in its link."
    )
    bot: bool = Field(False, description="You are a program, and the table shows you as a bot.")
    id: RequestId | None = None


class SeatChange(Body):
    name: Name | None = None
    move_to: int | None = Field(None, description="Swap with this seat.")
    bot: Word | None = Field(None, description="Give the seat to this bot.")
    open: Literal[True] | None = None
    head_start: HeadStart | None = None
    hints: bool | None = Field(None, description="Its person has hints, even if others do not.")
    id: RequestId | None = None

    @model_validator(mode="after")
    def _one_change(self) -> Self:
        return self._require_one_of("name", "move_to", "bot", "open", "head_start", "hints")


class StandIn(Body):
    bot: Word | None = Field(None, description='"normal" if left out.')


class Claim(Body):
    token: Token = Field(description="The token of a private link.")


class Chat(Body):
    text: str | None = Field(None, description="1 to 500 characters.")
    phrase: str | None = Field(None, pattern=r"^[\w.-]{1,40}$", description="A key that the page translates.")
    id: RequestId

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        return self._require_one_of("text", "phrase")


class Marks(Body):
    marks: list[Annotated[str, Field(pattern=r"^[!-~]{1,16}$")]] = Field(max_length=10)


class QrText(Body):
    text: str = Field(min_length=1, max_length=500)


class Hello(Body):
    """A socket's first message."""

    token: Token | None = None
    log_from: int = Field(0, ge=0)
    looking: bool = True
    patches: bool = False


class Ping(Body):
    """The only later one, unless it has asked for patches."""

    type: Literal["ping"]
    looking: bool | None = None


class MovesBySocket(Moves):
    type: Literal["moves"]


class PreviewBySocket(Preview):
    type: Literal["preview"]
    id: RequestId


class PickBySocket(Body):
    type: Literal["pick"]
    id: RequestId
    piece: Notation
