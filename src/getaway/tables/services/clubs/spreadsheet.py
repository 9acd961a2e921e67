"""A club's standings as a CSV file that a spreadsheet opens with a double click."""

import csv
import io
import re
from pathlib import Path

from getaway.registry import GAMES
from getaway.tables.domain.clubs.standings import Standings
from getaway.texts import Catalogue

TEXTS = Catalogue(Path(__file__).parent)
DELIMITERS = {"en": ",", "de": ";"}
"""Excel splits at its language's own."""
COLUMNS = ("game", "place", "name", "rating", "games", "won", "drawn", "lost")

# Also after a delimiter within the name: a spreadsheet of the other language begins a cell there, whatever the quotes.
_FORMULA = re.compile('(?:^|(?<=[,;]))(?=[\\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def to_csv(standings: Standings, language: str) -> bytes:
    say = TEXTS.translator(language)
    levels = [(game, level) for game, part in standings["games"].items() for level in part["levels"]]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=DELIMITERS[language])
    writer.writerow(
        [
            *(say(f"csv.{column}") for column in COLUMNS),
            *(say("csv.wins_at", level=_level(game, level, language)) for game, level in levels),
        ]
    )
    for game, part in standings["games"].items():
        for row in part["rows"]:
            games, won, drawn = row["games"], row["won"], row["drawn"]
            who = [GAMES[game].texts.text(language, game), row["place"], as_text(row["name"])]
            wins = [row["wins"][level] if of == game else None for of, level in levels]
            writer.writerow([*who, row["rating"], games, won, drawn, games - won - drawn, *wins])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel would garble umlauts.


def as_text(name: str) -> str:
    """With an apostrophe wherever a spreadsheet could see a formula begin."""
    return _FORMULA.sub("'", name)


def _level(game: str, level: str, language: str) -> str:
    texts = TEXTS + GAMES[game].texts
    keys = (f"difficulty.{level}", f"{game}.preset.{level}")
    return next((texts.text(language, key) for key in keys if key in texts), level)
