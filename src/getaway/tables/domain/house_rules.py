"""The set that a table plays: its preset or chosen set, at its difficulty, with its house rules and head starts."""

from collections.abc import Collection, Mapping

from getaway.core.errors import InvalidSet, shorten
from getaway.core.protocol import GameSet, Json
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Table


def set_to_play(table: Table) -> GameSet:
    return table.state.set if table.state is not None else from_settings(table)


def from_settings(table: Table) -> GameSet:
    """Refuses choices that do not go together."""
    kind, settings = table.kind, table.settings
    _require_known(kind.name, "difficulty", settings.difficulty, kind.difficulties)
    _require_known(kind.name, "preset", settings.preset, kind.presets)
    rules = settings.house_rules or {}
    game_set = _under(table, rules)
    if any(seat.head_start for seat in table.seats):
        return _under(table, rules | _head_starts(table, game_set))
    return game_set


def _require_known(game: str, what: str, name: str | None, names: Collection[str]) -> None:
    if name is not None and name not in names:
        choice = f"choose from {', '.join(names)}" if names else "it has none"
        raise Refusal(Reason.INVALID, f"{shorten(name)} is not a {what} of {game}; {choice}")


def _under(table: Table, rules: Mapping[str, object]) -> GameSet:
    kind, settings = table.kind, table.settings
    if not (rules or settings.difficulty or settings.preset):
        return table.chosen_set
    own_set = None if table.chosen_set == kind.standard_set() else table.chosen_set
    try:
        return kind.choose_set(own_set, settings.difficulty, rules, settings.preset)
    except InvalidSet as error:
        keys = [rule.key for rule in kind.house_rules(table.chosen_set)]
        if error.code == "set_number" and error.facts.get("key") in keys:
            raise Refusal(Reason.HOUSE_RULE, str(error), game=kind.name, **error.facts) from None
        raise


def _head_starts(table: Table, game_set: GameSet) -> Json:
    """A person's own takes the place of the one that the set gives their seat."""
    rule = next((rule for rule in table.kind.house_rules(game_set) if rule.type == "seats"), None)
    if rule is None:
        raise Refusal(Reason.INVALID, f"{table.kind.name} has no head starts")
    own = {index: seat.head_start for index, seat in enumerate(table.seats) if seat.head_start}
    given = game_set.house_rules.get(rule.key, rule.default)
    return {rule.key: [own.get(index, number) for index, number in enumerate(given)]}
