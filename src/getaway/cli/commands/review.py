import json
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from getaway.cli.options import AsJson, Records
from getaway.coach.messages import Report
from getaway.coach.review import Reviewer
from getaway.core.game import Game
from getaway.core.picture import printable, seat_names
from getaway.core.protocol.coaching import Coach
from getaway.library import load

BAR = 20


def command(files: Records, as_json: AsJson = False) -> None:
    """Review game records: the luck of each throw or deal, and the cost of each decision."""
    from getaway.cli.terminal import progress_bar, show

    for index, path in enumerate(files):
        game = load(path)
        reviewer, steps = Reviewer(game), []
        with progress_bar("Reviewing") as report:
            report(0, path.name)
            for step in reviewer.steps():
                steps.append(step)
                report(len(steps) / len(reviewer), path.name)
        review = reviewer.report(steps)
        if as_json:
            print(json.dumps({"game": game.kind.name, "over": game.over, **review}), flush=True)
        else:
            show(*[""] * bool(index), *_story(path, game, reviewer.coach, review))


def _story(path: Path, game: Game, coach: Coach, review: Report) -> Iterator[Text | str]:
    names = seat_names(game.players, len(game.players))
    title = f"{path}: {game.kind.name.capitalize()}, set {game.state.set.name}{'' if game.over else ', unfinished'}"
    yield Text(printable(title), "bold")
    yield ""
    yield from _steps(game, coach, review)
    yield ""
    yield Text("The decisions that mattered most" if review["key"] else "No mistakes", "bold")
    for index in review["key"]:
        step = review["steps"][index]
        seat, played, better = step["seat"], step["played"], step["better"]
        assert seat and played and better  # noqa: PT018
        yield f"Move {step['first']}, {names[seat - 1]}: cost {coach.amount(step['cost'] or 0)}"
        for label, style, option in (("played", "red", played), ("better", "green", better)):
            yield Text.assemble((f"  {label}", style), f" {coach.amount(option['value']):>6}  {_line(option['moves'])}")
            yield from (f"{'':17}{words['en']}" for words in (option["reason"], option.get("drawback")) if words)
    yield ""
    yield from _totals(names, coach, review)


def _steps(game: Game, coach: Coach, review: Report) -> Iterator[Text]:
    """One line a step, whose bars make the graph."""
    (low, high), moves, last_round = review["range"], game.moves, 1
    yield Text(f"move  {coach.unit:{BAR + 7}}    luck    cost", "bold")
    for step in review["steps"]:
        if step["round"] != last_round:
            last_round = step["round"]
            yield Text(f"Round {last_round}", "bold")
        filled = round(BAR * (step["value"] - low) / (high - low))
        luck = "" if step["luck"] is None else coach.amount(step["luck"], "+")
        cost = coach.amount(step["cost"] or 0)
        cost = "" if cost == coach.amount(0) else cost
        yield Text.assemble(
            f"{step['first']:4}  ",
            ("■" * filled, "cyan"),
            ("·" * (BAR - filled), "dim"),
            f"{coach.amount(step['value']):>7}{luck:>8}",
            (f"{cost:>8} {'?' if step['mistake'] else ' '} ", "bold red" if step["mistake"] else "dim"),
            _line(step["played"]["moves"]) if step["played"] else str(moves[step["first"] - 1]),
            " (hint)" * step["hinted"],
        )


def _line(moves: list[str]) -> str:
    """The seat is named once."""
    return ", ".join([moves[0], *(move.partition(" ")[2] for move in moves[1:])])


def _totals(names: list[str], coach: Coach, review: Report) -> Iterator[Text | str]:
    start, luck, error, result, drift = (
        review["start"],
        review["luck"],
        review["error"],
        review["result"],
        review["drift"],
    )
    yield Text(coach.subject.format(name=names[0]), "bold")
    parts = (("start", start, ""), ("luck", luck, "+"), ("errors", 0.0 - error, "+"), ("result", result, ""))
    yield "  " + "   ".join(f"{label} {coach.amount(value, sign)}" for label, value, sign in parts)
    decisions, revised = coach.amount(drift - error, "+"), coach.amount(0.0 - drift, "+")
    yield f"  The errors are {decisions} by decisions, and {revised} by the coach revising its own estimates."
    for name, seat in zip(names, review["seats"], strict=True):
        mistakes = sum(step["mistake"] and step["seat"] == seat["seat"] for step in review["steps"])
        figures = f"luck {coach.amount(seat['luck'], '+')}, decisions cost {coach.amount(seat['error'])}"
        yield f"  {name}: {figures}, {mistakes} mistake{'s' * (mistakes != 1)}"
