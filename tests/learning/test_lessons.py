import json
from importlib.resources import files

import pytest

from getaway.core.errors import IllegalMove
from getaway.learning.lessons import steps_of
from getaway.registry import GAMES
from getaway.tables.services.exercises import LessonStep, lesson_step
from tests.web.client import checked

STEPS = [(kind, number, step) for kind in GAMES.values() for number, step in enumerate(steps_of(kind), 1)]
each_step = pytest.mark.parametrize(
    ("kind", "number", "step"), STEPS, ids=[f"{kind.name}-{step.key}" for kind, _, step in STEPS]
)


def texts(kind):
    return json.loads((files("getaway.web") / f"static/{kind.name}/learn/en.json").read_bytes())


def refusal(kind, number, moves):
    try:
        lesson_step(kind, number, moves)
    except IllegalMove as error:
        return error
    return None


@each_step
def test_the_solution_ends_a_step_where_the_next_begins(kind, number, step):
    begun = checked(LessonStep, lesson_step(kind, number, []))
    assert begun["done"] == (not step.solution) == (not begun["views"][-1]["legal"])
    ended = checked(LessonStep, lesson_step(kind, number, begun["solution"]))
    assert ended["done"]
    if ended["goes_on"]:
        assert not step.goal, "with several solutions, the next step's position is not known"
        assert lesson_step(kind, number + 1, [])["views"][0]["scene"] == ended["views"][-1]["scene"]


@each_step
def test_each_step_has_words_for_all_that_can_happen(kind, number, step):
    begun, prefix = lesson_step(kind, number, []), f"{kind.name}.lesson"
    wanted = {f"{prefix}.{step.key}", f"{prefix}.{step.key}.text"}
    if step.solution and not begun["goes_on"]:
        wanted.add(f"{prefix}.{step.key}.done")
    legal = begun["views"][-1]["legal"]
    for error in filter(None, (refusal(kind, number, [move]) for move in legal[:: 1 + len(legal) // 100])):
        assert (error.code, error.facts["step"]) == ("not_the_lesson", step.key)
        wanted.add(f"{prefix}.{step.key}.wrong")
        wanted |= {f"{prefix}.why.{error.facts['why']}"} if error.facts["why"] else set()
    assert wanted <= texts(kind).keys()


def number_of(game, key):
    return [step.key for step in steps_of(GAMES[game])].index(key) + 1


def test_numbers_may_be_written_in_any_order_but_not_left_out():
    kind, number = GAMES["safehouse"], number_of("safehouse", "write")
    assert lesson_step(kind, number, ["1 write G 1.2"])["solution"] == ["1 write R 1.1", "1 done"]
    assert lesson_step(kind, number, ["1 write g 1.2", "1 write R 1.1", "1 done"])["done"]
    assert refusal(kind, number, ["1 write G 1.2", "1 done"]).facts["why"] == "early"
    assert refusal(kind, number, ["1 write G 1.2", "1 write R 3.3"]).facts["why"] == "opens"
    assert refusal(kind, number, ["1 write G 1.1"]).code == "needs_chameleon"
    assert refusal(kind, number, ["1 write G 1.2", "1 write R 1.1", "1 done", "1 recall"]).code == "game_over"


def test_a_step_with_a_goal_takes_every_move_that_reaches_it():
    kind, number = GAMES["jailbreak"], number_of("jailbreak", "escape")
    for lay in ("1 lay 12-36-45 6,0", "1 lay 14-25-36 6,0", "1 lay 14-25-36 -2,0"):
        assert lesson_step(kind, number, [lay])["views"][-1]["scene"]["town"]["figures"].count("escaped") == 2
    assert refusal(kind, number, ["1 lay 14-23-56 6,0"]).facts["why"] == "own_stopped"
    assert refusal(kind, number, ["1 lay 14-25-36 2,1"]).facts["why"] == "nobody"


def test_the_other_seat_answers_in_a_view_of_its_own():
    views = lesson_step(GAMES["jailbreak"], number_of("jailbreak", "lay"), ["1 lay 14-26-35 1,0"])["views"]
    assert [(len(view["moves"]), view["waiting_for"], view["scores"]) for view in views] == [
        (1, [2], (0, 0)),
        (2, [], (0, 1)),
    ]


def test_the_lessons_end_as_their_words_say():
    def last_view(kind):
        return lesson_step(kind, len(steps_of(kind)), steps_of(kind)[-1].solution)["views"][-1]

    assert last_view(GAMES["safehouse"])["winners"] == (1, 2)
    assert last_view(GAMES["jailbreak"])["scores"] == (4, 3)
