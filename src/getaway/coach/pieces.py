"""A review in short pieces. Each starts from a bookmark, so that none replays a long game or needs another's memory."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from getaway.coach.messages import Step
from getaway.coach.report import Judged
from getaway.coach.review import Reviewer
from getaway.core.protocol import GameKind, Json, Move, State


class Bookmark(NamedTuple):
    steps: int
    """How many are done."""
    moves: int
    state: State
    """After those moves, and no later than the next step needs. The game's start will always do."""


class Piece(NamedTuple):
    judged: list[Judged]
    """Empty if all its time went into replaying."""
    bookmark: Bookmark
    total: int
    """How many steps the whole review has."""


class Positions:
    """Those from a bookmark on, each replayed when it is first asked for."""

    def __init__(self, moves: Sequence[Move], bookmark: Bookmark) -> None:
        self._moves, self._states, self._last = moves, {bookmark.moves: bookmark.state}, bookmark.moves

    def __getitem__(self, index: int) -> State:
        while self._last < index:
            self._states[self._last + 1] = self._states[self._last].play(self._moves[self._last])
            self._last += 1
        return self._states[index]


@dataclass(frozen=True)
class Excerpt:
    """A game with all its moves and its last position, but with the other positions only from a bookmark on."""

    kind: GameKind
    players: Sequence[str]
    extra: Json
    moves: Sequence[Move]
    state: State
    bookmark: Bookmark

    @property
    def states(self) -> Positions:
        return Positions(self.moves, self.bookmark)


def next_piece(game: Excerpt, seconds: float, effort: float = 1, old: Sequence[Step] | None = None) -> Piece:
    """Go on for about so long, and in any case get further. `old` are the next steps of release 0.1, to be updated."""
    deadline = time.monotonic() + seconds
    reviewer, judged = Reviewer(game, effort), list[Judged]()
    bookmark = _caught_up(reviewer, game.bookmark, deadline)
    if bookmark is game.bookmark or time.monotonic() < deadline:
        for step in reviewer.steps(bookmark.steps) if old is None else map(reviewer.updated, old):
            judged.append(reviewer.judged(step))
            if time.monotonic() >= deadline:
                break
        bookmark = _caught_up(reviewer, bookmark._replace(steps=bookmark.steps + len(judged)), float("inf"))
    return Piece(judged, bookmark, len(reviewer))


def _caught_up(reviewer: Reviewer, bookmark: Bookmark, deadline: float) -> Bookmark:
    """It never rests where several seats move at once, since a step there looks back to where they began."""
    for index in range(bookmark.moves + 1, reviewer.first_move_left(bookmark.steps)):
        if len((state := reviewer.states[index]).to_move) < 2:
            bookmark = Bookmark(bookmark.steps, index, state)
            if time.monotonic() >= deadline:
                break
    return bookmark
