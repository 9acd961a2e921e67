"""What a caller is told about a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal, NotRequired

import msgspec
from pydantic import ConfigDict, WithJsonSchema, with_config

from getaway.messages import Message, OfAnyGame, Preview, Scene
from getaway.tables.domain.model import Origin, Status, Variation
from getaway.tables.domain.settings import Settings

Time = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
EncodedEvents = Annotated[msgspec.Raw, OfAnyGame(lambda kind: list[kind.event_type])]  # type: ignore[name-defined]
Previews = Mapping[str, Preview]
"""What each way of playing a picked piece would do."""


@with_config(ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True))
@dataclass(frozen=True, kw_only=True)
class TableSettings(Settings):
    hints: bool
    """Whether hints and odds are given while the game runs."""
    set_name: str
    origin: Origin | None
    """Null for a game that its players set up and played here from its first move."""


class You(Message):
    seats: Sequence[int]
    host: bool


class Seat(Message):
    seat: int
    kind: Literal["human", "bot", "open"]
    name: str | None
    bot: str | None
    """The bot that plays the seat, as its own or as a stand-in. `remote` is one that has joined from outside."""
    stand_in: bool
    """A bot plays it for its person."""
    mine: bool
    host: bool
    connected: bool
    """Its person has a socket open."""
    marks: Sequence[str]
    """The dice that its person would like."""
    head_start: int
    """Its person's own. The table's `house_rules` have those that the set gives, too."""
    hints: bool
    """Its person has hints even where the table has none."""


class LogEntry(Message):
    n: int
    """The move's number, from 1."""
    events: EncodedEvents
    """What everyone saw happen."""
    stand_in: NotRequired[int]
    """The seat for whose person a bot made the move, since they had left or their time was up."""


class TimeLeft(Message):
    seat: int
    """Of the person who must decide."""
    seconds: float
    """From when this was sent. They stand still while the game rests."""


class ChatLine(Message):
    id: int
    """Rises with every line."""
    name: str | None
    seat: int | None
    text: str | None
    phrase: str | None


class TakeBack(Message):
    seat: int
    """Of the person whose decision it was."""
    moves: Sequence[str]
    """The decision."""
    replies: int
    """How many later moves go with it."""
    asks: Sequence[int]
    """The seats that must agree. With none, it acts at once."""
    look: bool
    """It undoes another seat's card, which the record would note as a hint."""


class TableRequest(Message):
    id: str
    kind: Literal["take_back", "seat"]
    seat: int
    """The seat that wants to take back, or that is asked for."""
    mine: bool
    yours_to_answer: bool
    waiting_for: Sequence[int]
    """A take-back needs a yes from all of these seats, and a seat from any."""
    moves: Sequence[str]
    """The decision to be taken back."""


class TableClub(Message):
    id: str
    unrated: list[str]
    """Why the game does not count in the club's standings: a variation, "guest" or "shared_device"."""
    challenged: str | None
    """The member for whom an open seat is kept."""
    kept: int | None
    """That seat."""
    invitation: NotRequired[str]
    """In the waiting room, for those who are at the table. With it, a guest can join this table and no other."""


class TableEvening(Message):
    number: int
    """Among the club's evenings."""
    round: int
    table: int
    sealed: bool
    """The round is still running at some table, so only this one's players may see it, and only as they did in play."""
    called: bool
    """The organiser has ended the round, so bots finish the game."""


class Listing(Message):
    id: str
    game: str
    status: Status
    online: bool
    """It was made with a waiting room."""
    club: TableClub | None
    evening: TableEvening | None
    updated: Time
    settings: TableSettings
    day: date | None
    """Of a game of the day."""
    resting: bool
    """Everyone has left the running game, and it waits for them."""
    resigned: Sequence[int]
    """The seats that gave the match up."""
    hints_used: int
    """Looks at a card by taking back count too."""
    house_rules: dict[str, bool | int | list[int]]
    """Those in force, be they the set's, the settings' or a person's head start."""
    variations: Sequence[Variation]
    """What sets the game apart: before the start what the settings allow, and from then on what has happened."""
    you: You | None
    """Null for a spectator."""
    seats: list[Seat]
    waiting_for: Sequence[int]
    """The seats whose person or bot must act."""
    time_left: list[TimeLeft]
    """For each of those people, if the table has a `move_time`."""
    scores: Sequence[int]
    winners: Sequence[int]


class TableRung(Message):
    rung: str
    stars: int
    """That this game has earned its person: 0 unless it is won."""


class View(Listing):
    """A table as the caller may see it."""

    version: int
    """Grows with every stored change."""
    as_of: int
    """The server's clock, in microseconds, at the last change, stored or not. It orders views of one version."""
    over: bool
    to_move: Sequence[int]
    acts_for: Sequence[int]
    """The seats whose moves you may send now."""
    legal: Sequence[str]
    """Those moves. A lean view of a game with pieces to pick has none."""
    moves: Sequence[str]
    """The game so far, each card that you may not see written `?`."""
    proposal: str | None
    """What a bot would do, where a person decides for it."""
    chance_due: bool
    """You may enter the real dice that were thrown."""
    correctable: bool
    """You may take back the last real dice."""
    corrections: int
    """How often moves were taken back. When it changes, forget the log that you have."""
    take_back: TakeBack | None
    """What taking back would undo for you now."""
    requests: list[TableRequest]
    decided: bool
    """The winner cannot change any more, so the match may be finished now."""
    standard_set: bool
    """The set is the standard one at the table's difficulty, judged by its content, whatever its house rules."""
    ladder: TableRung | None
    """If the table is set up as a rung of its game's ladder."""
    warming_up: bool
    """The expert is still being loaded or compiled."""
    scene: Scene | None
    """What the page draws; particular to the game. Null before the start."""
    log: list[LogEntry]
    """The moves after `log_from`."""
    chat: list[ChatLine]
    spectators: int
    rematch: str | None
    """The next table of the same people."""
