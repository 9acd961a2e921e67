"""Importing this registers each game with OpenSpiel, as `getaway_safehouse` and `getaway_jailbreak`."""

import re
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, Self
from urllib.parse import quote, unquote

import numpy as np

from getaway.core.errors import GetawayError, IllegalMove, shorten
from getaway.core.protocol import GameKind, Move, State
from getaway.core.protocol.research import Log
from getaway.core.rule_words import parse_rules, spelled
from getaway.envs.numbering import Numbering, actions_in, checked, importing_extra, numbering
from getaway.library import load_set
from getaway.registry import GAMES

with importing_extra("openspiel"):
    import pyspiel

__all__: list[str] = []

_OPTIONAL = {"house_rules": "", "preset": ""}
"""Left out of a game's name and parameters unless they are used, so that those stay as they were released."""
_PARAMETERS: dict[str, Any] = {"players": 2, "difficulty": "", "set": "", "as_imperfect": False, **_OPTIONAL}
_ESCAPED = "file:"
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class _Node(NamedTuple):
    """All that a state holds. It is immutable, so OpenSpiel's deep copy of it can be itself."""

    numbers: Numbering
    state: State
    player: int
    mask: bytearray
    log: Log = ()
    picks: tuple[int, ...] = ()
    """The dice or cards that chance has drawn toward its next move. Nobody sees them until that is complete."""

    @classmethod
    def at(cls, numbers: Numbering, state: State, log: Log = ()) -> Self:
        seat, mask = numbers.encoding.turn(state)
        return cls(numbers, state, seat - 1 if seat else _TERMINAL if state.over else _CHANCE, mask, log)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def after(self, move: Move) -> Self:
        encoding = self.numbers.encoding
        log = (*self.log, (encoding.round_of(self.state), move))
        return self.at(self.numbers, self.state.play_unchecked(move), log)


class GetawayState(pyspiel.State):  # type: ignore[misc]
    """A position as OpenSpiel sees it. Player 0 is seat 1."""

    def __init__(self, game: "GetawayGame", node: _Node) -> None:
        super().__init__(game)
        self._node = node

    def current_player(self) -> int:
        return self._node.player

    def is_terminal(self) -> bool:
        return self._node.player == _TERMINAL

    def returns(self) -> list[float]:
        node = self._node
        return node.numbers.returns(node.state)

    def _legal_actions(self, player: int) -> list[int]:
        return actions_in(self._node.mask) if player == self._node.player else []

    def chance_outcomes(self) -> list[tuple[int, float]]:
        node = self._node
        return node.numbers.encoding.chance(node.state, node.picks)

    def _apply_action(self, action: int) -> None:
        node = self._node
        if node.player != _CHANCE:
            self._node = node.after(self.action_to_move(action))
            return
        if action not in dict(self.chance_outcomes()):
            raise IllegalMove(f"chance has no outcome {shorten(action)} here", "illegal_action")
        picks = (*node.picks, action)
        move = node.numbers.encoding.chance_move(node.state, picks)
        self._node = node._replace(picks=picks) if move is None else node.after(move)

    def _action_to_string(self, player: int, action: int) -> str:
        encoding, state = self._node.numbers.encoding, self._node.state
        try:
            return str(encoding.chance_text(action) if player == _CHANCE else encoding.move(state, player + 1, action))
        except LookupError:
            return f"action {action}"

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "GetawayState":
        """A state, with its history, that the player cannot tell from this one. It repeats if the sampler does."""
        node = self._node
        encoding, rng = node.numbers.encoding, Random(sampler())
        state, log = encoding.resample(node.state, node.log, player + 1, rng)
        twin, history, done = GetawayState(self.get_game(), node), self.history(), 0
        # Only applying an action adds it to OpenSpiel's history. To play them all again would halve a search's speed.
        twin._apply_action = lambda action: None  # type: ignore[method-assign]
        movers = [node._replace(player=_CHANCE), *(node._replace(player=each) for each in range(state.players))]
        for _, move in log:
            twin._node = movers[move.seat or 0]
            for action in [history[done]] if move.seat else encoding.chance_picks(move):
                twin.apply_action(action)
                done += 1
        del twin._apply_action
        twin._node = _Node.at(node.numbers, state, log)
        for _ in node.picks:
            outcomes, chances = zip(*twin.chance_outcomes(), strict=True)
            twin.apply_action(rng.choices(outcomes, chances)[0])
        return twin

    def view(self, player: int) -> Any:
        """What the player may see, as Getaway's own bots take it."""
        return self._node.state.view(player + 1)

    def action_to_move(self, action: int) -> Move:
        """The move of one of the current player's legal actions."""
        node = self._node
        return node.numbers.encoding.move(node.state, node.player + 1, checked(action, node.mask))

    def move_to_action(self, move: Move | str) -> int:
        node = self._node
        return node.numbers.action_of(node.state, move)

    def __str__(self) -> str:
        node = self._node
        return "\n".join([*(str(move) for _, move in node.log), *map(node.numbers.encoding.chance_text, node.picks)])


class _Observer:
    """What a player sees: the position or, with perfect recall, the moves as that player may read them."""

    def __init__(self, numbers: Numbering, perfect_recall: bool) -> None:
        self._numbers, self._perfect_recall = numbers, perfect_recall
        self.tensor = None if perfect_recall else np.zeros(len(numbers.highest), np.float32)
        self.dict = {} if self.tensor is None else numbers.split(self.tensor)

    def set_from(self, state: GetawayState, player: int) -> None:
        if self.tensor is not None:
            seen = self._numbers.encoding.observe(state._node.state, player + 1, max(state._node.player + 1, 0))
            self.tensor[:] = np.frombuffer(seen, np.uint8)

    def string_from(self, state: GetawayState, player: int) -> str:
        if not self._perfect_recall:
            return f"Seat {player + 1}\n{state.view(player)}"
        node, mask, seats = state._node, self._numbers.kind.mask, (player + 1,)
        return "\n".join([f"seat {player + 1}", *[mask(move, seats) for _, move in node.log], *"?" * len(node.picks)])


class GetawayGame(pyspiel.Game):  # type: ignore[misc]
    _kind: GameKind

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = _PARAMETERS | (params or {})
        path = _unescaped(given["set"])
        game_set = load_set(path) if path else None
        rules, preset = parse_rules(self._kind, given["house_rules"]), given["preset"] or None
        numbers = numbering(self._kind.name, given["players"], given["difficulty"] or None, game_set, rules, preset)
        self._numbers = numbers
        # OpenSpiel's text form of a game splits at commas and equals signs.
        in_words = " ".join(spelled(rules)).replace("=", ":").replace(",", " ")
        kept = (params or {}) | ({"set": _escaped(path)} if path else {}) | {"house_rules": in_words}
        info = pyspiel.GameInfo(
            num_distinct_actions=numbers.encoding.actions,
            max_chance_outcomes=numbers.encoding.chance_outcomes,
            num_players=numbers.players,
            min_utility=numbers.lowest_return,
            max_utility=numbers.highest_return,
            utility_sum=None if self._kind.cooperative else 0.0,
            max_game_length=numbers.encoding.longest_game,
        )
        super().__init__(
            _game_type(self._kind, given["as_imperfect"]),
            info,
            {key: value for key, value in kept.items() if value or key not in _OPTIONAL},
        )
        self._first = _Node.at(numbers, numbers.start)

    def new_initial_state(self) -> GetawayState:
        return GetawayState(self, self._first)

    def max_chance_nodes_in_history(self) -> int:
        return self._numbers.encoding.most_draws

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> _Observer:
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        usual = wanted.public_info and wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not usual:
            raise GetawayError("the only observation is of all that one player sees, and it takes no parameters")
        return _Observer(self._numbers, wanted.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_game, (self.get_type().short_name, self.get_parameters())


def _escaped(path: str) -> str:
    """A path that survives OpenSpiel's text form of a game, through which it copies and pickles a state.

    That form has no quoting: it splits at commas, brackets and equals signs, and reads `12` as a number.
    """
    return path if re.fullmatch(r"[\w ./-]+\.toml", path) else _ESCAPED + quote(path)


def _unescaped(parameter: str) -> str:
    return unquote(parameter.removeprefix(_ESCAPED)) if parameter.startswith(_ESCAPED) else parameter


def _load_game(name: str, parameters: dict[str, Any]) -> Any:
    """Unpickling this imports the module, so the game is registered in a new process too."""
    return pyspiel.load_game(name, parameters)


def _game_type(kind: GameKind, as_imperfect: bool = False) -> Any:
    types = pyspiel.GameType
    imperfect = as_imperfect or kind.hidden_hands
    return types(
        short_name=f"getaway_{kind.name}",
        long_name=f"Getaway: {kind.name.capitalize()}",
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION if imperfect else types.Information.PERFECT_INFORMATION,
        utility=types.Utility.IDENTICAL if kind.cooperative else types.Utility.ZERO_SUM,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=kind.players[-1],
        min_num_players=kind.players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


for _kind in GAMES.values():
    pyspiel.register_game(_game_type(_kind), type(f"{_kind.name.capitalize()}Game", (GetawayGame,), {"_kind": _kind}))
