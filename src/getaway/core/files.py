"""Reads files as people save them, and writes files so that a failure loses nothing."""

import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from getaway.core.errors import GetawayError

MAX_BYTES = 1_000_000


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


def write_text(path: str | os.PathLike[str], text: str) -> None:
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_text(text, encoding="utf-8", newline="\n")  # A pipe or a device must not be replaced.
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
