import pytest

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


@pytest.mark.parametrize(
    ("path", "body", "refused"),
    [
        ("lessons/safehouse/0", {}, (404, "not_found")),
        ("lessons/jailbreak/99", {}, (404, "not_found")),
        ("lessons/chess/1", {}, (422, "unknown_game")),
        ("puzzles/safehouse/1", {}, (404, "not_found")),
        ("puzzles/jailbreak/-1", {}, (404, "not_found")),
        (f"puzzles/jailbreak/{10**30}", {}, (404, "not_found")),
        ("puzzles/jailbreak/1", {"moves": ["1 run 1 0,0:1"] * 33}, (422, "invalid")),
    ],
)
def test_what_does_not_exist_is_refused(device, path, body, refused):
    assert refusal(device.request, "POST", f"/api/{path}", body) == refused
