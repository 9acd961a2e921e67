"""Every text exists in both languages. One that is missing at run time also fails the browser test that meets it."""

import ast
import json
import re
from collections import Counter
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

from getaway.jailbreak.rules.town import Ending
from getaway.registry import GAMES
from getaway.safehouse.rules.orders import Rule
from getaway.tables.domain.errors import Reason
from getaway.tables.domain.model import Origin, Variation
from getaway.texts import LANGUAGES, SHARED
from getaway.web.http.errors import HTTP_CODES

PACKAGE = Path(str(files("getaway")))
STATIC = PACKAGE / "web" / "static"
FOLDERS = sorted({file.parent for name in ("en.json", "de.json") for file in PACKAGE.rglob(name)})
SERVED = {*SHARED.folders, *(kind.texts.folders[0] for kind in GAMES.values())}
ON_THE_PAGE = [folder for folder in FOLDERS if folder in SERVED or folder.is_relative_to(STATIC)]
SCRIPTS = {script: script.read_text("utf-8") for script in STATIC.rglob("*.js")}
PLACEHOLDER = r"\{\w+(\?[^|{}]*\|[^|{}]*)?\}"


def pairs(folder, language):
    return json.loads((folder / f"{language}.json").read_bytes(), object_pairs_hook=list)


def known(folders=ON_THE_PAGE):
    return {key for folder in folders for key, _ in pairs(folder, "en")}


def shown_values(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.relative_to(PACKAGE).as_posix())
def test_both_languages_say_the_same_things(folder):
    english, german = dict(pairs(folder, "en")), dict(pairs(folder, "de"))
    assert english.keys() == german.keys()
    assert [key for key in english if shown_values(english[key]) != shown_values(german[key])] == []
    if folder.name != "drawing":  # There a line is broken where it must be, to fit its box.
        assert [key for key in english if english[key].count("\n") != german[key].count("\n")] == []
    wordy = {key for key, text in english.items() if len(re.findall("[a-z]{3,}", re.sub(PLACEHOLDER, "", text))) > 2}
    assert [key for key in wordy if english[key] == german[key]] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_is_empty_malformed_or_overwritten(language):
    texts = [pair for folder in FOLDERS for pair in pairs(folder, language)]
    # Paper may word a rule in its own way.
    for group in [[folder for folder in FOLDERS if folder.name != "drawing"], *([folder] for folder in FOLDERS)]:
        keys = Counter(key for folder in group for key, _ in pairs(folder, language))
        assert [key for key, times in keys.items() if times > 1] == []
    assert [key for key, text in texts if not text.strip() or re.search("[{}]", re.sub(PLACEHOLDER, "", text))] == []


def test_no_shared_catalogue_holds_a_games_keys():
    shared = known(folder for folder in FOLDERS if GAMES.keys().isdisjoint(folder.relative_to(PACKAGE).parts))
    assert {key for key in shared if not GAMES.keys().isdisjoint(key.split("."))} == set()
    for game in GAMES:
        others = [other for other in GAMES if other != game]
        own_mistakes = set_codes(PACKAGE / game) - set_codes(PACKAGE / "core", *(PACKAGE / other for other in others))
        own_refusals = arguments_of("illegal", 0, game) - arguments_of("illegal", 0, "core", *others)
        own = {f"editor.error.{code}" for code in own_mistakes} | {f"error.{code}" for code in own_refusals}
        assert own & shared == set()


def first_arguments():
    """The source of the key in each call of `t`, which may choose between several."""
    for script, source in SCRIPTS.items():
        for call in re.finditer(r"(?<![\w.])t\(((?:`[^`]*`|\"[^\"]*\"|\([^()]*\)|[^,()])+)", source):
            yield script.relative_to(STATIC), call[1]


def test_every_text_that_a_script_names_exists():
    whole_keys = r'(?:^|[?:])\s*"([^"]+)"'
    called = {key for _, source in first_arguments() for key in re.findall(whole_keys, re.sub("`[^`]*`", "", source))}
    assert len(called) > 200
    assert called - known() == set()

    # Keys are also handed on in variables, where only their family gives them away.
    families = "|".join(re.escape(key.rpartition(".")[0]) for key in known() if "." in key)
    handed_on = {
        key for source in SCRIPTS.values() for key in re.findall(rf'(?<!h\()"((?:{families})\.[\w.]+)"', source)
    }
    assert {key for key in handed_on if not any(f"{other}.".startswith(f"{key}.") for other in known())} == set()


def test_every_key_that_a_script_puts_together_can_exist():
    templates = {(script, source) for script, source in first_arguments() if re.fullmatch(r"\s*`[^`]*`\s*", source)}
    assert len(templates) > 40
    keys = known()
    for script, template in templates:
        parts = re.split(r"\$\{[^}]*\}", template.strip().strip("`"))
        # A key that begins with the game's name must exist for each game.
        names = GAMES if re.match(r"\s*`\$\{[\w.]*(game|name)\}\.", template) else [".+"]
        if ".puzzle." in template:
            names = [game for game in names if (PACKAGE / game / "learning" / "puzzles").is_dir()]
        if ".daily." in template:
            names = [game for game in names if game not in GAMES or GAMES[game].daily]
        for name in names:
            first, *others = map(re.escape, parts)
            pattern = first + name + ".*".join(others) if others else first
            assert any(re.fullmatch(pattern, key) for key in keys), f"{script}: {template}"


@cache
def calls_in(folder):
    sources = [file for file in (PACKAGE / folder).rglob("*.py") if file.name != "dialogue.py"]  # Only in the terminal.
    return [node for file in sources for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)]


def arguments_of(function, place, *folders):
    """The constant strings that the package passes to a function, at a place among its arguments."""
    calls = [call for folder in folders for call in calls_in(folder)]
    named = [call for call in calls if getattr(call.func, "id", getattr(call.func, "attr", "")) == function]
    given = [call.args[place] for call in named if len(call.args) > place]
    found = {node.value for node in given if isinstance(node, ast.Constant)}
    assert found, f"{function} is no longer called"
    return found


@pytest.mark.parametrize("game", GAMES)
def test_the_coach_has_a_text_for_all_that_it_says_and_says_them_all(game):
    folder, prefix = PACKAGE / game / "coaching", f"{game}.advice."
    keys = {key.removeprefix(prefix) for key in known([folder]) if key.startswith(prefix)}
    assert arguments_of("say", 0, f"{game}/coaching") - keys == set()
    source = "".join(file.read_text("utf-8") for file in folder.glob("*.py"))
    put_together = ("dice.", "way.", "stop.", "keep.and_", "ignore.and_")
    assert {key for key in keys if f'"{key}"' not in source and not key.startswith(put_together)} == set()


def test_every_refusal_of_the_server_has_a_text():
    documented = re.findall(r"^\| (?:\d{3}|both|Safehouse|Jailbreak)[^|]*\| (`[^|]*)\|", api_errors(), re.MULTILINE)
    codes = {
        *Reason,
        *HTTP_CODES.values(),
        *arguments_of("failure", 1, "web"),
        *arguments_of("illegal", 0, "core", *GAMES),
        *re.findall(r"`(\w+)`", "".join(documented)),
    }
    assert {"too_fast", "bad_origin", "too_low", "cell_taken"} <= codes
    assert {f"error.{code}" for code in codes} - known() == set()


def api_errors():
    pages = (Path(__file__).parents[1] / "docs" / name for name in ("api.md", "library.md"))
    return "".join(page.read_text("utf-8").partition("\n## Errors\n")[2].partition("\n## ")[0] for page in pages)


def set_codes(*folders):
    sources = [file for folder in folders for name in ("set_reader.py", "sets.py") for file in folder.rglob(name)]
    return {code for source in sources for code in re.findall(r'"(set_\w+)"', source.read_text("utf-8"))}


def test_every_mistake_in_a_set_has_a_text():
    codes = set_codes(PACKAGE / "core", *(PACKAGE / game for game in GAMES))
    assert len(codes) > 10
    assert {f"editor.error.{code}" for code in codes} - known() == set()


def test_every_value_that_the_server_sends_for_a_key_has_a_text():
    wanted = {
        *(f"jailbreak.run.{ending}" for ending in Ending),
        *(f"safehouse.rule.{rule}" for rule in Rule),
        *(f"origin.{origin}" for origin in Origin),
        *(f"{family}.{variation}" for variation in Variation for family in ("variation", "results.mark")),
        *(f"difficulty.{name}" for kind in GAMES.values() for name, preset in kind.presets.items() if preset.set),
        *(f"bot.{name}" for kind in GAMES.values() for name in kind.bots),
        *(f"difficulty.{name}{end}" for kind in GAMES.values() for name in kind.difficulties for end in ("", ".text")),
    }
    assert wanted - known() == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_event_has_a_text(game):
    events = set(re.findall(r'"type": "(\w+)"', (PACKAGE / game / "presentation" / "events.py").read_text("utf-8")))
    assert len(events) > 3
    told = {key.split(".")[2] for key in known() if key.startswith(f"{game}.log.")}
    assert events - told - {"run"} == set()  # A run is told by its ending.
