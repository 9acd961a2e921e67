"""Any of the games as a PettingZoo environment in which agents take turns."""

import warnings
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import GameSet, Move, State
from getaway.core.records import Record
from getaway.envs.numbering import checked, importing_extra, numbering

with importing_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers

RENDER_MODES = ["human", "ansi"]
_array, _UINT8, _INT8 = np.frombuffer, np.dtype(np.uint8), np.dtype(np.int8)


class GetawayEnv(AECEnv):  # type: ignore[misc]
    """A game as an AEC environment. Dice and deals happen within `step`, and `player_0` is seat 1."""

    _game: str

    def __init__(
        self,
        players: int = 2,
        *,
        difficulty: str | None = None,
        set: GameSet | None = None,
        render_mode: str | None = None,
        house_rules: Mapping[str, object] | None = None,
        preset: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise GetawayError(f"{shorten(render_mode)} is no render mode; choose from {', '.join(RENDER_MODES)}")
        self.render_mode = render_mode
        self._numbers = numbers = numbering(self._game, players, difficulty, set, house_rules, preset)
        self._seats = {f"player_{index}": index + 1 for index in range(numbers.players)}
        self._rng = Random()
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(numbers.encoding.actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, numbers.highest, dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (numbers.encoding.actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @cached_property
    def state_space(self) -> spaces.Box:
        return spaces.Box(0, np.tile(self._numbers.highest, self._numbers.players), dtype=np.uint8)

    def state(self) -> NDArray[np.uint8]:
        """The whole position, for a central critic: every agent's observation, in seat order."""
        observe = self._numbers.encoding.observe
        return _array(
            bytearray().join(observe(self._state, seat, self._mover) for seat in self._seats.values()), _UINT8
        )

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. Without a seed, the dice and deals go on from the last one given."""
        if seed is not None:
            self._rng.seed(int(seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._moves: list[Move] = []
        self._arrive(self._numbers.start)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self._seats[agent]
        observation = self._numbers.encoding.observe(self._state, seat, self._mover)
        moving = seat == self._mover and not self.terminations.get(agent, True)
        mask = self._mask[:] if moving else bytearray(len(self._mask))
        return {"observation": _array(observation, _UINT8), "action_mask": _array(mask, _INT8)}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        encoding, state = self._numbers.encoding, self._state
        move = encoding.move(state, self._mover, checked(action, self._mask))
        self._moves.append(move)
        self._arrive(state.play_unchecked(move))

    def _arrive(self, state: State) -> None:
        encoding = self._numbers.encoding
        seat, mask = encoding.turn(state)
        while not seat and not state.over:
            self._moves.append(encoding.draw(state, self._rng))
            state = state.play_unchecked(self._moves[-1])
            seat, mask = encoding.turn(state)
        self._state, self._mover, self._mask = state, seat, mask
        self.agent_selection = self.possible_agents[(seat or 1) - 1]
        if not seat:
            self.rewards = dict(zip(self.agents, self._numbers.returns(state), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Draw what a spectator sees, which is no hand."""
        view = self._state.view(None)
        if self.render_mode == "ansi":
            return str(view)
        if self.render_mode == "human":
            console = Console(highlight=False, soft_wrap=True)
            console.print(view.picture() if console.encoding.startswith("utf") else str(view), markup=False, end="\n\n")
        else:
            warnings.warn(f"to render, make the environment with a render_mode of {RENDER_MODES}", stacklevel=2)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def view(self, agent: str) -> Any:
        """What the agent may see, as Getaway's own bots take it."""
        return self._state.view(self._seats[agent])

    def action_to_move(self, action: int) -> Move:
        """The move of one of the selected agent's legal actions."""
        return self._numbers.encoding.move(self._state, self._mover, checked(action, self._mask))

    def move_to_action(self, move: Move | str) -> int:
        return self._numbers.action_of(self._state, move)

    def split(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The named pieces of an observation, or of a batch of them."""
        return self._numbers.split(observation)

    def dumps(self) -> str:
        """The game's record so far. It holds every hand, so it is not for an agent."""
        moves = [str(self._numbers.kind.parse_move(move)) for move in self._moves]
        return Record(self._game, tuple(self._seats), self._numbers.set, moves, None, {}).to_json()


def metadata_for(name: str) -> dict[str, Any]:
    return {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}


def wrapped(raw: GetawayEnv) -> Any:
    """The environment in the wrappers of PettingZoo's classic games. An illegal action costs more than any loss."""
    guarded = wrappers.TerminateIllegalWrapper(raw, illegal_reward=raw._numbers.lowest_return - 1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))


class _NamedEnv(GetawayEnv):
    def __init__(self, game: str, **options: Any) -> None:
        self._game, self.metadata = game, metadata_for(f"{game}_v0")
        super().__init__(**options)


def env_of(game: str, **options: Any) -> Any:
    """What PettingZoo's `make` calls. A game needs no module of its own for it."""
    return wrapped(_NamedEnv(game, **options))
