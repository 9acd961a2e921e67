"""What a review says to one player: how it went, their accuracy and luck, and what to do differently."""

from collections.abc import Container, Iterable, Sequence
from statistics import fmean

from getaway.coach import notes
from getaway.coach.hints import DIGITS, TEXTS
from getaway.coach.messages import Ledger, PrincipleCost, Step, Summary
from getaway.coach.notes import Noted
from getaway.texts import Phrase

# All of these are shares of the range of the game's values.
_HALVES_ACCURACY = 0.05
_HOPELESS = 0.02
_SOME_LUCK, _MUCH_LUCK = 0.1, 0.3
_MANY_ERRORS = 0.15


def summary(game: Noted, steps: Sequence[Step], seat: int, ledger: Ledger, forced: Container[int] = ()) -> Summary:
    """`forced` has the indices of the steps that left no choice."""
    low, high = game.kind.value_range
    own = [index for index, step in enumerate(steps) if _decider(step) == seat]
    if seat not in notes.bots(game):
        own = [index for index in own if steps[index]["maker"] == seat]  # Not those of a bot that stood in.
    mistakes = sorted((index for index in own if steps[index]["mistake"]), key=lambda index: -_cost(steps[index]))
    worst = [steps[index] for index in mistakes]
    luck, errors = ledger["luck"] / (high - low), sum(map(_cost, worst)) / (high - low)
    partners = next(team for team in game.state.teams if seat in team)
    team_errors = sum(_cost(step) for step in steps if step["mistake"] and step["seat"] in partners) / (high - low)
    principle = _principle_to_learn(worst)
    return {
        "seat": seat,
        "verdict": TEXTS.phrase(f"verdict.{_story(_outcome(game, seat), luck, errors, team_errors - errors)}"),
        "accuracy": _accuracy(game, [steps[index] for index in own if index not in forced]),
        "luck": TEXTS.phrase(f"luck.{_luck_level(luck)}"),
        "advice": _advice(game, worst, principle),
        "principle": principle,
        "mistakes": mistakes,
        "ledger": ledger,
    }


def principle_costs(steps: Iterable[Step]) -> list[PrincipleCost]:
    """What breaking each principle cost in these steps, costliest first."""
    broken: dict[str, list[float]] = {}
    for step in steps:
        if principle := step.get("principle"):  # Reviews of release 0.1 name none.
            broken.setdefault(principle, []).append(_cost(step))
    found: list[PrincipleCost] = [
        {"principle": principle, "mistakes": len(costs), "cost": round(sum(costs), DIGITS)}
        for principle, costs in broken.items()
    ]
    return sorted(found, key=lambda entry: -entry["cost"])


def _cost(step: Step) -> float:
    return step["cost"] or 0


def _decider(step: Step) -> int | None:
    return step["maker"] if isinstance(step["maker"], int) else step["seat"]


def _accuracy(game: Noted, steps: Sequence[Step]) -> float | None:
    """The mean mark of the decisions that showed any skill: 1 without a mistake, and less the costlier one was."""
    low, high = game.kind.value_range

    def shows_skill(step: Step) -> bool:
        at_stake = step["before"] - low if step["seat"] in step["favours"] else high - step["before"]
        return not step["hinted"] and (step["mistake"] or at_stake > _HOPELESS * (high - low))

    halvings = [_cost(step) * step["mistake"] / (high - low) / _HALVES_ACCURACY for step in filter(shows_skill, steps)]
    return round(fmean(0.5**times for times in halvings), DIGITS) if halvings else None


def _outcome(game: Noted, seat: int) -> str:
    state = game.state
    if resigned := notes.resigned(game):
        return "lost" if seat in resigned else "won"
    winners = state.winners
    if not state.over:
        if game.extra.get("decided") is not True:
            return "unfinished"
        winners = tuple(other for other, score in enumerate(state.scores, 1) if score == max(state.scores))
    return "lost" if seat not in winners else "won" if winners in state.teams else "drawn"


def _story(outcome: str, luck: float, errors: float, partners_errors: float) -> str:
    """The outcome, and what weighed most in it."""
    if outcome == "won" and errors < _MANY_ERRORS:
        return "won.against_luck" if luck <= -_SOME_LUCK else "won.clean"
    if outcome == "won":
        return "won.lucky" if luck >= max(_SOME_LUCK, errors / 2) else "won.sloppy"
    if outcome == "lost":
        causes = {"close": _SOME_LUCK, "unlucky": -luck, "errors": errors, "partners": partners_errors}
        return f"lost.{max(causes, key=causes.__getitem__)}"
    return f"{outcome}.{'clean' if errors < _MANY_ERRORS else 'sloppy'}"


def _luck_level(luck: float) -> str:
    if abs(luck) < _SOME_LUCK:
        return "even"
    return f"{'very_' if abs(luck) >= _MUCH_LUCK else ''}{'good' if luck > 0 else 'bad'}"


def _principle_to_learn(mistakes: Sequence[Step]) -> str | None:
    """A habit helps in the next game too, so it is named unless a single other mistake cost over twice as much."""
    costs = principle_costs(mistakes)
    return costs[0]["principle"] if costs and 2 * costs[0]["cost"] >= _cost(mistakes[0]) else None


def _advice(game: Noted, mistakes: Sequence[Step], principle: str | None) -> Phrase:
    if principle:
        return game.kind.texts.phrase(f"{game.kind.name}.principle.{principle}")
    return TEXTS.phrase("next_time.decision" if mistakes else "next_time.none")
