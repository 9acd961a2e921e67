import json
import re
from importlib.resources import files

import pytest

from getaway.registry import GAMES

STATIC = files("getaway.web") / "static"


def texts(language):
    folders = [file.parent for file in STATIC.rglob("en.json")]
    return {
        key: text for folder in folders for key, text in json.loads((folder / f"{language}.json").read_bytes()).items()
    }


def shown_values(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_both_languages_say_the_same_things():
    english, german = texts("en"), texts("de")
    assert english.keys() == german.keys()
    assert [key for key in english if shown_values(english[key]) != shown_values(german[key])] == []


def test_every_text_that_a_script_names_exists():
    named = {key for script in STATIC.rglob("*.js") for key in re.findall(r'\bt\("([^"]+)"', script.read_text("utf-8"))}
    assert len(named) > 100
    assert named - texts("en").keys() == set()


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_every_bot_and_difficulty_has_a_name(kind):
    wanted = {f"bot.{name}" for name in kind.bots} | {f"difficulty.{name}" for name in kind.difficulties}
    assert wanted <= texts("en").keys()
