"""The words and the accuracy of a review, on steps that are made by hand."""

import pytest

from getaway.coach.summary import summary
from tests.coach.playing import manual

LOST = manual("safehouse", 1, "1 throw RRGGBBYYWW", "dice Rx Rx Gx Gx Bx Bx Y1 Y2 W1 W1", "1 keep", difficulty="master")


def step(cost=0.0, principle=None, **more):
    own = {"first": 1, "seat": 1, "maker": 1, "favours": [1], "before": 0.8, "hinted": False}
    return own | {"cost": cost, "mistake": cost > 0.02, "principle": principle} | more


def summed_up(*steps, luck=0.0):
    return summary(LOST, steps, 1, {"luck": luck})


def test_accuracy_falls_with_the_cost_and_ignores_what_shows_no_skill():
    assert summed_up(step(), step(0.01))["accuracy"] == 1
    assert summed_up(step(), step(0.05))["accuracy"] == 0.75
    assert summed_up(step(0.1), step(hinted=True), step(before=0.001), step(maker="expert"))["accuracy"] == 0.25
    assert summed_up(step(hinted=True))["accuracy"] is None
    assert summary(LOST, [step(), step(0.1)], 1, {"luck": 0}, forced={0})["accuracy"] == 0.25


@pytest.mark.parametrize(
    ("cost", "luck", "verdict", "in_words"),
    [(0, -0.6, "mostly bad luck", "Very unlucky"), (0.7, 0.15, "mistakes weighed more", "A bit lucky")],
)
def test_a_loss_is_put_down_to_what_weighed_most(cost, luck, verdict, in_words):
    found = summed_up(step(cost), luck=luck)
    assert verdict in found["verdict"]["en"]
    assert found["luck"]["en"] == in_words


def test_the_advice_is_the_costliest_principle_unless_one_other_mistake_dwarfs_it():
    habits = step(0.06, "white"), step(0.1, "finish"), step(0.06, "white")
    found = summed_up(*habits, step(0.2))
    assert (found["principle"], found["mistakes"][:2]) == ("white", [3, 1])
    assert found["advice"] == {"en": "Throw the white dice too", "de": "Die weißen Würfel mitwerfen"}
    assert summed_up(*habits, step(0.3))["principle"] is None
