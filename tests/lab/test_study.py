"""The balance lab, through `getaway simulate`."""

import base64
import csv
import json
import re
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tomli_w

from getaway.lab.measuring.topics import topics
from getaway.lab.running.study import Study, lineups, swept
from getaway.registry import GAMES
from tests.cli.running import complaint, run

SAFEHOUSE, JAILBREAK = GAMES["safehouse"], GAMES["jailbreak"]
ODD_NAME = '=1+1;@x "<script>$\\frac$ 家\x1b\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_set(path, kind, **changes):
    Path(path).write_text(tomli_w.dumps(kind.standard_set().to_data() | changes), encoding="utf-8")


def simulate(line):
    ran = run("simulate", "--workers", 1, *line.split())
    assert ran.status == 0, ran.err
    return ran.out


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Report(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text, self.pictures = set(), [], "", []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]
        if tag == "img":
            self.pictures.append(ElementTree.fromstring(base64.b64decode(dict(attributes)["src"].split(",")[1])))

    def handle_data(self, data):
        self.text += data


def test_line_ups_are_crossed_with_player_counts():
    assert lineups(SAFEHOUSE, "Easy / a:B", "1, 3") == [("easy",), ("a:B",), ("easy",) * 3, ("a:B",) * 3]
    assert lineups(JAILBREAK, "easy,normal,easy/random", None) == [("random",) * 2, ("easy", "normal", "easy")]
    assert lineups(JAILBREAK, "easy/easy,normal", "2..3") == [("easy",) * 2, ("easy", "normal"), ("easy",) * 3]


def test_each_line_of_a_study_is_the_run_that_it_would_be_alone():
    lines = simulate("jailbreak --players 2,3 --bots random --sweep width=8,9 --games 4 --json").splitlines()
    assert len(lines) == 4
    assert lines[2] == simulate("jailbreak --players 3 --bots random --games 4 --json").strip().replace(
        '"standard"', '"standard, width=8"'
    )
    assert list(json.loads(lines[3])["change"]["stopped"]) == ["value", "low", "high"]


@pytest.mark.parametrize(
    ("kind", "sweep", "read", "values"),
    [
        (SAFEHOUSE, " Start = 15..17", lambda game_set: game_set.start, [15, 16, 17]),
        (SAFEHOUSE, "chameleons=0,2", lambda game_set: game_set.chameleons, [(0,) * 4, (2,) * 4]),
        (SAFEHOUSE, "chameleons.2=5", lambda game_set: game_set.chameleons, [(1, 5, 2, 3)]),
        (SAFEHOUSE, "sheets.a.3.fields=RG,B6Y", lambda game_set: game_set.sheets[1][2].fields, ["RG", "B6Y"]),
        (JAILBREAK, "cards.123456=0..2", lambda game_set: game_set.deck.count("123456"), [0, 1, 2]),
        (JAILBREAK, "cards.123s-456=0,1", lambda game_set: len(game_set.deck), [54, 55]),
    ],
)
def test_a_sweep_changes_one_setting(kind, sweep, read, values):
    assert [read(variant.set) for variant in swept(kind, kind.standard_set(), sweep)[1]] == values


def test_a_set_compared_with_itself_changes_by_exactly_nothing():
    write_set("same.toml", JAILBREAK)
    assert "+0.00 (+0.00 to +0.00)" in simulate(
        "jailbreak --bots random --games 6 --compare same.toml --csv out.csv"
    ).replace("-0.00", "+0.00")
    rows = table("out.csv")
    assert {(row["set"], row["change"]) for row in rows} == {("standard (first)", ""), ("standard (second)", "0.0")}
    assert {row["item"] for row in rows if row["topic"] == "police_card"} == set(JAILBREAK.standard_set().deck)


def test_a_study_warns_when_the_expert_knows_one_set_better():
    def notes(bot, sweep):
        return Study(SAFEHOUSE, [(bot,)], swept(SAFEHOUSE, SAFEHOUSE.standard_set(), sweep)[1], 0).expert_notes()

    assert "partly its own" in notes("expert", "goal=39,40")[-1]
    assert len(notes("expert", "goal=38,39")) == 1
    assert notes("normal", "goal=39,40") == []


def test_a_harder_set_is_found_harder():
    write_set("far.toml", SAFEHOUSE, name="far", pursuer=13)
    simulate("safehouse --players 1 --bots random --games 10 --compare far.toml --csv out.csv")
    (turns,) = (row for row in table("out.csv") if (row["set"], row["topic"]) == ("far", "turns"))
    assert float(turns["change_low"]) < float(turns["change"]) < float(turns["change_high"]) < 0


def test_a_report_is_self_contained_and_names_stay_text():
    write_set("odd.toml", SAFEHOUSE, name=ODD_NAME, start=30)
    out = simulate("safehouse --players 1 --bots easy --games 6 --compare odd.toml --report out.html --csv out.csv")
    shown, report = ODD_NAME.strip().replace("\x1b", "\\x1b"), Report("out.html")
    assert shown in out
    assert shown in report.text
    assert "script" not in report.tags
    assert all(link.startswith(("#", "data:")) for link in report.links)
    assert all(topic.title in report.text for topic in topics("safehouse").values())
    assert shown in report.pictures[0].itertext()
    assert re.search(r"(\d+\.\d% \(.*?\))", out)[1] in report.text
    assert table("out.csv")[-1]["set"] == "'" + shown.replace(";", ";'")


def test_a_report_of_one_match_shows_the_cards():
    simulate("jailbreak --bots random --games 1 --report out.html")
    assert len(Report("out.html").pictures) == len(topics("jailbreak")) + 2 * len(JAILBREAK.standard_set().cards)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("safehouse --players two", "--players takes a number"),
        ("safehouse --players 3..1", "must rise"),
        ("jailbreak --players 1..4", "2 to 4 players"),
        ("safehouse --players 2,3 --bots easy,easy", "no line-up for 3 players"),
        ("safehouse --bots bots/own.py:Bot", "'bots/own.py:Bot' is not a bot"),
        ("safehouse --sweep start", "as in goal=36..44"),
        ("safehouse --sweep strat=1,2", "did you mean 'start'"),
        ("safehouse --sweep strat=0", "did you mean 'start'"),
        ("safehouse --sweep sheets.S.1.stps=0", "did you mean 'steps'"),
        ("safehouse --sweep start=1..900", "at most 30 values"),
        ("safehouse --sweep start=16,45", "at 'start=45'"),
        ("safehouse --sweep sheets.S.9.steps=1", "from 1 to 8"),
        ("safehouse --sweep sheets.X.1.steps=1", "there is no 'X'"),
        ("safehouse --sweep goal.1=1", "no parts"),
        ("jailbreak --sweep cards.14-26s-35=1 --compare own.toml", "not both"),
        ("jailbreak --sweep cards.14-26-35s=0", "same card as '14-26s-35'"),
        ("safehouse --compare own.toml", "not for safehouse"),
        ("jailbreak --set own.toml --csv own.toml", "would be overwritten"),
        ("jailbreak --report nowhere/out.html", "no folder nowhere"),
        ("jailbreak --decimal-comma", "--csv"),
        ("jailbreak --report .", "is a folder"),
    ],
)
def test_bad_input_is_named_before_any_game(line, message):
    write_set("own.toml", JAILBREAK)
    assert message in complaint("simulate", *line.split(), "--games", 10**9)


def test_a_csv_for_a_german_spreadsheet_has_the_same_figures_and_keeps_names_as_text():
    write_set("own.toml", SAFEHOUSE, name="v1.5; a,=1")
    line = "safehouse --set own.toml --bots random --games 3 --csv"
    simulate(f"{line} plain.csv")
    simulate(f"{line} german.csv --decimal-comma")
    with Path("german.csv").open(encoding="utf-8-sig", newline="") as file:
        german = list(csv.DictReader(file, delimiter=";"))
    figures = ("value", "low", "high")
    assert german == [row | {key: row[key].replace(".", ",") for key in figures} for row in table("plain.csv")]
    assert any("," in row["value"] for row in german)
    assert german[0]["set"] == "v1.5; a,'=1"


@pytest.mark.parametrize(
    ("module", "options", "extra"),
    [("matplotlib", ["--report", "out.html"], "plots"), ("distributed", ["--cluster", "127.0.0.1:1"], "cluster")],
)
def test_a_missing_extra_says_what_to_install(monkeypatch, module, options, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert f'pip install ".[{extra}]"' in complaint("simulate", "safehouse", *options)
