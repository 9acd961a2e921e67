"""A game with its people, its bots and its file. Every change is saved before anything of it can be shown."""

from collections.abc import Sequence
from random import Random

from getaway.cli.playing.saves import SaveFile
from getaway.cli.playing.seats import Lineup
from getaway.cli.playing.voice import Voice
from getaway.coach import notes
from getaway.core.errors import GetawayError
from getaway.core.game import Game
from getaway.core.picture import seat_names
from getaway.core.protocol import Bot, Move, State
from getaway.lab.running.bots import BotFailed, choose_legally, explain, find_bot


class Sitting:
    def __init__(self, game: Game, lineup: Lineup, file: SaveFile, voice: Voice) -> None:
        self.game = game
        self.voice = voice
        self.file = file
        self.dialogue = game.kind.dialogue()
        self.names = seat_names(game.players, len(game.players))
        self.people = [seat for seat, bot in enumerate(lineup, 1) if bot is None]
        self._makers = {seat: find_bot(game.kind, bot) for seat, bot in enumerate(lineup, 1) if bot}
        self._bots: dict[int, Bot] = {}
        game.extra["bots"] = lineup
        game.draw()
        file.write(game)

    @property
    def seat(self) -> int:
        """Whose move is next. Where several may move, people go first, so that the bots can fit in with them."""
        return min(self.game.to_move, key=lambda seat: seat not in self.people)

    def is_asked(self, state: State, seat: int) -> bool:
        """Whether a person decides. The team's decisions are people's, even when a bot's seat makes the move."""
        return (seat in self.people or state.shared_decision) and self.dialogue.forced(state, seat) is None

    def bot_move(self, seat: int) -> Move:
        game = self.game
        rng = Random(None if game.seed is None else f"{game.seed}/bot/{len(game.moves)}")
        try:
            if seat not in self._bots:
                self._bots[seat] = self._makers[seat]()
            return choose_legally(game.kind, self._bots[seat], game.state, seat, rng)
        except (Exception, SystemExit) as error:
            raise BotFailed(f"the bot of seat {seat} failed: {explain(error)}") from error

    def play(self, moves: Sequence[Move]) -> None:
        for move in moves:
            self.game.play(move)
        self.file.write(self.game)

    def note_hint(self, seat: int) -> None:
        self._note_hints(notes.hints(self.game) | {(len(self.game.moves), seat)})

    def last_decision(self, seat: int | None = None) -> int | None:
        """The index of the last move that a person was asked for, at this seat or at any."""
        moves, states = self.game.moves, self.game.states
        for index in reversed(range(len(moves))):
            mover = moves[index].seat
            if mover is not None and seat in (None, mover) and self.is_asked(states[index], mover):
                return index
        return None

    def undo_target(self) -> int:
        """How many moves an undo would leave. It is refused if it would make use of dice or cards that were seen."""
        index = self.last_decision()
        if index is None:
            raise GetawayError(self.voice.t("undo.nothing"))
        movers = {move.seat for move in self.game.moves[index:]}
        if None in movers or (self.game.kind.hidden_hands and movers != {self.seat}):
            raise GetawayError(self.voice.t("undo.seen"))
        return index

    def go_back(self, length: int) -> None:
        while len(self.game.moves) > length:
            self.game.undo()
        self._note_hints(notes.hints(self.game))

    def _note_hints(self, uses: set[tuple[int, int]]) -> None:
        if uses or "hints" in self.game.extra:
            self.game.extra["hints"] = [{"move": after + 1, "seat": seat} for after, seat in sorted(uses)]
        self.file.write(self.game)
