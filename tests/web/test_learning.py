from itertools import chain

import pytest

from getaway.web.responses import Server
from getaway.web.routes.learning import LessonAnswer, PuzzleAnswer, Puzzles
from tests.web.client import refusal


def attempt(device, number, **body):
    return device.request("POST", f"/api/puzzles/jailbreak/{number}", body, PuzzleAnswer)


def test_a_lesson_takes_a_right_move_and_explains_a_wrong_one(device):
    def step(*moves):
        return device.request("POST", "/api/lessons/safehouse/2", {"moves": moves}, LessonAnswer)

    assert step()["step"]["solution"] == ["1 throw RGB"]
    assert step("1 throw RGB")["step"]["views"][-1]["scene"]["dice"] == ["R3", "G3", "Bx"]
    codes = [step(move)["error"]["code"] for move in ("1 throw R", "1 throw W", "dice R1", "\0")]
    assert codes == ["not_the_lesson", "needs_colour", "not_chance", "bad_notation"]


def test_a_puzzle_is_solved_by_its_revealed_moves_and_hides_the_other_hand(device):
    listing = device.request("GET", "/api/puzzles/jailbreak", None, Puzzles)
    assert 1 <= listing["today"] <= listing["count"]
    start = attempt(device, 3)["puzzle"]
    assert (start["task"]["cards"], start["solution"], list(start["views"][0]["scene"]["hands"])) == (2, [], ["1"])
    moves = []
    while (puzzle := attempt(device, 3, moves=moves, reveal=True)["puzzle"])["solution"]:
        moves += puzzle["solution"]
    assert puzzle["solved"]
    assert any(move.startswith("2 lay") for move in puzzle["views"][-1]["moves"])
    assert attempt(device, 3, moves=["1 lay 123456 99,99"])["error"]["code"] in ("not_in_hand", "beyond_limit")
    assert attempt(device, 3, moves=["nonsense"])["error"]["code"] == "bad_notation"


def test_each_puzzle_is_listed_once(device):
    for game, groups in (("safehouse", "easy medium hard"), ("jailbreak", "stop_1 free_1 free_2 stop_2")):
        listing = device.request("GET", f"/api/puzzles/{game}", None, Puzzles)
        assert list(listing["groups"]) == groups.split()
        assert sorted(chain(*listing["groups"].values())) == list(range(1, listing["count"] + 1))
        assert device.request("GET", "/api/server", None, Server)["games"][game]["puzzle_count"] == listing["count"]


def test_a_one_card_puzzle_does_not_say_what_its_lays_would_do(device):
    one_card, two_cards = (attempt(device, number)["puzzle"]["views"][0] for number in (1, 3))
    assert one_card["legal"]
    assert one_card["scene"]["lays"] is None
    assert two_cards["scene"]["lays"]


def test_the_solver_of_a_safehouse_puzzle_writes_on_every_sheet(device):
    def ask(moves):
        return device.request("POST", "/api/puzzles/safehouse/20", {"moves": moves, "reveal": True}, PuzzleAnswer)

    first = ask([])["puzzle"]
    assert (first["task"]["goal"], first["views"][0]["acts_for"]) == ("home", [1, 2])
    second = ask(first["solution"])["puzzle"]
    assert (second["solved"], second["task"]["answered"], second["views"][-1]["acts_for"]) == (False, True, [2])
    last = ask(first["solution"] + second["solution"])["puzzle"]
    assert (last["solved"], last["views"][-1]["winners"]) == (True, [1, 2])
    assert ask(["1 done"])["puzzle"]["failure"]["code"] == "home"
    assert [ask(moves)["error"]["code"] for moves in (["1 done", "2 done"], ["dice R1"])] == ["game_over", "not_chance"]


@pytest.mark.parametrize(
    ("path", "body", "refused"),
    [
        ("lessons/safehouse/0", {}, (404, "not_found")),
        ("lessons/jailbreak/99", {}, (404, "not_found")),
        ("lessons/chess/1", {}, (422, "unknown_game")),
        ("puzzles/safehouse/999", {}, (404, "not_found")),
        ("puzzles/jailbreak/-1", {}, (404, "not_found")),
        (f"puzzles/jailbreak/{10**30}", {}, (404, "not_found")),
        ("puzzles/jailbreak/1", {"moves": ["1 run 1 0,0:1"] * 33}, (422, "invalid")),
    ],
)
def test_what_does_not_exist_is_refused(device, path, body, refused):
    assert refusal(device.request, "POST", f"/api/{path}", body) == refused
