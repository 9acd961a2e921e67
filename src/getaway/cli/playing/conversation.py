"""The course of a game at the prompt: show, ask, and play the answer."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.text import Text

from getaway.cli.playing import screen
from getaway.cli.playing.saves import SaveFile, drop_if_ours
from getaway.cli.playing.screen import say
from getaway.cli.playing.sitting import Sitting
from getaway.cli.terminal import show
from getaway.coach.hints import hint, in_words
from getaway.core.errors import GetawayError
from getaway.core.protocol import Move
from getaway.core.protocol.coaching import Decision

MOST_LISTED = 60


class Conversation:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._game, self._dialogue = sitting, sitting.game, sitting.dialogue
        self._voice, self._t, self._language = sitting.voice, sitting.voice.t, sitting.voice.language
        self._curtain = sitting.game.kind.hidden_hands and len(sitting.people) > 1
        self._looking: int | None = None
        """Whose hand is on the screen, where several people share it."""
        self._told = sitting.last_decision() or 0
        self._whole_board = True
        self._choices: Sequence[Decision] = ()
        self._proposal: Move | None = None
        """What a bot would decide for the team."""
        self._on_enter: Move | None = None

    def run(self) -> None:
        """Until the game is over. Raises EOFError if the people leave before."""
        sitting, game = self._sitting, self._game
        screen.prepare_keyboard(history=not self._curtain)
        try:
            while not game.over:
                seat = sitting.seat
                if sitting.is_asked(game.state, seat):
                    self._take_turn(seat)
                else:
                    sitting.play([self._dialogue.forced(game.state, seat) or self._bot_move(seat)])
        finally:
            if self._looking:
                screen.wipe()
        self._whole_board = True
        self._show_position(None)

    def _bot_move(self, seat: int) -> Move:
        return screen.think(self._sitting.names[seat - 1], partial(self._sitting.bot_move, seat), self._t)

    def _take_turn(self, seat: int) -> None:
        sitting = self._sitting
        self._proposal = None if seat in sitting.people else self._bot_move(seat)
        if self._curtain and self._looking != seat:
            self._hand_over(seat)
        self._show_position(seat)
        self._show_question(seat)
        length = len(self._game.moves)
        while len(self._game.moves) == length:
            self._obey(seat, screen.ask(f"{sitting.names[seat - 1] if seat in sitting.people else 'Team'}> "))

    def _hand_over(self, seat: int) -> None:
        if self._looking:
            screen.wipe()
        self._looking = None
        self._show_position(None)
        show("")
        say(self._t("hand_over", name=self._sitting.names[seat - 1]), style="bold")
        # Not Enter alone, which the last player may have pressed twice.
        while (typed := self._voice.understood(screen.ask(self._t("show_cards")))) not in ("y", "j", "yes"):
            if typed in ("quit", "exit", "q"):
                raise EOFError
        self._looking, self._told = seat, self._sitting.last_decision(seat) or 0
        screen.wipe()

    def _show_position(self, seat: int | None) -> None:
        """The news stands below the board, where a small window still shows it."""
        game, names = self._game, self._sitting.names
        states, news = game.states, list[str]()
        for index, move in enumerate(game.moves[self._told :], self._told):
            if closed := states[index].closed_round(move):
                show("", game.kind.picture(closed.view(None), names, self._language))
            news += self._dialogue.tell(states[index], move, states[index + 1], names, self._language)
        if board := self._dialogue.board(game.view(seat), names, self._language, whole=self._whole_board):
            show("", board)
        if news:
            show("")
            say(*news, style="cyan")
        self._told, self._whole_board = len(game.moves), False

    def _show_question(self, seat: int) -> None:
        view = self._game.view(seat)
        question = self._dialogue.question(view, self._sitting.names, self._language)
        show("", *[question.aid] if question.aid else [])
        say(*question.text.splitlines(), style="bold")
        self._offer(seat, question.choices)
        self._on_enter = self._proposal or question.usual
        if self._proposal:
            say(self._t("proposal", name=self._sitting.names[seat - 1], move=self._voice.spelled([self._proposal])))
        elif question.usual:
            say(self._t("usual", move=self._voice.spelled([question.usual])))

    def _offer(self, seat: int, moves: Sequence[Move]) -> None:
        view, shown = self._game.view(seat), moves[:MOST_LISTED]
        self._choices = [(move,) for move in shown]
        screen.show_numbered(
            [(self._voice.spelled([move]), self._dialogue.describe(view, move, self._language)) for move in shown]
        )
        if len(moves) > len(shown):
            say(self._t("more", count=len(moves) - len(shown)))

    def _obey(self, seat: int, typed: str) -> None:
        word, _, rest = typed.partition(" ")
        match self._voice.understood(word), rest.strip():
            case "", _ if self._on_enter:
                self._sitting.play([self._on_enter])
            case "", _:
                self._show_question(seat)
            case "quit" | "exit" | "q", "":
                raise EOFError
            case "help" | "?", _:
                rules = self._dialogue.help_text(self._game.view(None), self._language)
                show("", Text(rules), "", Text(self._t("commands")), "")
            case "board", "":
                self._whole_board = True
                self._show_position(seat)
                self._show_question(seat)
            case "moves", "":
                # The list is cut short, so the plain moves go before those with further words.
                self._offer(seat, sorted(self._game.view(seat).legal_moves, key=lambda move: str(move).count(" ")))
            case "hint", "":
                self._hint(seat)
            case "undo", "":
                self._undo()
            case "save", name:
                self._save(name)
            case _:
                self._move(seat, typed)

    def _move(self, seat: int, typed: str) -> None:
        # Only a refusal is caught here. If the move cannot be saved, the game must not go on.
        try:
            line = self._read(seat, " ".join(self._voice.understood(typed).split()))
        except GetawayError as error:
            self._refuse(error)
        else:
            if line:
                self._sitting.play(line)

    def _read(self, seat: int, typed: str) -> Decision:
        """Legal moves to play; or none, after listing those that could be meant."""
        if re.fullmatch("[0-9]{1,4}", typed):
            if not 1 <= int(typed) <= len(self._choices):
                raise GetawayError(self._t("no_choice", number=typed))
            return self._choices[int(typed) - 1]
        if prefixed := re.fullmatch("([0-9]{1,4}) ([a-z].*)", typed):
            if int(prefixed[1]) != seat:
                raise GetawayError(self._t("other_seat", seat=seat))
            typed = prefixed[2]
        meant = self._dialogue.read(self._game.view(seat), typed, self._language)
        if not isinstance(meant, Move):
            self._offer(seat, meant)
            return ()
        self._game.state.play(meant)
        return (meant,)

    def _hint(self, seat: int) -> None:
        game = self._game
        options = screen.think(self._t("coach"), partial(hint, game.kind, game.state, seat), self._t)
        self._sitting.note_hint(seat)
        coach, number = game.kind.coach(1), self._voice.number
        self._choices = [tuple(map(game.kind.parse_move, option["moves"])) for option in options]
        if game.kind.rough_rules(game.state.set):
            say(self._t("rough"))
        say(self._t("hints", unit=self._voice.text(f"{game.kind.name}.terminal.unit")))
        notes = (f"{number(coach.amount(option['value']))}: {in_words(option, self._language)}" for option in options)
        screen.show_numbered(list(zip(map(self._voice.spelled, self._choices), notes, strict=True)))

    def _undo(self) -> None:
        try:
            length = self._sitting.undo_target()
        except GetawayError as error:
            self._refuse(error)
            return
        move = self._game.moves[length]
        self._sitting.go_back(length)
        self._told = length
        say(self._t("taken_back", move=self._voice.spelled([move])))

    def _save(self, name: str) -> None:
        sitting = self._sitting
        try:
            path = Path(name.strip("\"'")).expanduser()
            if name and path.resolve() != sitting.file.path.resolve():
                file = SaveFile(path, new=True)
                file.write(self._game)
                old, sitting.file = sitting.file, file
                drop_if_ours(old.path)
        except (ValueError, RuntimeError) as error:  # pathlib raises both for names that no file can have.
            self._refuse(error)
        except OSError as error:
            self._refuse(GetawayError(self._t("unwritable", cause=error.strerror)))
        say(self._t("saved", path=sitting.file.path))

    def _refuse(self, error: Exception) -> None:
        say(self._voice.refusal(error), style="bold red")
