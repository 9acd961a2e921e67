"""Tables that begin with moves already made: a second try at a position, and an uploaded record."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from getaway.coach import notes
from getaway.core.errors import GetawayError, InvalidRecord
from getaway.core.game import Game
from getaway.library import read_record, replay
from getaway.registry import find_game
from getaway.tables.domain import given_sets, seals
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import (
    EXPERT,
    FIRST_MEMBER,
    Grant,
    Hint,
    Made,
    Origin,
    Seat,
    Status,
    Table,
    extended,
    rewound,
)
from getaway.tables.domain.people import talk
from getaway.tables.domain.playing import endings, play
from getaway.tables.domain.settings import MAX_ROUNDS, Settings
from getaway.tables.domain.tokens import Key


def retry(table: Table, table_id: str, key: Key, at: int, seat: int | None) -> Table:
    """The caller plays on with bots after `at` moves. This replays them, so keep it off the event loop."""
    if not table.ended:
        raise Refusal(Reason.NOT_OVER, "a position can be tried again once its game is over")
    seals.require_lifted(table)
    if seat is not None:
        table.seat(seat)
    past = rewound(table, at)
    if past.position.over:
        raise Refusal(Reason.INVALID, f"the game is over after {at} moves", moves=at)
    new = play.draw_chance(
        Table(
            id=table_id,
            kind=table.kind,
            status=Status.PLAYING,
            seats=tuple(
                Seat(bot=old.bot if old.member is None else EXPERT, head_start=old.head_start) for old in table.seats
            ),
            settings=replace(table.settings, hints=None, real_dice=False, move_time=None),
            chosen_set=table.chosen_set,
            set_name=table.set_name,
            house_rules=table.house_rules,
            origin=Origin.RETRY,
            grants=frozenset({Grant(key, FIRST_MEMBER)}),
            log=tuple(entry._replace(request=None) for entry in past.log),
            state=past.state,
        )
    )
    number = new.position.to_move[0] if seat is None else seat
    if number not in new.position.to_move:
        raise Refusal(Reason.INVALID, f"seat {number} is not to move after {at} moves", seat=number)
    name = table.seat(number).name if number in table.seats_of(key) else None
    return new.with_seat(number, Seat(FIRST_MEMBER, name=name, head_start=table.seat(number).head_start))


def upload(table_id: str, key: Key, content: bytes) -> Table:
    """A record as an ended table. This replays it, so keep it off the event loop."""
    game = _read(content)
    kind, states, bots, now = game.kind, game.states, notes.bots(game), datetime.now(UTC)
    seats = (
        Seat(None if number in bots else FIRST_MEMBER, bots.get(number), _name(name, number))
        for number, name in enumerate(game.players, 1)
    )
    real_dice = game.extra.get("real_dice") is True and kind.real_dice
    open_hands = game.extra.get("open_hands") is True and kind.hidden_hands
    start = Table(
        id=table_id,
        kind=kind,
        status=Status.PLAYING,
        seats=tuple(seats),
        settings=Settings(rounds=game.rounds, real_dice=real_dice, open_hands=open_hands),
        chosen_set=game.state.set,
        set_name=game.state.set.name,
        house_rules=game.state.set.house_rules,
        origin=Origin.UPLOAD,
        hints=tuple(Hint(*use) for use in sorted(notes.hints(game))),
        grants=frozenset({Grant(key, FIRST_MEMBER)}),
        created=_date(game) or now,
        state=states[0],
    )
    table = extended(
        start, [Made(move, maker=maker) for move, maker in zip(game.moves, notes.makers(game), strict=True)]
    )
    if game.over:
        return table
    if (resigned := notes.resigned(game)) or (game.extra.get("decided") is True and endings.is_decided(table)):
        return replace(table, status=Status.OVER, resigned=resigned)
    return replace(table, status=Status.ABANDONED)


def _read(content: bytes) -> Game:
    try:
        record = read_record(content)
        if (record.rounds or 0) > MAX_ROUNDS:
            raise Refusal(Reason.INVALID_RECORD, f"a table has at most {MAX_ROUNDS} rounds", max=MAX_ROUNDS)
        game_set = find_game(record.game).read_set(given_sets.with_short_name(record.set.to_data()), strict=False)
        return replay(replace(record, set=game_set), seed=None, manual=True)
    except InvalidRecord as error:
        raise Refusal(Reason.INVALID_RECORD, str(error), **{**error.facts, "cause": error.code}) from None


def _name(name: str, number: int) -> str | None:
    """A name that no table would take is cut short, or else left out."""
    with suppress(GetawayError):
        return None if name == f"Player {number}" else talk.clean_name(name.strip()[: talk.MAX_NAME])
    return None


def _date(game: Game) -> datetime | None:
    with suppress(ValueError, TypeError, KeyError, OverflowError):
        return datetime.fromisoformat(game.extra["date"]).astimezone(UTC)
    return None
