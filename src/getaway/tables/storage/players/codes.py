"""Pairing and recovery codes, as hashes, and the count of wrong ones."""

import math
import secrets
from datetime import UTC, datetime

from sqlalchemy import Connection, Row, delete, insert, or_, select

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.players import codes as rules
from getaway.tables.domain.players.messages import Pairing
from getaway.tables.domain.tokens import Key, digest
from getaway.tables.storage.players import devices
from getaway.tables.storage.rows import in_utc
from getaway.tables.storage.schema import codes, wrong_codes
from getaway.tables.storage.store import Store


def add_pairing(store: Store, device: Key) -> Pairing:
    short, long, now = rules.new_code(rules.SHORT), rules.new_code(rules.LONG), datetime.now(UTC)
    keys = {"key": rules.key_of_code(long, store.secret), "short_key": rules.key_of_code(short, store.secret)}
    with devices.changing(store, device) as (connection, player):
        _drop_expired(connection)
        connection.execute(insert(codes), {**keys, "player": player, "device": device, "created": now})
    return {"code": short, "long_code": long, "expires": now + rules.PAIRING_TIME}


def replace_recovery(store: Store, device: Key) -> str:
    code = rules.new_code(rules.LONG)
    with devices.changing(store, device) as (connection, player):
        connection.execute(delete(codes).filter_by(player=player, device=None))
        row = {"key": rules.key_of_code(code, store.secret), "player": player, "created": datetime.now(UTC)}
        connection.execute(insert(codes), row)
    return code


def owner(store: Store, code: str, household: str) -> Key:
    """The player whose code this is. A wrong one is counted; a right long one passes whatever the count."""
    source = digest(store.secret, household)
    with devices.in_turn(store) as connection:
        found = _find(store, connection, code)
        if found is None or rules.is_short(code):
            _require_tries_left(connection, source)
        if found:
            return Key(found.player)
        row = {"id": secrets.token_hex(16), "source": source, "created": datetime.now(UTC)}
        connection.execute(insert(wrong_codes), row)
    raise _bad_code()


def use(store: Store, connection: Connection, code: str) -> Key:
    """The player whose code this is, which `owner` must have passed. A pairing code is spent."""
    if (found := _find(store, connection, code)) is None:
        raise _bad_code()
    if found.device:
        connection.execute(delete(codes).filter_by(key=found.key))
    return Key(found.player)


def drop_expired(store: Store) -> None:
    with devices.in_turn(store) as connection:
        _drop_expired(connection)


def _find(store: Store, connection: Connection, code: str) -> Row[str, str, str | None] | None:
    _drop_expired(connection)
    key = rules.key_of_code(code, store.secret)
    query = select(codes.c.key, codes.c.player, codes.c.device)
    return connection.execute(query.where(or_(codes.c.key == key, codes.c.short_key == key))).first()


def _drop_expired(connection: Connection) -> None:
    expired = datetime.now(UTC) - rules.PAIRING_TIME
    connection.execute(delete(codes).where(codes.c.device.is_not(None), codes.c.created <= expired))
    connection.execute(delete(wrong_codes).where(wrong_codes.c.created <= expired))


def _require_tries_left(connection: Connection, source: str) -> None:
    """A refused try is not counted, so one address can use up only its own few."""
    wrong = connection.execute(select(wrong_codes).order_by(wrong_codes.c.created)).all()
    own = [row for row in wrong if row.source == source]
    for counted, most in ((own, rules.WRONG_FROM_ONE), (wrong, rules.WRONG_FROM_ALL)):
        if len(counted) >= most:
            seconds = math.ceil((in_utc(counted[0].created) + rules.PAIRING_TIME - datetime.now(UTC)).total_seconds())
            message = f"too many wrong codes; scan the QR code instead, or try again in {seconds} s"
            raise Refusal(Reason.WRONG_CODES, message, seconds=seconds)


def _bad_code() -> Refusal:
    return Refusal(Reason.BAD_CODE, "this code is wrong, has been used, or is more than ten minutes old")
