"""The responses that routes put together themselves. The others are defined beside the code that builds them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, NotRequired

from getaway.core.protocol import GameKind, GameSet
from getaway.messages import Error, Message, SetData
from getaway.tables.domain.messages import Listing, Previews


class Failure(Message):
    error: Error


class Picked(Message):
    previews: Previews


class Verdict(Message):
    error: Error | None
    """Null if the moves would be accepted."""


class Done(Message):
    pass


class Access(Message):
    id: str
    """The table, or the club."""
    token: str
    """Send it as `Authorization: Bearer`, and keep it secret."""


class Claimed(Access):
    latest: str
    """The last rematch in which you have the seats too, or else the same table."""


class TableSet(Message):
    set: SetData
    """As it is played, or will be."""
    chosen: SetData
    """Before the difficulty was applied."""


class Link(Message):
    token: str
    """Acts for you at this table alone."""


class Listings(Message):
    tables: list[Listing]


class HintUse(Message):
    move: int
    """The number of the move that was next, from 1."""
    seat: int


class Record(Message):
    """A whole game, as `getaway replay` reads it."""

    format: int
    game: str
    players: list[str]
    rounds: NotRequired[int]
    date: datetime
    bots: list[str | None]
    """The bot that now plays each seat."""
    made_by: NotRequired[dict[str, int | str]]
    """By a move's number, the person's seat or the bot that made it, where `bots` would suggest another."""
    hints: NotRequired[list[HintUse]]
    real_dice: NotRequired[bool]
    open_hands: NotRequired[bool]
    resigned: NotRequired[list[int]]
    decided: NotRequired[bool]
    """It was finished early, since the winner could not change."""
    set: SetData
    moves: list[str]


class Lineup(Message):
    roles: list[str]
    """What each seat starts as."""
    rounds: list[int]
    """The match lengths to offer, the usual one first. Empty if the game has no rounds."""


class HouseRule(Message):
    key: str
    type: Literal["switch", "number", "seats"]
    """True or false, a number, or a number for each of four seats."""
    default: bool | int | Sequence[int]
    low: int
    high: int
    rough: bool
    """The coach's odds are less exact while it is on."""


def house_rules(kind: GameKind, game_set: GameSet) -> list[HouseRule]:
    return [
        {
            "key": rule.key,
            "type": rule.type,
            "default": rule.default,
            "low": rule.low,
            "high": rule.high,
            "rough": rule.rough,
        }
        for rule in kind.house_rules(game_set)
    ]


class Preset(Message):
    house_rules: Mapping[str, bool | int | Sequence[int]]
    own_set: bool
    """It brings its own sheets or deck, and so goes with no other set."""


class Rung(Message):
    """A table for one person that is made with these values counts as this rung."""

    key: str
    seats: list[str]
    difficulty: str | None
    preset: str | None
    house_rules: Mapping[str, bool | int | Sequence[int]]
    margins: tuple[int, int]
    """By how much it must be won for a second star, and without a hint for a third."""


class Game(Message):
    players: tuple[int, int]
    """The fewest and the most."""
    tables: dict[str, Lineup]
    """By the number of players."""
    bots: list[str]
    """Weakest first."""
    difficulties: list[str]
    house_rules: list[HouseRule]
    """With the ranges that the standard set allows."""
    presets: dict[str, Preset]
    hidden_hands: bool
    """Whether it has hands, which a table can lay open."""
    real_dice: bool
    """Whether a table can take its dice from a real one."""
    daily: bool
    """Whether it has a game of the day."""
    puzzles: bool
    puzzle_count: int
    ladder: list[Rung]
    """Easiest first. It may be empty."""


class Server(Message):
    id: str
    """Names its database, in which alone its tokens hold. It stays the same when the address changes."""
    version: str
    build: str
    """Changes whenever the page's files do. A page that was loaded from another build should reload."""
    loopback: bool
    """Only this machine can reach it."""
    addresses: list[str]
    """Where others on its network can open it."""
    public_url: str | None
    """The page's address for invitations, if the host has given one."""
    push_key: str
    """The `applicationServerKey` for a browser's push subscription."""
    games: dict[str, Game]
    knows_you: bool
    """Your token or cookie holds here."""


class QrCode(Message):
    rows: list[str]
    """1 is dark. Draw it with a light margin of four modules."""


class Health(Message):
    status: Literal["ok"]
