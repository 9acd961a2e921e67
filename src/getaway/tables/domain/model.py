"""A table as an immutable value. Every change is a function from one table to the next."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from enum import StrEnum, auto
from typing import NamedTuple, Self

import msgspec

from getaway.coach.notes import Maker
from getaway.core.protocol import GameKind, GameSet, Json, Move, State
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.settings import Settings
from getaway.tables.domain.tokens import Key

REMEMBERED_REQUESTS = 16
CHECKPOINT_EVERY = 100
"""Moves, at least."""
NO_MEMBER, FIRST_MEMBER = 0, 1
EXPERT = "expert"
STAND_IN = "normal"
REMOTE = "remote"
NOBODY: frozenset[int] = frozenset()


class Status(StrEnum):
    WAITING = auto()
    PLAYING = auto()
    OVER = auto()
    ABANDONED = auto()


class Origin(StrEnum):
    """Of a table that its players did not set up and play from the first move."""

    RETRY = auto()
    UPLOAD = auto()
    DAILY = auto()


class Variation(StrEnum):
    """Something that sets a game apart from a plain one."""

    HINTS = auto()
    LOOKS = auto()
    OPEN_HANDS = auto()
    REAL_DICE = auto()
    HOUSE_RULES = auto()


@dataclass(frozen=True, slots=True)
class Seat:
    """Open, a member's, a bot's, or a member's with a bot standing in."""

    member: int | None = None
    bot: str | None = None
    name: str | None = None
    marks: tuple[str, ...] = ()
    head_start: int = 0
    hints: bool = False
    """Its person has hints even where the table has none."""
    club_member: str | None = None
    """For whom it counts, at a club's table."""
    remote: bool = False
    """Its member is someone's own bot, which sends its moves as a person does."""

    @property
    def open(self) -> bool:
        return self.member is None and self.bot is None

    @property
    def played_by_member(self) -> bool:
        return self.member is not None and self.bot is None

    @property
    def played_by_person(self) -> bool:
        return self.played_by_member and not self.remote

    @property
    def is_bots(self) -> bool:
        """Whether the seat belongs to a bot, the server's or a remote one."""
        return self.remote or (self.member is None and self.bot is not None)

    @property
    def bot_playing(self) -> str | None:
        return self.bot or (REMOTE if self.remote else None)

    @property
    def stand_in(self) -> bool:
        return self.member is not None and self.bot is not None


class Hint(NamedTuple):
    """A seat had a hint after this many moves."""

    after: int
    seat: int


class Grant(NamedTuple):
    """The player or private link with this key acts for this member: one party, which may hold several seats."""

    key: Key
    member: int


class Receipt(NamedTuple):
    """A request that was carried out, remembered so that its repeat changes nothing."""

    request: str
    member: int


class TakeBackRequest(NamedTuple):
    """A token asks to take back its decision. That lapses once it is no longer the token's last."""

    id: str
    key: Key
    start: int
    """The decision's index in the log."""
    agreed: tuple[int, ...] = ()
    """The seats that have said yes."""


class SeatRequest(NamedTuple):
    """A token asks to act for a member."""

    id: str
    key: Key
    member: int


class Countdown(NamedTuple):
    """The time in which the person in one seat must decide a seat's move, most often their own."""

    seat: int
    person: int
    ends: float | None
    """In the servers' running time, or while the game rests in seconds from now. None once it has run out."""


class Place(NamedTuple):
    """Of a table in its club's evening. All three are counted from 1."""

    evening: int
    round: int
    table: int
    called: bool = False
    """The organiser has ended the round, so bots finish the game."""


class ChatLine(NamedTuple):
    number: int
    request: str
    name: str | None
    seat: int | None
    text: str | None
    phrase: str | None
    member: int | None = None
    """Whose line it is. None where it was stored without one."""


class Made(NamedTuple):
    """A move as it is stored."""

    move: Move
    request: str | None = None
    maker: Maker | None = None
    """None for chance, and for moves that were stored without one."""


class Logged(NamedTuple):
    """A played move with all that a view needs of it, so that a view costs no replay."""

    move: Move
    text: str
    masked: str | None
    """How it reads to those who may not see all of it, if there are any."""
    seen_by: frozenset[int]
    events: msgspec.Raw
    """As JSON, which takes a fraction of the memory."""
    request: str | None
    maker: Maker | None
    checkpoint: State | None = None
    """The position after it, now and then, from which a replay can start. Only the server's dice and deals have one."""

    @property
    def made(self) -> Made:
        return Made(self.move, self.request, self.maker)


class Progress(NamedTuple):
    """What is stored of the position, so that tables can be listed and resumed without a replay."""

    waiting_for: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    bots_due: bool = False
    margins: tuple[int, ...] = ()
    """Once it is over: by how much each seat has won."""
    stood_in: tuple[int, ...] = ()
    """Once it is over: the people's seats for which a bot has moved."""


@dataclass(frozen=True, kw_only=True)
class Heading:
    """A table without its game."""

    id: str
    kind: GameKind
    status: Status
    seats: tuple[Seat, ...]
    host: int = FIRST_MEMBER
    settings: Settings
    set_name: str
    house_rules: Json = field(default_factory=dict)
    """Those in force, be they the set's, the settings' or a person's head start."""
    online: bool = False
    club: str | None = None
    evening: Place | None = None
    sealed: bool = False
    """Its round is still running at some table. See `seals`."""
    grants: frozenset[Grant]
    updated: datetime = field(default_factory=lambda: datetime.now(UTC))
    origin: Origin | None = None
    day: date | None = None
    """Of a game of the day."""
    hints: tuple[Hint, ...] = ()
    looks: int = 0
    """How many of the hints were looks at another seat's cards."""
    corrections: int = 0
    """How often moves were taken back. Only while it stays the same does the log just grow."""
    resting: bool = False
    """Everyone has left a running game, so its bots wait."""
    resigned: tuple[int, ...] = ()
    countdowns: tuple[Countdown, ...] = ()

    def members(self, key: Key | None) -> frozenset[int]:
        """The members that a token acts for: one, unless it has claimed another's private link."""
        return frozenset(grant.member for grant in self.grants if grant.key == key)

    def seats_of(self, key: Key | None) -> tuple[int, ...]:
        members = self.members(key)
        return tuple(number for number, seat in enumerate(self.seats, 1) if seat.member in members)

    def seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self.seats):
            raise Refusal(Reason.INVALID, f"this table has seats 1 to {len(self.seats)}", seat=number)
        return self.seats[number - 1]

    @property
    def ended(self) -> bool:
        return self.status in (Status.OVER, Status.ABANDONED)

    @property
    def kept(self) -> bool:
        """Otherwise it is deleted. A club keeps its finished games, since its standings follow from them."""
        return bool(self.grants) or (self.club is not None and self.status is Status.OVER)

    def require_member(self, key: Key) -> int:
        members = self.members(key)
        if not members:
            raise Refusal(Reason.NOT_YOUR_SEAT, "you are only watching this table")
        return min(members)

    def require_host(self, key: Key) -> None:
        if self.host not in self.members(key):
            raise Refusal(Reason.NOT_HOST, "only the host can do that")

    def require_own(self, key: Key, number: int) -> Seat:
        seat = self.seat(number)
        if seat.member not in self.members(key):
            raise Refusal(Reason.NOT_YOUR_SEAT, f"seat {number} is not yours", seat=number)
        return seat

    def require_no_evening(self) -> None:
        """Before a game is cut short. An evening compares whole games."""
        if self.evening:
            raise Refusal(Reason.EVENING, "an evening's game is played to its end; if you leave, a bot finishes it")

    def require_unended(self) -> None:
        if self.ended:
            self.require_status(Status.PLAYING)

    def require_status(self, status: Status) -> None:
        """Refuse unless the table is waiting, or playing, as asked."""
        if self.status is status:
            return
        if self.status is Status.ABANDONED:
            raise Refusal(Reason.ABANDONED, "this game was abandoned")
        if status is Status.WAITING:
            raise Refusal(Reason.ALREADY_STARTED, "this game has already started")
        if self.status is Status.WAITING:
            raise Refusal(Reason.NOT_STARTED, "this game has not started yet")
        raise Refusal(Reason.GAME_OVER, "this game is over")


@dataclass(frozen=True, kw_only=True)
class Table(Heading):
    version: int = 1
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    secret: str = field(default_factory=lambda: secrets.token_hex(16))
    """Seeds the bots, never the dice, so that a proposal is the same after a restart."""
    chosen_set: GameSet
    """The set before the difficulty is applied."""
    last_member: int = 1
    receipts: tuple[Receipt, ...] = ()
    rematch: str | None = None
    dice_key: str | None = None
    """Fixes the luck of a game of the day, or of an evening's round. Any other game's is drawn as it is needed."""
    chat: tuple[ChatLine, ...] = ()
    log: tuple[Logged, ...] = ()
    state: State | None = None
    undoable: tuple[State, ...] = ()
    """The position before each move since the server last threw or dealt."""
    longest_log: int = 0
    """How long the log was before a seat reopened its writing in this turn."""
    exposed: tuple[int, ...] = ()
    """The seats that have taken back a card since the last move, which everyone has seen."""
    take_back_request: TakeBackRequest | None = None
    seat_requests: tuple[SeatRequest, ...] = ()

    @property
    def position(self) -> State:
        if self.state is None:
            raise Refusal(Reason.NOT_STARTED, "this game has not started yet")
        return self.state

    def visible_seats(self, key: Key | None) -> tuple[int, ...]:
        """The seats whose cards a token may see. Open hands are for people, not for someone's bot."""
        own = self.seats_of(key)
        lie_open = self.settings.open_hands and not (own and all(self.seat(number).remote for number in own))
        return tuple(range(1, len(self.seats) + 1)) if (self.ended and not self.sealed) or lie_open else own

    def moves_seen_by(self, seats: Collection[int], start: int = 0) -> list[str]:
        log = self.log[start:]
        return [entry.masked if entry.masked and entry.seen_by.isdisjoint(seats) else entry.text for entry in log]

    def stood_in_at(self, entry: Logged) -> int | None:
        """The seat of the person for whom a bot made this move, if one did."""
        seat = entry.move.seat
        by_bot = isinstance(entry.maker, str) and entry.maker != REMOTE
        return seat if seat and by_bot and self.seats[seat - 1].member is not None else None

    def before(self, index: int) -> State:
        """The position before the log's move of this index, which must be undoable."""
        return self.undoable[index - len(self.log)]

    def but(self, **changes: object) -> Self:
        """`dataclasses.replace`, unchecked and ten times as quick, for the steps that every move takes."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), **changes)
        return twin

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[: number - 1], seat, *self.seats[number:]))

    def with_receipt(self, request: str, member: int) -> Self:
        return replace(self, receipts=(*self.receipts, Receipt(request, member))[-REMEMBERED_REQUESTS:])

    def receipt(self, request: str) -> Receipt | None:
        return next((receipt for receipt in self.receipts if receipt.request == request), None)


def first_position(table: Table) -> State:
    return table.kind.start(table.position.set, len(table.seats), table.settings.rounds)


def rewound(table: Table, moves: int) -> Table:
    """The table after its first moves. This replays those since a checkpoint, so keep it off the event loop."""
    log = table.log
    if moves > len(log):
        raise Refusal(Reason.INVALID, f"this game has only {len(log)} moves", moves=len(log))
    if moves >= len(log) - len(table.undoable):
        state = table.before(moves) if moves < len(log) else table.position
    else:
        start = next((at for at in range(moves, 0, -1) if log[at - 1].checkpoint), 0)
        state = (start and log[start - 1].checkpoint) or first_position(table)
        for entry in log[start:moves]:
            state = state.play_unchecked(entry.move)
    return replace(table, state=state, log=log[:moves], undoable=())


def cut(table: Table, moves: int) -> Table:
    """The table after its first moves, where all the later ones are undoable."""
    undoable = table.undoable[: moves - len(table.log)]
    return replace(table, state=table.before(moves), log=table.log[:moves], undoable=undoable)


def extended(table: Table, moves: Iterable[Made]) -> Table:
    """The table after more moves."""
    state, undoable = table.position, list(table.undoable)
    added: list[Logged] = []
    for made in moves:
        undoable.append(state)
        before, state = state, state.play(made.move)
        entry = log_entry(table.kind, before, made, state)
        if made.move.seat is None and not table.settings.real_dice:
            undoable.clear()
            latest = (*table.log[-CHECKPOINT_EVERY:], *added[-CHECKPOINT_EVERY:])[-CHECKPOINT_EVERY:]
            if len(latest) == CHECKPOINT_EVERY and not any(earlier.checkpoint for earlier in latest):
                entry = entry._replace(checkpoint=state)
        added.append(entry)
    status = Status.OVER if state.over else table.status
    return table.but(state=state, log=table.log + tuple(added), undoable=tuple(undoable), status=status)


def log_entry(kind: GameKind, before: State, made: Made, after: State) -> Logged:
    return told_entry(
        kind, after.players, made, msgspec.Raw(msgspec.json.encode(kind.events(before, made.move, after)))
    )


def told_entry(kind: GameKind, players: int, made: Made, events: msgspec.Raw) -> Logged:
    """For a move whose events are known."""
    move, request, maker = made
    text = str(move)
    if (masked := kind.mask(move, ())) == text:
        return Logged(move, text, None, NOBODY, events, request, maker)
    seen_by = frozenset(seat for seat in range(1, players + 1) if kind.mask(move, (seat,)) == text)
    return Logged(move, text, masked, seen_by, events, request, maker)
