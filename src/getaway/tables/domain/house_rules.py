"""The set that a table plays: its chosen set, at its difficulty, under its house rules and its people's head starts."""

from getaway.core.errors import shorten
from getaway.core.protocol import GameKind, GameSet, Json
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Table

HEAD_STARTS = "head_starts"
"""The house rule that holds a number for each seat."""


def set_to_play(table: Table) -> GameSet:
    return table.state.set if table.state is not None else from_settings(table)


def from_settings(table: Table) -> GameSet:
    """Raises InvalidSet where the choices do not fit together."""
    game_set = _at_difficulty(table)
    rules = dict(table.settings.house_rules or {})
    if any(seat.head_start for seat in table.seats):
        rules[HEAD_STARTS] = _head_starts(table, game_set.to_data() | rules)
    return table.kind.read_set(game_set.to_data() | rules) if rules else game_set


def in_force(kind: GameKind, game_set: GameSet) -> Json:
    """A set's house rules that are not at their defaults."""
    usual = kind.standard_set().to_data()
    return {key: value for key, value in game_set.to_data().items() if key not in usual}


def _at_difficulty(table: Table) -> GameSet:
    name, difficulties = table.settings.difficulty, table.kind.difficulties
    if name is None:
        return table.chosen_set
    if name not in difficulties:
        choice = f"choose from {', '.join(difficulties)}" if difficulties else "it has none"
        raise Refusal(Reason.INVALID, f"{shorten(name)} is not a difficulty of {table.kind.name}; {choice}")
    return difficulties[name](table.chosen_set)


def _head_starts(table: Table, data: Json) -> list[int]:
    """A person's own takes the place of the one that the set gives their seat."""
    of_set = data.get(HEAD_STARTS) or [0] * table.kind.players[-1]
    own = [seat.head_start for seat in table.seats]
    return [own[index] if index < len(own) and own[index] else given for index, given in enumerate(of_set)]
