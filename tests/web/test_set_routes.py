import asyncio
import json
import re
import threading
import tomllib
from importlib.resources import files

import pytest
from fastapi import Request

from getaway.registry import GAMES
from getaway.web.routes import sets
from tests.web.client import HTTP, checked
from tests.web.test_fuzz import ODD

SHEETS = GAMES["safehouse"].standard_set().to_data()
DECK = GAMES["jailbreak"].standard_set().to_data()
ORDER = {"rule": "rising", "fields": "R", "steps": 99}


def post(api, action, **body):
    headers = {"Content-Type": "application/json"}
    return HTTP.post(f"{api.url}/api/sets/{action}", content=json.dumps(body), headers=headers)


def imported(api, content):
    return checked(sets.ImportedSet, HTTP.post(f"{api.url}/api/sets/import", content=content).json())


def sheet_a(*orders):
    return SHEETS | {"sheets": SHEETS["sheets"] | {"A": list(orders)}}


@pytest.mark.parametrize("game", GAMES)
def test_the_standard_set_passes_through_export_and_import(api, game):
    data = checked(sets.StandardSet, HTTP.get(f"{api.url}/api/sets/standard/{game}").json())["set"]
    assert post(api, "check", set=data).json() == {"error": None, "errors": [], "fitted": None}
    text = post(api, "export", set=data).content.decode()
    assert tomllib.loads(text) == data == GAMES[game].standard_set().to_data()
    assert imported(api, text.upper().replace("\n", "\r\n").encode("utf-16"))["set"] == data | {"name": "STANDARD"}


MISTAKES = [
    (SHEETS | {"sheets": 3}, "set_not_table", {}),
    (SHEETS | {"GOAL": 3}, "set_key_twice", {}),
    (SHEETS | {"gaol": 3}, "set_misspelt_key", {"meant": "goal"}),
    (sheet_a(ORDER | {"x": 1}), "set_unknown_key", {"sheet": "A", "order": 1}),
    (sheet_a(ORDER, {}), "set_missing", {"sheet": "A", "order": 2, "key": "rule"}),
    (SHEETS | {"name": 3}, "set_not_text", {"key": "name"}),
    (sheet_a(ORDER | {"steps": 0}), "set_number", {"sheet": "A", "order": 1, "key": "steps"}),
    (SHEETS | {"pursuer": 15}, "set_no_lead", {"key": "start"}),
    (SHEETS | {"goal": 16}, "set_no_way", {"key": "goal"}),
    (SHEETS | {"chameleons": []}, "set_chameleons", {}),
    (SHEETS | {"sheets": {}}, "set_no_sheet", {"sheet": "S"}),
    (sheet_a(), "set_orders", {"sheet": "A"}),
    (sheet_a(ORDER | {"steps": 1}), "set_too_few_steps", {"sheet": "A", "steps": 1, "distance": 24}),
    (sheet_a(ORDER | {"rule": "up"}), "set_rule", {"order": 1}),
    (sheet_a(ORDER | {"fields": "P"}), "set_colour", {"order": 1, "value": "'P'"}),
    (sheet_a(ORDER | {"fields": ""}), "set_fields", {"order": 1}),
    (sheet_a(ORDER | {"fields": "6"}), "set_only_sixes", {"order": 1}),
    (sheet_a(ORDER | {"fields": "6R6", "rule": "strict"}), "set_two_sixes", {"order": 1}),
    (DECK | {"cards": {"17": 1}}, "set_card", {}),
    (DECK | {"cards": {"123456": 0}}, "set_number", {"card": "123456"}),
    (DECK | {"cards": {"12-34-56": 1, "16-23-45": 1}}, "set_card_twice", {"card": "16-23-45"}),
    (DECK | {"width": 3}, "set_deck_size", {"high": 20, "count": 54}),
    (SHEETS | {"reuse_whites": "yes"}, "set_not_switch", {"key": "reuse_whites"}),
    (SHEETS | {"head_starts": [3]}, "set_seats", {"key": "head_starts"}),
    (SHEETS | {"head_starts": [0, 24, 0, 0]}, "set_number", {"key": "head_starts", "seat": 2, "high": 23}),
    (DECK | {"cards": {"123456": 1, "hand": 4}}, "set_misplaced_key", {"key": "hand", "table": "cards"}),
    (DECK | {"margin": 4}, "set_number", {"key": "margin", "high": 3}),
]


@pytest.mark.parametrize(("data", "code", "facts"), MISTAKES, ids=[code for _, code, _ in MISTAKES])
def test_a_mistake_has_its_place_and_all_that_the_page_needs_to_say_it(api, data, code, facts):
    error = checked(sets.CheckedSet, post(api, "check", set=data).json())["error"]
    assert error["code"] == code
    assert error["facts"].items() >= facts.items()
    for language in ("en", "de"):
        catalogues = (files("getaway.web") / f"static/{folder}/{language}.json" for folder in ("editor", *GAMES))
        texts = {key: text for file in catalogues for key, text in json.loads(file.read_bytes()).items()}
        assert set(re.findall(r"\{(\w+)", texts[f"editor.error.{code}"])) <= {"key", *error["facts"]}


def test_all_mistakes_come_at_once_with_a_deck_that_would_fit(api):
    answer = checked(sets.CheckedSet, post(api, "check", set=DECK | {"width": 5, "hand": 7}).json())
    assert [error["facts"]["key"] for error in answer["errors"]] == ["cards", "hand"]
    assert answer["error"] == answer["errors"][0]
    assert sum(answer["fitted"]["cards"].values()) == 34
    assert post(api, "check", set=answer["fitted"]).json()["errors"] == answer["errors"][1:]
    assert len(imported(api, b'game = "jailbreak"\nwidth = 2')["errors"]) == 4


@pytest.mark.parametrize(
    ("content", "code", "facts"),
    [
        (b'game = "x"\nname = \n', "set_syntax", {"line": 2}),
        (b"\x89PNG\0\xff\xfe", "set_syntax", {"cause": "not_text"}),
        (b"", "set_missing", {"key": "game", "cause": "empty"}),
        (b'game = "x"\nname = "(at line 9" x', "set_syntax", {"line": 2}),
        (b"a = [\n1,", "set_syntax", {"line": 2}),
        (b'\n```\ngame = "x"\n```', "set_syntax", {"line": 2, "cause": "fence"}),
        (b'name = "J\xc3\xbcrgen" # B\xe4r\n', "set_syntax", {"cause": "encoding"}),
    ],
)
def test_a_file_that_is_no_set_is_explained(api, content, code, facts):
    error = imported(api, content)["error"]
    assert (error["code"], error["facts"]) == (code, facts)


@pytest.mark.parametrize("action", ["check", "export", "print"])
def test_odd_values_are_refused_or_served(api, action):
    small = DECK | {"cards": {"123456": 1}}
    for key in small:
        for value in [*ODD, "\ud83d"]:
            assert post(api, action, set=small | {key: value}).status_code in (200, 422), (key, value)


def test_printing_gives_a_pdf_and_refuses_an_invalid_set(api):
    response = post(api, "print", set=SHEETS, language="de", paper="letter")
    assert (response.headers["content-type"], response.content[:5]) == ("application/pdf", b"%PDF-")
    assert post(api, "print", set=sheet_a()).json()["error"]["code"] == "set_orders"


def test_printing_is_refused_while_the_queue_is_full(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(sets, "_make_pdf", lambda *_: released.wait(30) and b"%PDF-")

    async def rush():
        job, staying = sets.PrintJob(set=DECK), Request({"type": "http"}, asyncio.Queue().get)
        waiting = [asyncio.create_task(sets.print_set(staying, job)) for _ in range(sets.MOST_PRINT_JOBS)]
        await asyncio.sleep(0)
        refused = await sets.print_set(staying, job)
        released.set()
        return [refused, *await asyncio.gather(*waiting), await sets.print_set(staying, job)]

    assert [response.status_code for response in asyncio.run(rush())] == [429, 200, 200, 200, 200]
