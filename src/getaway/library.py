"""The functions that start and load games."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral

from getaway.core.errors import GetawayError, InvalidRecord, InvalidSet, mistakes_in, shorten
from getaway.core.files import MAX_BYTES, decode, read_text
from getaway.core.game import Game
from getaway.core.protocol import Bot, GameKind, GameSet
from getaway.core.records import Record
from getaway.core.set_reader import SetReader
from getaway.core.syntax import parse_toml
from getaway.registry import find_game


def new(
    game: str,
    players: int | Sequence[str] = 2,
    *,
    seed: int | str | None = None,
    manual: bool = False,
    difficulty: str | None = None,
    rounds: int | None = None,
    set: GameSet | None = None,
    house_rules: Mapping[str, object] | None = None,
    preset: str | None = None,
) -> Game:
    """Start a game for a number of players, or for a list of names.

    Dice and deals come from the `seed`, or without one from the system's secure source. In a `manual` game the
    caller plays them as moves. `house_rules` are laid over those of the set or the `preset`.
    """
    kind = find_game(game)
    names = _names(kind, players)
    game_set = kind.choose_set(set, difficulty, house_rules, preset)
    started = Game(kind, names, game_set, rounds=rounds, seed=seed, manual=manual)
    if not manual:
        started.draw()
    return started


def loads(record: str | bytes, *, seed: int | str | None = None, manual: bool = False) -> Game:
    """Replay a record to its last move. `seed` and `manual` hold for the moves played after that."""
    return replay(read_record(record), seed, manual)


def read_record(record: str | bytes) -> Record:
    """Its structure and its set, which take no time to check."""
    with _as_invalid_record():
        if len(record) > MAX_BYTES:
            raise InvalidRecord("the record is larger than 1 MB", "too_large")
        return Record.from_json(decode(record) if isinstance(record, bytes) else record.lstrip("\ufeff"), find_game)


def replay(saved: Record, seed: int | str | None, manual: bool) -> Game:
    with _as_invalid_record():
        game = new(saved.game, saved.players, seed=seed, manual=True, rounds=saved.rounds, set=saved.set)
    for number, move in enumerate(saved.moves, 1):
        try:
            game.play(move)
        except GetawayError as error:
            message = f"move {number}, {shorten(move, 120)}: {error}"
            raise InvalidRecord(message, error.code, error.facts | {"number": number}) from None
    game.manual = manual
    game.extra = saved.extra
    return game


def load(path: str | os.PathLike[str], *, seed: int | str | None = None, manual: bool = False) -> Game:
    """Replay the record in a file; see `loads`."""
    try:
        return loads(read_text(path), seed=seed, manual=manual)
    except GetawayError as error:
        raise InvalidRecord(f"{os.fspath(path)}: {error}", error.code, error.facts) from None


def load_set(path: str | os.PathLike[str]) -> GameSet:
    """Read a set file of either game."""
    try:
        data = parse_toml(read_text(path))
        return find_game(SetReader(data, "the set", strict=True).word("game")).read_set(data)
    except GetawayError as error:
        raise InvalidSet.of(mistakes_in(error), f"{os.fspath(path)}: ") from None


def bot(game: str, level: str) -> Bot:
    """One of a game's own bots: `random`, `easy`, `normal`, `expert`, or a level between them."""
    return find_game(game).bot(level)


def _names(kind: GameKind, players: object) -> Sequence[str]:
    if isinstance(players, Integral) and not isinstance(players, bool):
        kind.check_players(int(players))
        return [f"Player {seat}" for seat in range(1, int(players) + 1)]
    if isinstance(players, str) or not isinstance(players, Sequence) or not all(isinstance(n, str) for n in players):
        raise GetawayError(f"players must be a number or a list of names, not {shorten(players)}")
    kind.check_players(len(players))
    return players


@contextmanager
def _as_invalid_record() -> Iterator[None]:
    try:
        yield
    except GetawayError as error:
        raise InvalidRecord(str(error), error.code, error.facts) from None
