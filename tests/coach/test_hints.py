"""The rules that all advice keeps, over whole games."""

import re
from functools import cache
from random import Random

import pytest

from getaway.coach import hints
from getaway.registry import find_game
from tests.coach.playing import manual, played

GAMES = ["safehouse", "jailbreak"]


@cache
def worded(name):
    """For random moves against random rivals: the reason and the drawback."""
    rng, coach, found = Random(0), find_game(name).coach(1), []
    for state in played(name, ["normal", "easy"], seed=2).states:
        for view in map(state.view, state.to_move):
            for _ in range(2):
                move, rival = ((move,) for move in rng.choices(view.legal_moves, k=2))
                reason = coach.reason(view, move, rng.choice([rival, None]))
                found.append((reason, move != rival and coach.drawback(view, move, rival)))
    return found


@pytest.mark.parametrize("name", GAMES)
def test_any_move_is_explained_in_short_sentences_in_both_languages(name):
    phrases = [phrase for reason, drawback in worded(name) for phrase in (reason, drawback) if phrase]
    texts = {text for phrase in phrases for text in phrase.values()}
    assert len(texts) > 100
    assert [phrase for phrase in phrases if phrase["en"] == phrase["de"]] == []
    assert [text for text in texts if re.search(r"  | \.|;|None|[{}]", text) or len(text) > 190] == []
    assert [text for text in texts if max(len(sentence.split()) for sentence in text.split(". ")) > 18] == []


@pytest.mark.parametrize("name", GAMES)
def test_a_reason_neither_argues_against_its_move_nor_points_to_a_rival(name):
    against = {drawback["en"] for _, drawback in worded(name) if drawback}
    reasons = [reason["en"] for reason, _ in worded(name)]
    assert len(against) > 10
    assert [reason for reason in reasons if any(drawback in reason for drawback in against)] == []
    assert [reason for reason in reasons if re.search(r"instead|in place of|than|as well", reason)] == []


def test_a_stopped_figure_is_named_first():
    coach, stops = find_game("jailbreak").coach(1), []
    for state in played("jailbreak", ["normal", "easy"], seed=2, moves=14).states:
        for view in map(state.view, state.to_move):
            stopping = [move for move in view.legal_moves if sum(state.play(move).stopped) > sum(state.stopped)]
            stops += [coach.reason(view, (move,), None)["en"] for move in stopping]
    assert len(stops) > 5
    assert [reason for reason in stops if not reason.startswith(("Stop convict", "Give up convict"))] == []


def advice(monkeypatch, *values):
    """A first hint on `relaxed`, from a coach who gives three throws these values."""
    game = manual("safehouse", 1, difficulty="relaxed")
    throws = [(game.kind.parse_move(f"1 throw {dice}"),) for dice in ("RRGGBBYYWW", "RGGBBYYWW", "R")]
    monkeypatch.setattr(type(game.kind.coach(1)), "options", lambda *_: list(zip(throws, values, strict=True)))
    return hints.hint(game.kind, game.state, 1)


def test_equal_options_are_said_to_be_equal(monkeypatch):
    best, *others = advice(monkeypatch, 0.984, 0.984, 0.9838)
    assert best["remark"]["en"] == "You should win this. It hardly matters which you pick."
    for other in others:
        assert (other["as_good"], other["remark"]["en"]) == (True, "Just as good as the best.")
        assert "drawback" not in other


def test_where_the_end_is_certain_only_options_that_change_it_are_added(monkeypatch):
    (only,) = advice(monkeypatch, 0, 0, 0)
    assert only["remark"]["en"] == "The game can hardly be saved."
    assert [(option["value"], option["as_good"]) for option in advice(monkeypatch, 1, 1, 0.5)] == [
        (1, True),
        (0.5, False),
    ]


def test_an_option_that_rounds_to_the_same_chance_says_how_it_is_weaker(monkeypatch):
    best, equal, weaker = advice(monkeypatch, 0.984, 0.984, 0.976)
    assert ("hardly" in best["remark"]["en"], equal["as_good"], weaker["as_good"]) == (False, True, False)
    assert weaker["gap"] == {"en": "\u22121 field", "de": "\u22121 Feld"}
    assert weaker["remark"]["en"] == f"Weaker by about 1 field of lead. {weaker['drawback']['en']}"
    assert hints.in_words(weaker, "de") == f"{weaker['reason']['de']} {weaker['remark']['de']}"
