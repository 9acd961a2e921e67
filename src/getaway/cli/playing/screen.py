"""The keyboard and the screen of a game at the prompt."""

import io
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from shutil import get_terminal_size
from textwrap import wrap
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from getaway.cli.terminal import show
from getaway.core.picture import printable
from getaway.texts import Translate

Result = TypeVar("Result")

WIDEST = 79
THINKER = "getaway-thinker"
_PATIENCE = 4  # seconds until a wait is explained
_ERASE_ALL = "\x1b[H\x1b[2J\x1b[3J"  # the scrollback too


def prepare_keyboard(*, history: bool) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and sys.platform != "win32":
        with suppress(ImportError):
            import readline

            readline.set_auto_history(history)


def ask(prompt: str) -> str:
    """One line. Raises EOFError when there are no more."""
    if sys.stdin is None:
        raise EOFError
    typed = input(printable(prompt)).lstrip("\ufeff").strip()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        show(typed[:WIDEST])  # No terminal has echoed it into this output.
    return typed


def say(*sentences: str, style: str = "", indent: str = "") -> None:
    for sentence in sentences:
        show(*(Text(line, style) for line in _wrapped(printable(sentence), indent, indent)))


def show_numbered(rows: Sequence[tuple[str, str]]) -> None:
    """Each row is a choice and a note on it. The notes stand beside short choices, and below long ones."""
    digits, widest = len(str(len(rows))) + 2, max((len(choice) for choice, _ in rows), default=0)
    for number, (choice, note) in enumerate(rows, 1):
        head = f"{number:{digits}}  "
        if widest <= _width() // 3:
            head += f"{choice:{widest}}  "
            lines = _wrapped(note, head, " " * len(head)) or [head.rstrip()]
        else:
            indent = " " * len(head)
            lines = [*_wrapped(choice, head, indent), *_wrapped(note, indent + "  ", indent + "  ")]
        first = Text(lines[0])
        first.stylize("bold green", 0, digits)
        show(first, *lines[1:])


def _width() -> int:
    return max(20, min(WIDEST, get_terminal_size().columns - 1))


def _wrapped(text: str, first: str, later: str) -> list[str]:
    """Paths and cards are never broken, so that they can be copied."""
    return wrap(
        text, _width(), initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )


def wipe() -> None:
    """Take a hand out of sight."""
    console = Console()
    if sys.stdout.isatty():
        print("\n" * 200 if console.is_dumb_terminal or console.legacy_windows else _ERASE_ALL, end="", flush=True)


def think(who: str, work: Callable[[], Result], t: Translate) -> Result:
    """In a thread, because compiled code and the compiler do not heed Ctrl-C, or even swallow it."""
    result: Future[Result] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=run, name=THINKER, daemon=True)
    thread.start()
    ticks = 0
    while not wait([result], 0.1).done:
        ticks += 1
        if ticks == 10 and sys.stdout.isatty():
            say(t("thinking", name=who), style="dim")
        if ticks == 10 * _PATIENCE and sys.stdout.isatty():
            say(t("compiling"), style="dim")
    thread.join()
    if ticks >= 10:
        _drop_typed_ahead()
    return result.result()


def _drop_typed_ahead() -> None:
    """An impatient Enter must not answer a question that nobody has seen."""
    if sys.platform != "win32" and sys.stdin and sys.stdin.isatty():
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def is_thinking() -> bool:
    return any(thread.name == THINKER for thread in threading.enumerate())
