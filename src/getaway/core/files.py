"""Reads files as people save them, and writes files so that a failure loses nothing."""

import json
import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from getaway.core.errors import GetawayError

MAX_BYTES = 1_000_000
_QUOTED_OR_ODD_SPACE = re.compile(r"""("(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?)|[\xa0\u2007\u202f]""")


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except IsADirectoryError:
        raise GetawayError("this is a folder, not a file") from None
    except OSError as error:
        raise GetawayError(f"the file cannot be read: {error.strerror}") from None


def decode(content: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else from Windows-1252."""
    if len(content) > MAX_BYTES:
        raise GetawayError("the file is larger than 1 MB", "too_large")
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        if encoding == "utf-8" and b"\0" not in content:
            return content.decode("cp1252", errors="replace")
        raise GetawayError(f"the file is not text, or its {encoding.upper()} is damaged") from None


def plain_spaces(text: str) -> str:
    """JSON or TOML without the no-break spaces that pasting leaves between its values."""
    return _QUOTED_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)


def quote_advice(text: str) -> str:
    """What to add to a syntax error in this text."""
    return '; use straight quotes (") in place of curly ones' if re.search("[\u201c-\u201e]", text) else ""


def whole(value: Any) -> Any:
    """3 for 3.0, as spreadsheets write it; anything else unchanged."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def write_text(path: str | os.PathLike[str], text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: str | os.PathLike[str], content: bytes) -> None:
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(content)  # A pipe or a device must not be replaced.
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
