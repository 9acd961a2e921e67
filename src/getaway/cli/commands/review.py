import json
from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import Annotated

import typer
from rich.text import Text

from getaway.cli.options import AsJson, Records
from getaway.coach import notes
from getaway.coach.messages import Report, Step, Summary
from getaway.coach.report import KEY_DECISIONS
from getaway.coach.review import Reviewer
from getaway.core.errors import GetawayError
from getaway.core.game import Game
from getaway.core.picture import printable, seat_names
from getaway.core.protocol.coaching import Coach
from getaway.core.rule_words import title
from getaway.library import load

BAR = 20
WIDTH = 79

Seat = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Whose review to print.", show_default="each person's")
]
Details = Annotated[bool, typer.Option("--details", help="Also print every step, and the totals.")]


def command(files: Records, as_json: AsJson = False, seat: Seat = None, details: Details = False) -> None:
    """Review game records: how each went, and what to do differently."""
    from getaway.cli.terminal import progress_bar, rough_odds, show

    for index, path in enumerate(files):
        game = load(path)
        if seat and seat > len(game.players):
            raise GetawayError(f"{path}: there is no seat {seat}, since the game has {len(game.players)}")
        reviewer, steps = Reviewer(game), []
        with progress_bar("Reviewing") as report:
            report(0, path.name)
            for step in reviewer.steps():
                steps.append(step)
                report(len(steps) / len(reviewer), path.name)
        review = reviewer.report(steps)
        if as_json:
            print(json.dumps({"game": game.kind.name, "over": game.over, **review}), flush=True)
            continue
        show(*[""] * bool(index), _title(path, game), *rough_odds(game))
        for reader in _readers(game, review, seat):
            show("", *_story(game, reviewer.coach, review, reader))
            if details:
                show("", *_steps(game, reviewer.coach, review, reader), "", *_totals(game, reviewer.coach, reader))


def _title(path: Path, game: Game) -> Text:
    return Text(printable(f"{path}: {game.kind.name.capitalize()}, set {title(game.state.set)}"), "bold")


def _readers(game: Game, review: Report, seat: int | None) -> list[Summary]:
    """The seat that was asked for, or else the people's, or else all."""
    summaries, bots = review["summaries"], notes.bots(game)
    return [summaries[seat - 1]] if seat else [own for own in summaries if own["seat"] not in bots] or summaries


def _name(game: Game, reader: Summary) -> str:
    return seat_names(game.players, len(game.players))[reader["seat"] - 1]


def _for_reader(value: float, step: Step, review: Report, reader: Summary) -> float:
    """A value turned so that higher is better for the reader."""
    return value if reader["seat"] in step["favours"] else sum(review["range"]) - value


def _story(game: Game, coach: Coach, review: Report, reader: Summary) -> Iterator[Text | str]:
    name, accuracy = _name(game, reader), reader["accuracy"]
    yield Text.assemble((f"{name}: ", "bold"), reader["verdict"]["en"])
    if accuracy is not None:
        yield f"  Accuracy   {accuracy:.0%}"
    yield f"  Luck       {reader['luck']['en']}"
    yield from _beside("  Next time  ", reader["advice"]["en"])
    for index in reader["mistakes"][:KEY_DECISIONS]:
        step = review["steps"][index]
        played, better = step["played"], step["better"]
        assert played and better  # noqa: PT018
        yield ""
        yield f"Move {step['first']}, {name}: cost {coach.amount(step['cost'] or 0)}"
        for label, style, option in (("played", "red", played), ("better", "green", better)):
            value = coach.amount(_for_reader(option["value"], step, review, reader))
            yield Text.assemble((f"  {label}", style), f" {value:>6}  {_line(option['moves'])}")
            for words in filter(None, (option["reason"], option.get("drawback"))):
                yield from _beside(" " * 17, words["en"])
        if step["principle"]:
            habit = game.kind.texts.text("en", f"{game.kind.name}.principle.{step['principle']}")
            yield from _beside("  principle      ", f"{habit}.")


def _beside(label: str, text: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent=label, subsequent_indent=" " * len(label))


def _steps(game: Game, coach: Coach, review: Report, reader: Summary) -> Iterator[Text]:
    """One line a step, whose bars make the graph."""
    (low, high), moves, last_round = review["range"], game.moves, 1
    yield Text(f"move  {coach.unit:{BAR + 7}}    luck    cost", "bold")
    for step in review["steps"]:
        if step["round"] != last_round:
            last_round = step["round"]
            yield Text(f"Round {last_round}", "bold")
        before, value = (_for_reader(value, step, review, reader) for value in (step["before"], step["value"]))
        filled = round(BAR * (value - low) / (high - low))
        luck = "" if step["luck"] is None else coach.amount(value - before, "+")
        cost = coach.amount(step["cost"] or 0)
        cost = "" if cost == coach.amount(0) else cost
        yield Text.assemble(
            f"{step['first']:4}  ",
            ("■" * filled, "cyan"),
            ("·" * (BAR - filled), "dim"),
            f"{coach.amount(value):>7}{luck:>8}",
            (f"{cost:>8} {'?' if step['mistake'] else ' '} ", "bold red" if step["mistake"] else "dim"),
            _line(step["played"]["moves"]) if step["played"] else str(moves[step["first"] - 1]),
            " (hint)" * step["hinted"],
        )


def _line(moves: list[str]) -> str:
    """The seat is named once."""
    return ", ".join([moves[0], *(move.partition(" ")[2] for move in moves[1:])])


def _totals(game: Game, coach: Coach, reader: Summary) -> Iterator[Text | str]:
    ledger = reader["ledger"]
    yield Text(coach.subject.format(name=_name(game, reader)), "bold")
    changes = (("luck", ledger["luck"]), ("decisions", ledger["decisions"]), ("rest", ledger["rest"]))
    middle = "   ".join(f"{label} {coach.amount(value, '+')}" for label, value in changes)
    yield f"  start {coach.amount(ledger['start'])}   {middle}   result {coach.amount(ledger['result'])}"
    yield "  The rest is how far the coach revised its own estimates."
