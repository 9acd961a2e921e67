"""A study's results as one flat table, which the report, the CSV file and the terminal are made from."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from getaway.core.picture import printable
from getaway.lab.measuring.statistics import Estimate
from getaway.lab.measuring.topics import Key, topics
from getaway.lab.running.results import Results
from getaway.lab.running.study import Study, lineup_name

COLUMNS = "game,set,players,bots,seed,games,topic,item,unit,value,low,high,change,change_low,change_high"


class Finding(NamedTuple):
    key: Key
    variant: str
    players: int
    bots: str
    games: int
    """Those that had a say in it."""
    estimate: Estimate
    change: Estimate | None
    """From the study's first set, on the same seeds."""


def findings(study: Study, rows: Sequence[Sequence[Results]]) -> Iterator[Finding]:
    spelled: dict[str, str] = {}
    for variant in reversed(study.variants):
        spelled |= study.kind.measures().spellings(variant.set)
    for bots, row in zip(study.lineups, rows, strict=True):
        baseline = row[0].figures
        for variant, results in zip(study.variants, row, strict=True):
            figures = results.figures
            assert figures and baseline  # noqa: PT018
            for key, ratio in figures.ratios.items():
                if estimate := figures.estimate(key):
                    where = Key(key.topic, spelled.get(key.item, key.item)), variant.label, len(bots), lineup_name(bots)
                    yield Finding(*where, ratio.games, estimate, figures.change(key, baseline))


def to_csv(study: Study, found: Sequence[Finding], *, decimal_comma: bool = False) -> str:
    """With a byte order mark, by which spreadsheets know UTF-8. `decimal_comma` also parts cells by semicolons."""
    file = io.StringIO()
    file.write("\ufeff")
    writer = csv.writer(file, delimiter=";" if decimal_comma else ",")
    writer.writerow(COLUMNS.split(","))
    for each in found:
        label = f"{study.setting}={each.variant}" if study.setting else each.variant
        numbers = [
            None if number is None else round(number, 6) for number in (*each.estimate, *(each.change or [None] * 3))
        ]
        unit = topics(study.kind.name)[each.key.topic].unit
        cells = [study.kind.name, label, each.players, each.bots, study.seed, each.games, *each.key, unit, *numbers]
        writer.writerow([_cell(value, decimal_comma) for value in cells])
    return file.getvalue()


def _cell(value: object, decimal_comma: bool) -> object:
    if isinstance(value, str):
        return _as_text(value)
    return str(value).replace(".", ",") if decimal_comma and isinstance(value, float) else value


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from running a name as a formula, also where it splits cells at the other separator."""
    parts = re.split("([;,])", printable(cell))
    return "".join("'" + part if part.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) else part for part in parts)  # noqa: RUF001
