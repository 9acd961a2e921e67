"""Finds bots by name, the user's own included, and turns their failures into clear messages."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from traceback import extract_tb

from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import Bot, GameKind, Move, State

_NOT_THE_USERS = (str(Path(__file__).parents[2]), sys.base_prefix, sys.prefix, "<")


class BotFailed(GetawayError):
    """A bot raised an exception or chose an illegal move."""


def find_bot(kind: GameKind, name: str) -> Callable[[], Bot]:
    """What makes the bot of this name. `module:Class` runs the user's code, so it must never come from a network."""
    if name in kind.bots:
        return partial(kind.bot, name)
    module, _, attribute = name.partition(":")
    if module.endswith(".py") or not all(word.isidentifier() for word in f"{module}.{attribute}".split(".")):
        raise GetawayError(
            f"{shorten(name)} is not a bot; choose from {', '.join(kind.bots)}, "
            "or write my_bot:MyBot for the class MyBot in my_bot.py",
            "unknown_bot",
        )
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        found: Callable[[], Bot] = resolve_name(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise GetawayError(f"bot {name}: there is no module {module} in this folder or installed") from None
        raise GetawayError(f"bot {name} cannot be loaded: {explain(error)}") from error
    if not callable(found):
        raise GetawayError(f"bot {name} must be a class with a method choose(view, rng)")
    return found


def make_bot(kind: GameKind, name: str) -> Bot:
    make = find_bot(kind, name)
    try:
        return make()
    except (Exception, SystemExit) as error:
        raise BotFailed(f"bot {name} cannot be made: {explain(error)}") from error


def choose_legally(kind: GameKind, bot: Bot, state: State, seat: int, rng: Random) -> Move:
    """The bot's move. It raises whatever the bot does, or says why its choice is no legal move of the seat."""
    move = kind.parse_move(bot.choose(state.view(seat), rng))
    state.play(move)
    if move.seat != seat:
        raise GetawayError(f"{move} is another seat's move")
    return move


def explain(error: BaseException) -> str:
    """An exception on one line, with the last place in the user's own code that it passed."""
    frames = [frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(_NOT_THE_USERS)]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno}, in {frames[-1].name})" if frames else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + place
