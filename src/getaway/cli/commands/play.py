import os
import shlex
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from getaway.cli.options import Difficulty, GameName, Preset, Rules, SetFile, chosen_set
from getaway.cli.playing import saves, seats
from getaway.core.errors import GetawayError, as_written
from getaway.core.game import Game
from getaway.core.protocol import GameKind
from getaway.core.rule_words import title
from getaway.core.syntax import whole
from getaway.library import load, new
from getaway.registry import find_game

if TYPE_CHECKING:
    from getaway.cli.playing.sitting import Sitting


def command(
    game: GameName,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="The number of seats.", show_default="all who are named, or 2")
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(metavar="NAME[,NAME...]", help="The people at the keyboard.", show_default="one person"),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="NAME[,NAME...]",
            help="One bot for all other seats, or one for each: a level such as easy, normal or expert, or "
            f"module:Class for your own. To choose your seat, list them all: easy,{seats.HUMAN}.",
            show_default=seats.USUAL_BOT,
        ),
    ] = None,
    difficulty: Difficulty = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="For a longer match: its rounds in all.")] = None,
    set_file: SetFile = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed and moves give the same game.")] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the game in this new file.", show_default="one in your data folder"),
    ] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with the game in this record.")] = None,
    latest: Annotated[bool, typer.Option("--continue", help="Go on with your last unfinished game.")] = False,
    preset: Preset = None,
    rules: Rules = None,
    lang: Annotated[
        str | None, typer.Option(metavar="de|en", help="The game's language.", show_default="your system's")
    ] = None,
) -> None:
    """Play in this terminal, with bots or with friends at one keyboard. Every move is saved."""
    from getaway.cli.playing.screen import say
    from getaway.cli.playing.sitting import Sitting
    from getaway.cli.playing.voice import Voice, system_language

    kind, notes = find_game(game), []
    voice = Voice(kind, system_language() if lang is None else lang)
    if latest and resume:
        raise GetawayError("give --continue or --resume, not both")
    if latest:
        resume = next((path for path, over in saves.saved_games(kind) if not over), None)
        if resume is None:
            raise GetawayError(f"you have no unfinished game of {kind.name}; for one in a file, use --resume FILE")
    if resume:
        fixed = {"players": players, "names": names, "difficulty": difficulty, "rounds": rounds, "set": set_file}
        for option, value in (fixed | {"seed": seed, "preset": preset, "rule": rules or None}).items():
            if value is not None:
                raise GetawayError(f"--{option} is for a new game; a saved one keeps its own")
        played, lineup = _resumed(kind, resume, bots)
    else:
        people = seats.listed(names)
        lineup = seats.line_up(kind, players, len(people), seats.listed(bots))
        game_set = chosen_set(kind, set_file, difficulty, rules, preset)
        played = new(
            kind.name, seats.names_for(kind, lineup, people, voice.text), seed=seed, rounds=rounds, set=game_set
        )
        played.extra = {"date": datetime.now(UTC).isoformat(timespec="seconds")}
        played.extra |= {} if seed is None else {"seed": seed}
        earlier, over = next(saves.saved_games(kind), (None, True))
        if not over:
            notes = [voice.t("unfinished"), str(earlier)]
    path = save or resume or saves.fresh_path(kind)
    in_place = resume is not None and os.path.realpath(path) == os.path.realpath(resume)
    sitting = Sitting(played, lineup, saves.SaveFile(path, new=not in_place), voice)
    if resume and not in_place:
        saves.drop_if_ours(resume)
    say(voice.t("welcome", game=voice.text(kind.name), set=title(played.state.set)), *notes)
    _converse(sitting)


def _resumed(kind: GameKind, path: Path, bots: str | None) -> tuple[Game, seats.Lineup]:
    game = load(path)
    try:
        if game.kind is not kind:
            raise GetawayError(f"this is a game of {game.kind.name}, not of {kind.name}")
        if game.over:
            raise GetawayError("the game is over; getaway replay and getaway review show it")
        game.seed = whole(game.extra.get("seed"))
        if not (game.seed is None or type(game.seed) in (int, str)):
            raise GetawayError(f"'seed' must be a whole number, not {as_written(game.seed)}")
        if bots is None:
            return game, seats.noted_lineup(game)
        return game, seats.line_up(kind, len(game.players), 0, seats.listed(bots))
    except GetawayError as error:
        raise GetawayError(f"{path}: {error}") from None


def _converse(sitting: "Sitting") -> None:
    from getaway.cli import INTERRUPTED
    from getaway.cli.playing.conversation import Conversation
    from getaway.cli.playing.screen import is_thinking

    finished = False
    try:
        Conversation(sitting).run()
        finished = True
    except EOFError:
        pass
    finally:
        try:
            _say_goodbye(sitting, finished)
        finally:
            if is_thinking():  # Python can crash if it shuts down while another thread is in the compiler.
                os._exit(INTERRUPTED)


def _say_goodbye(sitting: "Sitting", finished: bool) -> None:
    from getaway.cli.terminal import show

    path = str(sitting.file.path)
    path = subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
    if finished:
        show("", sitting.voice.t("goodbye.over"), f"  getaway review {path}")
    else:
        show("", sitting.voice.t("goodbye.saved"), f"  getaway play {sitting.game.kind.name} --resume {path}")
