"""What worker processes run for a review. They keep nothing that the next piece needs."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from getaway.coach import report
from getaway.coach.messages import Report, Step, Summary
from getaway.coach.pieces import Bookmark, Excerpt, Piece, next_piece
from getaway.coach.report import Judged
from getaway.core.protocol import Move, State
from getaway.core.records import Record
from getaway.registry import find_game


class Reviewed(NamedTuple):
    record: Record
    end: State

    def start(self, steps: int = 0) -> Bookmark:
        record = self.record
        return Bookmark(steps, 0, find_game(record.game).start(record.set, len(record.players), record.rounds))


def piece(game: Reviewed, bookmark: Bookmark, seconds: float) -> tuple[list[tuple[str, str]], Bookmark, int]:
    """A `Piece`, with each step and the rest of its `Judged` as JSON."""
    judged, bookmark, total = next_piece(_excerpt(game, bookmark), seconds)
    return [(_compact(step), _compact(rest)) for step, *rest in judged], bookmark, total


def finish(game: Reviewed, texts: Sequence[tuple[str, str]]) -> Report:
    judged = [Judged(json.loads(step), *json.loads(rest)) for step, rest in texts]
    excerpt = _excerpt(game, game.start())
    return report.report(excerpt, excerpt.kind.coach(1), excerpt.bookmark.state, judged)


def updated_piece(game: Reviewed, bookmark: Bookmark, seconds: float, old: Sequence[Step]) -> Piece:
    return next_piece(_excerpt(game, bookmark), seconds, old=old)


def summaries(game: Reviewed, judged: Sequence[Judged], start: float, result: float) -> list[Summary]:
    return report.summaries(_excerpt(game, game.start()), judged, start, result)


def _excerpt(game: Reviewed, bookmark: Bookmark) -> Excerpt:
    record = game.record
    moves = _parsed(record.game, tuple(record.moves))
    return Excerpt(find_game(record.game), record.players, record.extra, moves, game.end, bookmark)


@lru_cache(maxsize=8)
def _parsed(game: str, moves: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(map(find_game(game).parse_move, moves))


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
