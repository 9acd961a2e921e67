"""Parses the JSON of records and the TOML of set files, and explains a mistake in a user's words."""

import json
import re
from typing import Any

import tomli

from getaway.core.errors import GetawayError, InvalidRecord, InvalidSet, shorten

MAX_DEPTH = 32
MAX_KEY_PARTS = 64

_QUOTED_OR_ODD_SPACE = re.compile(r"""("(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?)|[\xa0\u2007\u202f]""")
_CURLY_QUOTE = re.compile("[\u2018-\u201e]")
_USE_STRAIGHT_QUOTES = 'use straight quotes (") in place of curly ones'
_FENCE = re.compile(r"^[ \t]*(```|~~~)", re.MULTILINE)
_REMOVE_FENCE = "remove the lines of ``` that were pasted with it, and any text outside them"

# The parsers' own words, by how they begin. What is not listed is shown as it is.
_PLAINER = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
    "Expecting property name": 'a key in double quotes (") belongs here',
    "Expecting value": 'a number, a list or text in double quotes (") belongs here',
    "Invalid control character": "a closing quote is missing, or the text holds a tab",
    "Extra data": "the record has ended, but more text follows",
    "Invalid statement": "a line must be key = value, a [heading] or a # comment",
    "Invalid value": "a value must be a number, a list or text in quotes",
    "Expected newline": "only a # comment may follow a value on its line",
    "Unclosed": "a comma or a closing bracket is missing before this",
    "Illegal character '\\n'": "a closing quote is missing",
    "Cannot overwrite": "this key is given twice",
    "Cannot declare": "this heading is given twice",
}


def whole(value: Any) -> Any:
    """3 for 3.0, as spreadsheets write it; anything else unchanged."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def is_quoted_number(value: object) -> bool:
    return isinstance(value, str) and value.strip().isdecimal()


def parse_toml(text: str) -> dict[str, Any]:
    """A set file's content. An error's facts give the `line` and the `cause`, where those are known."""
    lines = _lines(text)
    try:
        # The parser's time and memory grow with the square of the parts of a key such as a.b.c.
        if any(len(re.findall(r"\.+", line)) > MAX_KEY_PARTS for line in lines if "." in line):
            raise RecursionError
        data = tomli.loads("\n".join(lines))
    except RecursionError:
        raise InvalidSet("the file is nested too deeply to be a set", "set_syntax") from None
    except tomli.TOMLDecodeError as error:
        raise _toml_mistake(error, lines[error.lineno - 1]) from None
    except ValueError:
        raise InvalidSet("the file holds a number with too many digits", "set_syntax") from None
    if not data:
        problem = "the file is empty, or holds only comments; getaway sets export writes a set to start from"
        raise InvalidSet(problem, "set_missing", {"key": "game", "cause": "empty"})
    return data


def parse_json(text: str) -> Any:
    """A record's content."""
    if not text.strip():
        raise InvalidRecord("the file is empty")
    try:
        return _clean(json.loads("\n".join(_lines(text)), object_pairs_hook=_without_repeats), MAX_DEPTH)
    except RecursionError:
        raise InvalidRecord("the file is nested too deeply to be a record") from None
    except json.JSONDecodeError as error:
        raise _json_mistake(error) from None
    except GetawayError:
        raise
    except ValueError:
        raise InvalidRecord("the file holds a number with too many digits") from None


def _lines(text: str) -> list[str]:
    """Whatever the line ending, and without the no-break spaces that pasting leaves between values."""
    lines = re.split("\r\n?|\n", text)
    return [_QUOTED_OR_ODD_SPACE.sub(lambda found: found[1] or " ", line) for line in lines]


def _toml_mistake(error: tomli.TOMLDecodeError, line: str) -> InvalidSet:
    facts: dict[str, Any] = {"line": error.lineno}
    if fence := _FENCE.search(error.doc):
        facts = {"line": error.doc.count("\n", 0, fence.start()) + 1, "cause": "fence"}
        return InvalidSet(f"line {facts['line']} is Markdown: {_REMOVE_FENCE}", "set_syntax", facts)
    if error.doc.lstrip().startswith("{"):
        return InvalidSet("the file is JSON, as a game's record is; a set file is TOML", "set_syntax", facts)
    problem = _USE_STRAIGHT_QUOTES if _CURLY_QUOTE.search(line) else _plainer(error.msg)
    place = f"line {error.lineno}, column {error.colno}, {shorten(line.strip())}"
    return InvalidSet(f"the file is not valid TOML at {place}: {problem}", "set_syntax", facts)


def _json_mistake(error: json.JSONDecodeError) -> InvalidRecord:
    text, at = error.doc, error.pos
    before, rest = text[:at].rstrip(), text[at:].strip()
    if fence := _FENCE.search(text):
        at, problem = fence.start(1), _REMOVE_FENCE
    elif not rest or error.msg.startswith("Unterminated"):
        problem = "the file ends before the record does; a part of it is missing"
    elif comma := re.compile(r",\s*[]}]").match(text, len(before) - 1 if before.endswith(",") else at):
        # Python points at the bracket, or from 3.13 on at the comma.
        at, problem = comma.start(), "remove the comma after the last item"
    elif rest.startswith(("//", "/*", "#")):
        problem = "a record cannot hold comments; is this a set file?" if not before else "remove the comment"
    else:
        problem = _USE_STRAIGHT_QUOTES if _CURLY_QUOTE.match(rest) else _plainer(error.msg)
    place = json.JSONDecodeError(problem, text, at)
    return InvalidRecord(f"line {place.lineno}, column {place.colno} is not valid JSON: {problem}")


def _plainer(message: str) -> str:
    return next((plain for start, plain in _PLAINER.items() if message.startswith(start)), message)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise InvalidRecord(f"the key {shorten(key)} is given twice")
        data[key] = value
    return data


def _clean(value: Any, depth: int) -> Any:
    """Bound the nesting, and replace half characters (`"\\ud83d"`), which could be neither printed nor saved."""
    if depth == 0:
        raise RecursionError
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        return [_clean(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {_clean(key, depth): _clean(item, depth - 1) for key, item in value.items()}
    return value
