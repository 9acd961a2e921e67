"""What people say at a table: their names, the chat, and the marks on the dice that they would like."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import ChatLine, Status, Table
from getaway.tables.domain.tokens import Key, digest

MAX_NAME = 40
MAX_CHAT_TEXT = 500
CHAT_LINES = 50


def clean_name(name: str) -> str:
    name = _one_line(name)
    if not 1 <= len(name) <= MAX_NAME or _has_controls(name):
        raise Refusal(Reason.BAD_NAME, f"a name has 1 to {MAX_NAME} characters and no control codes", max=MAX_NAME)
    return name


def say(table: Table, key: Key, request_id: str, text: str | None = None, phrase: str | None = None) -> Table:
    member = table.require_member(key)
    request = digest(member, request_id)
    if any(line.request == request for line in table.chat):
        return table
    if text is not None:
        text = _one_line(text)
        if not 1 <= len(text) <= MAX_CHAT_TEXT or _has_controls(text):
            message = f"a chat line has 1 to {MAX_CHAT_TEXT} characters and no control codes"
            raise Refusal(Reason.INVALID, message, max=MAX_CHAT_TEXT)
    return with_line(table, request, member, min(table.seats_of(key), default=None), text, phrase)


def with_line(table: Table, request: str, member: int, seat: int | None, text: str | None, phrase: str | None) -> Table:
    number = table.chat[-1].number + 1 if table.chat else 1
    line = ChatLine(number, request, table.seat(seat).name if seat else None, seat, text, phrase, member)
    return replace(table, chat=(*table.chat, line)[-CHAT_LINES:])


def mark(table: Table, key: Key, number: int, marks: Sequence[str]) -> Table:
    table.require_status(Status.PLAYING)
    return table.with_seat(number, replace(table.require_own(key, number), marks=tuple(marks)))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _has_controls(text: str) -> bool:
    """Control codes and lone surrogates, which a terminal or a database would choke on."""
    return any(unicodedata.category(character) in ("Cc", "Cs") for character in text)
