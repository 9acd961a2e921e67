"""Reads files as people save them, and writes files so that a failure loses nothing."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from getaway.core.errors import GetawayError

MAX_BYTES = 1_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        if os.path.isdir(path):  # noqa: PTH112  Path.is_dir can raise. Windows reports a folder as "Permission denied".
            raise GetawayError("this is a folder, not a file") from None
        raise GetawayError(f"the file cannot be read: {error.strerror}") from None


def decode(content: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252. Refuses what would come out garbled."""
    import chardet  # Both are slow to load, and many commands read no file.
    from ftfy.badness import is_bad

    if len(content) > MAX_BYTES:
        raise GetawayError("the file is larger than 1 MB", "too_large", {"cause": "too_large"})
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise GetawayError("the file is not text; save it as plain text in UTF-8", facts={"cause": "not_text"})
    with suppress(UnicodeDecodeError):
        text = content.decode(encoding).lstrip("\ufeff")
        # One stray byte makes a UTF-8 file pass for Windows-1252.
        if not (encoding == "Windows-1252" and is_bad(text)):
            return text
    problem = "the file mixes encodings or is damaged; check its umlauts and accents, and save it again as UTF-8"
    raise GetawayError(problem, facts={"cause": "encoding"})


def write_text(path: str | os.PathLike[str], text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: str | os.PathLike[str], content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: str | os.PathLike[str], *, private: bool = False) -> Iterator[Path]:
    """Gives an empty draft to write, which takes the file's place in one step if the block succeeds.

    A symbolic link is followed, and a read-only file is refused. The file keeps its permissions, unless it is to be
    `private`: readable by its owner alone. An OSError names `path`, and never the draft.
    """
    try:
        if _is_stream(path):
            yield Path(path)
            return
        target = Path(os.path.realpath(path))
        with _draft_of(target, private) as draft:
            yield draft
            if target.exists():
                with draft.open("r+b") as written:
                    os.fsync(written)  # Or a power cut could leave neither the old content nor the new.
                if not private:
                    shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def check_writable(path: Path, *, make_folder: bool = False, advice: str = "") -> None:
    """Refuses a file that `replacing` could not write, before work is spent on it. `advice` ends the message."""
    try:
        if path.parent.is_file():
            raise OSError(errno.ENOTDIR, f"{path.parent} is a file, not a folder")
        if not path.parent.exists():
            if not make_folder:
                raise OSError(errno.ENOENT, f"there is no folder {path.parent}")
            path.parent.mkdir(parents=True, exist_ok=True)
        if not _is_stream(path):
            with _draft_of(Path(os.path.realpath(path)), private=True):
                pass
    except OSError as error:
        raise GetawayError(f"{path} cannot be written: {error.strerror}{advice and f'; {advice}'}") from None


def _is_stream(path: str | os.PathLike[str]) -> bool:
    """A pipe or a device is written to, and must not be replaced."""
    return Path(path).exists() and not (Path(path).is_file() or Path(path).is_dir())


@contextmanager
def _draft_of(target: Path, private: bool) -> Iterator[Path]:
    """Beside the target, since only a rename within one file system is a single step."""
    _check_replaceable(target)
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    draft.touch(0o600 if private or target.exists() else 0o666, exist_ok=False)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _check_replaceable(target: Path) -> None:
    if target.is_dir():
        raise OSError(errno.EISDIR, "it is a folder; name a file in it")
    try:
        os.close(os.open(target, os.O_WRONLY))  # A rename would not ask for the file's own permission.
    except FileNotFoundError:
        return
    except PermissionError:
        raise OSError(errno.EACCES, "it is read-only, or open in another program") from None
    folder = target.parent.stat()
    if folder.st_mode & stat.S_ISVTX and os.geteuid() not in (0, folder.st_uid, target.stat().st_uid):
        raise OSError(errno.EPERM, "it belongs to another user")  # In a shared folder such as /tmp.
