"""What the server answers. These describe the API; the tests hold every answer to them."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from getaway.tables.model import Origin, Status

Pair = Annotated[list[int], Field(min_length=2, max_length=2)]


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Error(Answer):
    code: str
    """For programs, and for translation."""
    message: str
    """In English."""
    facts: dict[str, Any]
    """The values that the message mentions."""


class Failure(Answer):
    error: Error


class Verdict(Answer):
    error: Error | None
    """Null if the moves would be accepted."""


class Access(Answer):
    id: str
    """The table."""
    token: str
    """Send it as `Authorization: Bearer`, and keep it secret."""


class Claimed(Access):
    latest: str
    """The last rematch in which you have the seats too, or else the same table."""


class TableSet(Answer):
    set: dict[str, Any]
    """As it is played, or will be."""
    chosen: dict[str, Any]
    """Before the difficulty was applied."""


class TakeBack(Answer):
    seat: int
    """Of the person whose decision it was."""
    moves: list[str]
    """The decision."""
    replies: int
    """How many later moves go with it."""
    asks: list[int]
    """The seats that must agree. With none, it acts at once."""
    look: bool
    """It undoes another seat's card, which the record would note as a hint."""


class TableRequest(Answer):
    id: str
    kind: Literal["take_back", "seat"]
    seat: int
    """The seat that wants to take back, or that is asked for."""
    mine: bool
    yours_to_answer: bool
    waiting_for: list[int]
    """A take-back needs a yes from all of these seats, and a seat from any."""
    moves: list[str]
    """The decision to be taken back."""


class Link(Answer):
    token: str
    """Acts for you at this table alone."""


class Settings(Answer):
    difficulty: str | None
    rounds: int | None
    """Null for the usual number."""
    pace: float
    set_name: str
    hints: bool
    """Whether hints and odds are given while the game runs."""
    real_dice: bool
    origin: Origin | None
    """Null for a game that its players set up and played here from its first move."""


class You(Answer):
    seats: list[int]
    host: bool


class Seat(Answer):
    seat: int
    kind: Literal["human", "bot", "open"]
    name: str | None
    bot: str | None
    """The bot that plays the seat, as its own or as a stand-in."""
    stand_in: bool
    """A bot plays it for its person."""
    mine: bool
    host: bool
    connected: bool
    """Its person has a socket open."""
    marks: list[str]
    """The dice that its person would like."""


class LogEntry(Answer):
    n: int
    """The move's number, from 1."""
    events: list[dict[str, Any]]
    """What everyone saw happen."""


class ChatLine(Answer):
    id: int
    """Rises with every line."""
    name: str | None
    seat: int | None
    text: str | None
    phrase: str | None


class Listing(Answer):
    id: str
    game: str
    status: Status
    online: bool
    """It was made with a waiting room."""
    updated: datetime
    settings: Settings
    day: date | None
    """Of a game of the day."""
    resting: bool
    """Everyone has left the running game, and it waits for them."""
    resigned: list[int]
    """The seats that gave the match up."""
    hints_used: int
    """Looks at a card by taking back count too."""
    you: You | None
    """Null for a spectator."""
    seats: list[Seat]
    waiting_for: list[int]
    """The seats whose person or bot must act."""
    scores: list[int]
    winners: list[int]


class Listings(Answer):
    tables: list[Listing]


class View(Listing):
    """A table as the caller may see it."""

    version: int
    """Grows with every stored change."""
    as_of: int
    """The server's clock, in microseconds, at the last change, stored or not. It orders views of one version."""
    over: bool
    to_move: list[int]
    acts_for: list[int]
    """The seats whose moves you may send now."""
    legal: list[str]
    """Those moves."""
    moves: list[str]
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
    """The set is the standard one at the table's difficulty, judged by its content."""
    warming_up: bool
    """The expert is still being loaded or compiled."""
    scene: dict[str, Any] | None
    """What the page draws; particular to the game. Null before the start."""
    log: list[LogEntry]
    """The moves after `log_from`."""
    chat: list[ChatLine]
    spectators: int
    rematch: str | None
    """The next table of the same people."""


class HintUse(Answer):
    move: int
    """The number of the move that was next, from 1."""
    seat: int


class Record(Answer):
    """A whole game, as `getaway replay` reads it."""

    format: int
    game: str
    players: list[str]
    rounds: int | None = None
    date: datetime
    bots: list[str | None]
    """The bot that now plays each seat."""
    hints: list[HintUse] = []
    real_dice: bool = False
    resigned: list[int] = []
    decided: bool = False
    """It was finished early, since the winner could not change."""
    set: dict[str, Any]
    moves: list[str]


class Game(Answer):
    players: Pair
    """The fewest and the most."""
    bots: list[str]
    """Weakest first."""
    difficulties: list[str]
    real_dice: bool
    """Whether a table can take its dice from a real one."""
    daily: bool
    """Whether it has a game of the day."""
    puzzles: bool


class Server(Answer):
    id: str
    """Names its database, in which alone its tokens hold. It stays the same when the address changes."""
    version: str
    loopback: bool
    """Only this machine can reach it."""
    addresses: list[str]
    """Where others on its network can open it."""
    games: dict[str, Game]


class QrCode(Answer):
    rows: list[str]
    """1 is dark. Draw it with a light margin of four modules."""


class Health(Answer):
    status: Literal["ok"]
