"""Plays a solver's moves, answers them as well as the other side can, and says how the attempt stands."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from getaway.core.notation import illegal
from getaway.core.protocol import Json
from getaway.core.protocol.learning import Attempt, Line, Played
from getaway.jailbreak.bots.simple import estimate
from getaway.jailbreak.learning.puzzles.collection import Puzzle
from getaway.jailbreak.learning.puzzles.search import Position
from getaway.jailbreak.rules.cards import ways_up
from getaway.jailbreak.rules.moves import Lay, Run, parse_move
from getaway.jailbreak.rules.state import JailbreakState


def judge(puzzle: Puzzle, moves: Sequence[str], reveal: bool = False) -> Attempt:
    """How an attempt stands after the solver's moves. Raises BadNotation or IllegalMove."""
    play = _Play(puzzle)
    for move in moves:
        play.take(move)
    answered = bool(moves) and play.position.lays_left > 0 and not play.state.town.waiting
    task = {"police": puzzle.police, "count": puzzle.count, "cards": puzzle.cards, "answered": answered}
    solution = play.solution() if reveal and not play.finished else None
    shown = (solution,) if solution else ()
    return Attempt(task, (puzzle.seat,), play.line, play.solved, play.failure, shown, previews=puzzle.cards > 1)


@lru_cache(maxsize=1024)
def _wins(puzzle: Puzzle, position: Position) -> bool:
    """Whether the solver still wins. It is cached, since each request plays the attempt from its start."""
    return puzzle.search().wins(position)


@lru_cache(maxsize=256)
def _their_lay(puzzle: Puzzle, position: Position, seat: int) -> Lay:
    """The most natural lay that refutes the solver's, or if none does, just the most natural."""
    search = puzzle.search()
    options = [(position.after_lay(*lay), lay) for lay in search.their_lays(position.town)]
    options.sort(key=lambda option: estimate(option[0].town), reverse=not puzzle.police)
    return Lay(seat, *next((lay for after, lay in options if not search.wins(after)), options[0][1]))


class _Play:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.search = puzzle.search()
        self.state = puzzle.state
        self.position = puzzle.position
        self.line = Line(self.state)
        self.failure: Json | None = None
        self._took_wrong_way = False
        self._dodged = False

    @property
    def solved(self) -> bool:
        return not self.state.town.waiting and self.search.reached(self.state.town)

    @property
    def finished(self) -> bool:
        return self.solved or self.failure is not None

    def take(self, text: str) -> None:
        if self.finished:
            raise illegal("game_over", "this attempt is over")
        move, before = parse_move(text), self.position
        self.state.play(move)  # While the solver is to move, this refuses every deal, too.
        assert isinstance(move, Lay | Run)
        self._play(move)
        if isinstance(move, Run) and self._wins(before) and not self._wins(self.position):
            self._took_wrong_way = True
        self._answer()
        self.failure = self._failure()

    def solution(self) -> Lay | Run | None:
        if self.state.town.waiting:
            return next((run for run in self._runs() if self._wins(self._after(run))), None)
        return next((Lay(self.puzzle.seat, *lay) for lay in self.search.winning_lays(self.position)), None)

    def _answer(self) -> None:
        while not self.solved and self.state.to_move not in ((), (self.puzzle.seat,)):
            if self.state.town.waiting:
                self._play(self._their_run())
            elif self.position.lays_left:
                lay = _their_lay(self.puzzle, self.position, self.state.to_move[0])
                self.state = _holding(self.state, lay)
                self._play(lay)
            else:
                return

    def _their_run(self) -> Run:
        rated = [(self._wins(self._after(run)), estimate(self._after(run).town), run) for run in self._runs()]
        wins, _, run = min(rated, key=lambda option: option[:2])
        self._dodged |= not wins and not self.position.lays_left and any(option[0] for option in rated)
        return run

    def _failure(self) -> Json | None:
        if self.solved or self.state.town.waiting:
            return None
        goes_on = self.position.lays_left > 0 and not self.state.over
        if goes_on and self._wins(self.position):
            return None
        code = "wrong_way" if self._took_wrong_way else "refuted" if goes_on else "dodged" if self._dodged else "short"
        got = self.puzzle.count - self.search.total + self.state.town.figures.count(self.search.fate)
        return {"code": code, "got": got}

    def _play(self, move: Lay | Run) -> None:
        self.position = self._after(move)
        self.state = self.state.play(move)
        self.line.played.append(Played(move, self.state))

    def _after(self, move: Lay | Run) -> Position:
        if isinstance(move, Lay):
            return self.position.after_lay(move.face, move.cell)
        town = self.position.town
        return self.position._replace(town=town.run(town.route_to(move.figure, move.to)))

    def _runs(self) -> list[Run]:
        return [move for move in self.state.legal_moves if isinstance(move, Run)]

    def _wins(self, position: Position) -> bool:
        return _wins(self.puzzle, position)


def _holding(state: JailbreakState, lay: Lay) -> JailbreakState:
    """The state in which the other side holds the card that it lays, since it may hold any unseen one."""
    hand = state.hands[lay.seat - 1]
    unseen = sorted((*hand, *state.stock), key=lambda card: lay.face not in ways_up(card))
    hands = tuple(tuple(unseen[: len(hand)]) if seat == lay.seat else own for seat, own in enumerate(state.hands, 1))
    return replace(state, hands=hands, stock=tuple(unseen[len(hand) :]))
