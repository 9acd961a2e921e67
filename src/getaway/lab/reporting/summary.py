"""Results as lines for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from getaway.core.picture import printable
from getaway.core.rule_words import title
from getaway.lab.measuring.topics import headline, topics
from getaway.lab.reporting.findings import findings
from getaway.lab.running.results import Results
from getaway.lab.running.study import Study


def describe(results: Results) -> list[str]:
    experiment = results.experiment
    kind, bots = experiment.kind, experiment.bots
    lines = [
        f"{kind.name.capitalize()}, set {title(experiment.set)}, seed {experiment.seed}: {', '.join(bots)}",
        *([f"Expert: {kind.expert().method(experiment.set)}"] if experiment.needs_expert else []),
        "",
    ]
    if kind.cooperative:
        lines.append(f"Won {results.wins():,} of {results.games:,} games: {results.win_rate().text('.1%')}")
        return [*lines, "In brackets: the 95% interval."]
    rows = [["seat", "bot", "score", "difference", "wins", "ties"]]
    for seat, bot in enumerate(bots, 1):
        scores = [results.score(seat).text(".2f"), results.difference(seat).text("+.2f")]
        rows.append([str(seat), bot, *scores, results.win_rate(seat).text(".1%"), results.tie_rate(seat).text(".1%")])
    note = "Difference: the score less the opponents' mean. In brackets: 95% intervals."
    return [*lines, *_table(rows), "", f"Games: {results.games:,}. {note}"]


def describe_study(study: Study, rows: Sequence[Sequence[Results]]) -> list[str]:
    """A line for each line-up and set, with the game's headline figure."""
    kind, compared, first = study.kind, len(study.variants) > 1, study.variants[0]
    topic, rivals = topics(kind.name)[headline(kind.name).topic], not kind.cooperative
    table = [["players", "bots", *[study.setting or "set"] * compared, topic.title.lower()]]
    table[0] += ["change"] * compared + ["seat 1's difference"] * rivals
    headlines = [each for each in findings(study, rows) if each.key == headline(kind.name)]
    for each, results in zip(headlines, [results for row in rows for results in row], strict=True):
        table.append([str(each.players), each.bots, *[each.variant] * compared, each.estimate.text(topic.style())])
        table[-1] += [each.change.text(topic.style(change=True)) if each.change else ""] * compared
        table[-1] += [results.difference(1).text("+.2f")] if rivals else []
    heading = f"{kind.name.capitalize()}, {'' if compared else f'set {title(first.set)}, '}seed {study.seed}"
    note = " Change: from the first set, on the same seeds." * compared + " In brackets: 95% intervals."
    return [heading, *study.expert_notes(), "", *_table(table), "", f"Games a line: {rows[0][0].games:,}.{note}"]


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]
