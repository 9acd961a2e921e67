"""House rules, presets and help for a child at a table, and the marks that they leave."""

from dataclasses import replace
from random import Random

import pytest

from getaway.core.errors import GetawayError
from getaway.registry import GAMES
from getaway.tables.domain import levels, origins, tokens, variations, views
from getaway.tables.domain.house_rules import set_to_play
from getaway.tables.domain.model import Made, Variation, extended
from getaway.tables.domain.people import lobby, seating
from getaway.tables.domain.playing import hints, play, take_backs
from getaway.tables.domain.records import record_of
from getaway.tables.domain.settings import Settings
from getaway.tables.runtime.bot_runner import BotRunner
from tests.tables.helpers import KEY, in_loop, new_table

CHILD = tokens.key_of("child")


def table_with(game, *seats, set_data=None, head_starts=(), hints_for=(), **settings):
    options = {"set_data": set_data, "head_starts": head_starts, "hints_for": hints_for}
    return new_table(game, *seats, settings=Settings(**settings), **options)


def altered(game, **changes):
    return GAMES[game].standard_set().to_data() | changes


def with_child(game, *others, **settings):
    return lobby.join(table_with(game, "human", "open", *others, **settings), CHILD, "Mia")


def view(table, key):
    return views.current(table, key, views.Presence())


def refusal(action, *arguments, **options):
    with pytest.raises(GetawayError) as caught:
        action(*arguments, **options)
    return caught.value


def test_house_rules_are_laid_over_an_own_set_at_its_difficulty():
    own = altered("safehouse", goal=30, reuse_whites=True, head_starts=[1, 2, 0, 0])
    rules = {"reuse_whites": False, "safe_orders_count": False}
    table = table_with(
        "safehouse", "human", "human", set_data=own, difficulty="relaxed", house_rules=rules, head_starts=[0, 5]
    )
    assert table.house_rules == {"safe_orders_count": False, "head_starts": [1, 5, 0, 0]}
    assert [player.position for player in table.position.team] == [20, 24]
    assert table.position.set.goal == 30


@pytest.mark.parametrize(
    ("game", "choices", "facts"),
    [
        ("jailbreak", {"preset": "short", "house_rules": {"margin": 3}}, {"key": "margin", "high": 2, "value": "3"}),
        ("jailbreak", {"house_rules": {"hand": 7}}, {"key": "hand", "high": 6}),
        ("safehouse", {"difficulty": "relaxed", "head_starts": [0, 21]}, {"key": "head_starts", "high": 20, "seat": 2}),
    ],
)
def test_a_rule_that_does_not_fit_is_refused_with_its_range(game, choices, facts):
    error = refusal(table_with, game, "human", "human", **choices)
    assert error.code == "house_rule"
    assert error.facts.items() >= {"game": game, **facts}.items()


@pytest.mark.parametrize(
    ("game", "choices", "words"),
    [
        ("safehouse", {"house_rules": {"goal": 17}}, "goal"),
        ("safehouse", {"house_rules": {"reuse_whites": 1}}, "true or false"),
        ("safehouse", {"house_rules": {"head_starts": 3}, "head_starts": [1]}, "four numbers"),
        ("safehouse", {"open_hands": True}, "no hands"),
        ("safehouse", {"preset": "Short"}, "choose from as-printed, short"),
        ("safehouse", {"preset": "short", "set_data": altered("safehouse", goal=30)}, "a set of its own"),
        ("safehouse", {"head_starts": [0, 2]}, "seat 2 has none"),
        ("safehouse", {"hints_for": [3]}, "seats 1 to 2"),
        ("jailbreak", {"head_starts": [1]}, "no head starts"),
    ],
)
def test_other_choices_that_make_no_sense_say_why(game, choices, words):
    assert words in str(refusal(table_with, game, "human", "easy", **choices))


def test_a_head_start_and_hints_go_with_their_person():
    table = with_child("safehouse", "normal")
    assert refusal(lobby.help_seat, table, CHILD, 2, head_start=9).code == "not_host"
    table = lobby.help_seat(lobby.help_seat(table, KEY, 2, head_start=4), KEY, 2, hints=True)
    assert lobby.vacate(table, KEY, 2).house_rules == seating.leave(table, CHILD).house_rules == {}

    table = lobby.move_seat(table, CHILD, 2, 3)
    assert view(table, None)["house_rules"] == {"head_starts": [0, 0, 4, 0]}
    table = lobby.start(table, KEY)
    assert refusal(lobby.help_seat, table, KEY, 3, head_start=0).code == "already_started"
    for seat in (3, 1, 2):
        assert [(each.name, each.hints) for each in table.seats if each.head_start] == [("Mia", True)]
        assert [player.seat for player in table.position.team if player.position == 20] == [seat]
        assert table.seat(seat).name == "Mia"
        table = seating.rematch(seating.abandon(table, KEY), KEY)


def test_a_rematch_a_second_try_and_an_uploaded_record_keep_the_rules():
    ended = seating.abandon(table_with("jailbreak", "human", "easy", preset="four-cards", open_hands=True), KEY)
    uploaded = origins.upload("up", KEY, record_of(ended, KEY).to_json().encode())
    for table in (seating.rematch(ended, KEY), origins.retry(ended, "again", KEY, 2, None), uploaded):
        assert table.house_rules == table.position.set.house_rules == {"hand": 4, "margin": 3}
        assert {Variation.OPEN_HANDS, Variation.HOUSE_RULES} <= set(variations.of(table))


@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_hints_for_one_person_are_theirs_alone(game):
    table = lobby.start(lobby.help_seat(with_child(game), KEY, 2, hints=True), KEY)
    assert not view(table, KEY)["settings"].hints
    assert refusal(hints.require_hint, table, KEY, 1).code == "hints_off"
    assert (
        refusal(hints.viewer_of_odds, table, KEY).code == refusal(hints.viewer_of_odds, table, None).code == "hints_off"
    )
    hints.viewer_of_odds(table, CHILD)

    rng = Random(0)
    while 2 not in play.acts_for(table, CHILD):
        table = play.draw_chance(extended(table, [Made(rng.choice(table.position.legal_moves))]))
    hints.require_hint(table, CHILD, 2)

    shared = table_with(game, "human", "human", hints_for=[1])
    hints.require_hint(shared, KEY, 1)
    assert refusal(hints.viewer_of_odds, shared, KEY).code == "hints_off"


def test_a_child_who_decides_for_a_bot_has_hints_there_too():
    table = table_with("safehouse", "normal", "human", "human", hints_for=[2])
    hints.require_hint(table, KEY, 1)
    table = table_with("safehouse", "normal", "human", "human", hints_for=[3])
    assert refusal(hints.require_hint, table, KEY, 1).code == "hints_off"


def test_open_hands_are_shown_to_all_and_only_if_chosen_before_the_start():
    closed, opened = (lobby.start(with_child("jailbreak", open_hands=chosen), KEY) for chosen in (False, True))
    assert [list(view(closed, key)["scene"]["hands"]) for key in (KEY, CHILD, None)] == [["1"], ["2"], []]
    assert [list(view(opened, key)["scene"]["hands"]) for key in (KEY, CHILD, None)] == [["1", "2"]] * 3
    assert view(opened, CHILD)["legal"] == []
    with_remote_bot = opened.with_seat(2, replace(opened.seat(2), remote=True))
    assert [list(view(with_remote_bot, key)["scene"]["hands"]) for key in (KEY, CHILD)] == [["1", "2"], ["2"]]
    assert refusal(lobby.configure, closed, KEY, {"open_hands": True}).code == "already_started"
    on_one_device = table_with("jailbreak", "human", "human")
    assert refusal(lobby.configure, on_one_device, KEY, {"open_hands": True}).code == "already_started"


@in_loop
async def test_a_bot_plays_the_same_whatever_lies_open_in_the_other_hand():
    runner, rng = BotRunner(), Random(0)
    dealt = table_with("jailbreak", "normal", "human", open_hands=True)
    first = dealt.kind.start(dealt.position.set, 2, None)
    own = first.play(first.draw(rng))
    tables = [replace(dealt, state=own.play(own.draw(rng))) for _ in range(8)]
    assert len({table.position.view(2).hand for table in tables}) == 8
    assert len({table.position.view(1) for table in tables}) == 1
    try:
        for level in ("easy", "normal"):
            assert len({await runner.choose(table, 1, level) for table in tables}) == 1
    finally:
        await runner.close()


def taken_back_after_a_reply(**settings):
    table = table_with("jailbreak", "human", "easy", set_data=altered("jailbreak", cards={"14-26-35": 9}), **settings)
    for maker in (1, "easy"):
        table = extended(table, [Made(table.position.legal_moves[0], f"move {maker}", maker)])
    return take_backs.take_back(table, KEY, len(table.log), "back")


def test_what_sets_a_game_apart():
    def marks(table):
        return [variation.value for variation in variations.of(table)]

    assert marks(with_child("jailbreak")) == []
    assert (
        marks(with_child("jailbreak", house_rules={"hand": 3})) == marks(with_child("jailbreak", preset="short")) == []
    )
    assert marks(with_child("jailbreak", set_data=altered("jailbreak", hand=4))) == ["house_rules"]
    assert marks(with_child("safehouse", real_dice=True, hints=False)) == ["real_dice"]

    # Hints that are merely allowed count until the start, and between people for good.
    assert marks(with_child("safehouse")) == marks(lobby.start(with_child("jailbreak", hints=True), KEY)) == ["hints"]
    running = lobby.start(with_child("safehouse"), KEY)
    assert marks(running) == []
    assert marks(hints.note(running, running, 1)) == ["hints"]
    assert marks(table_with("safehouse", "human", "human", hints_for=[2], head_starts=[0, 1])) == [
        "hints",
        "house_rules",
    ]

    looked = taken_back_after_a_reply()
    assert marks(looked) == ["looks"]
    assert marks(seating.rematch(seating.abandon(looked, KEY), KEY)) == []
    assert marks(taken_back_after_a_reply(open_hands=True)) == ["open_hands"]


@pytest.mark.parametrize(
    ("choices", "level"),
    [
        ({"difficulty": "hard", "house_rules": {"reuse_whites": True}, "head_starts": [3]}, "hard"),
        ({"preset": "short", "difficulty": "master"}, "short"),
        ({"set_data": altered("safehouse", goal=30, reuse_whites=True)}, None),
    ],
)
def test_house_rules_do_not_make_a_set_home_made(choices, level):
    assert levels.level_of("safehouse", set_to_play(table_with("safehouse", "human", **choices))) == level
