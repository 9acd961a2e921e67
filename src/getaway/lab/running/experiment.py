"""An endless, numbered series of games. Each depends on its number alone, so any process can play any of them."""

import hashlib
import random
import sys
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from getaway.core.errors import BadNotation, GetawayError, shorten
from getaway.core.game import Game
from getaway.core.protocol import Bot, GameKind, GameSet
from getaway.lab.running.bots import BotFailed, explain, find_bot
from getaway.registry import find_game


class Match(NamedTuple):
    """One game of an experiment, while it is being played."""

    number: int
    game: Game
    seated: dict[int, tuple[Bot, Random]]
    """Bots are new in each game: what they remembered would depend on how games are shared among processes."""


@dataclass(frozen=True)
class Experiment:
    game: str
    set: GameSet
    bots: tuple[str, ...]
    """One a seat: a level, or `module:Class`."""
    seed: int

    @property
    def kind(self) -> GameKind:
        return find_game(self.game)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return self.kind.start(self.set, len(self.bots), None).teams

    @property
    def label(self) -> str:
        """A short name that differs between experiments, so that their records can share a folder."""
        digest = hashlib.sha256(repr((self.set.to_data(), self.bots, self.seed)).encode()).hexdigest()
        return f"{self.game}-{digest[:8]}"

    @property
    def has_foreign_bots(self) -> bool:
        return any(name not in self.kind.bots for name in self.bots)

    @property
    def needs_expert(self) -> bool:
        """Whether a bot plays by the expert's weights."""
        return any(name in self.kind.compiled_bots for name in self.bots)

    def check(self) -> None:
        self.kind.check_players(len(self.bots))
        for name in self.bots:
            find_bot(self.kind, name)

    def play(self, number: int) -> Game:
        """Play the game of this number to its end."""
        match = self.begin(number)
        while not match.game.over:
            self.move(match)
        return match.game

    def begin(self, number: int) -> Match:
        seed = f"{self.seed}/{number}"
        game = Game(self.kind, [f"{name} {seat}" for seat, name in enumerate(self.bots, 1)], self.set, seed=seed)
        game.extra = {"simulation": {"seed": self.seed, "number": number, "bots": list(self.bots)}}
        game.draw()
        if self.has_foreign_bots:
            _seed_global_generators(seed)
        return Match(number, game, {})

    def move(self, match: Match) -> None:
        number, game, seated = match
        seat = game.to_move[0]
        name = self.bots[seat - 1]
        try:
            if seat not in seated:
                seated[seat] = find_bot(self.kind, name)(), Random(f"{game.seed}/seat {seat}")
            _take_turn(game, seat, *seated[seat])
        except (Exception, SystemExit) as error:
            problem = error if isinstance(error, BotFailed) else f"raised {explain(error)}"
            message = f"game {number}, move {len(game.moves) + 1}: bot {name} in seat {seat} {problem}"
            raise BotFailed(message, "bot_failed", {"number": number, "record": game.dumps()}) from error

    def warm_up(self) -> None:
        """Let the game's own bots make one decision of each kind, so that their kernels are compiled just once."""
        bots = [self.kind.bot(name) for name in set(self.bots) if name in self.kind.bots]
        game, rng = Game(self.kind, self.bots, self.set, seed=0), Random(0)
        game.draw()
        seen: set[type] = set()
        while not game.over:
            view = game.view(game.to_move[0])
            moves = view.legal_moves
            if len(moves) > 1 and type(moves[0]) not in seen:
                seen.add(type(moves[0]))
                for bot in bots:
                    bot.choose(view, rng)
            game.play(rng.choice(moves))


def _take_turn(game: Game, seat: int, bot: Bot, rng: Random) -> None:
    choice = bot.choose(game.view(seat), rng)
    try:
        move = game.kind.parse_move(choice)
        if move.seat != seat:
            raise GetawayError("a bot moves only for its own seat")
        game.play(move)
    except GetawayError as error:
        shown = choice if isinstance(error, BadNotation) else str(choice)
        raise BotFailed(f"chose {shorten(shown)}: {error}") from None


def _seed_global_generators(seed: str) -> None:
    """Seed the global generators, so that a user's bot repeats even if it ignores the one that it is given."""
    random.seed(f"{seed}/global")
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(Random(f"{seed}/numpy").getrandbits(32))
