"""Output that suits any terminal, and any pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.text import Text

from getaway.core.game import Game
from getaway.core.picture import SIGNS, TO_ASCII, printable


class _Console(Console):
    def on_broken_pipe(self) -> NoReturn:
        raise BrokenPipeError


def show(*parts: Text | str) -> None:
    """Print each part on lines of its own: a string as one line of plain text, a picture in colour if possible."""
    console = _Console(highlight=False, soft_wrap=True)
    for part in parts:
        text = Text(printable(part)) if isinstance(part, str) else part.copy()
        if not _can_write(SIGNS):
            text.plain = text.plain.translate(TO_ASCII)
        console.print(text)


def rough_odds(game: Game) -> list[str]:
    """A line of warning, if a house rule of the game makes the coach's odds less exact."""
    rules = game.kind.rough_rules(game.state.set)
    return [f"With {' and '.join(rules)} changed, the odds are only rough."] if rules else []


def without_seat(moves: Iterable[object]) -> str:
    """One seat's moves on a line."""
    return ", ".join(str(move).partition(" ")[2] for move in moves)


def _can_write(signs: str) -> bool:
    try:
        signs.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


@contextmanager
def progress_bar(title: str, *, log: bool = False) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes the share done and a note. Off a terminal, `log` prints a line for each per cent."""
    console = _Console(stderr=True)
    if not console.is_terminal:
        yield _log_lines(title) if log else lambda done, note: None
        return
    columns = (
        TextColumn(title, markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    # No refreshing thread: a simulation forks its workers.
    with Progress(*columns, console=console, transient=True, auto_refresh=False, speed_estimate_period=600) as bar:
        task = bar.add_task("", total=1)
        yield lambda done, note: bar.update(task, completed=done, description=printable(note), refresh=True)


def _log_lines(title: str) -> Callable[[float, str], None]:
    shown = -1

    def report(done: float, note: str) -> None:
        nonlocal shown
        if int(done * 100) > shown:
            shown = int(done * 100)
            print(f"{title} {shown:3}% {printable(note)}", file=sys.stderr, flush=True)

    return report
