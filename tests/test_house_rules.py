"""House rules and presets in sets, records and the library, for every game."""

import json
import tomllib

import pytest

import getaway
from getaway.core.rule_words import parse_rules, spelled
from getaway.registry import GAMES
from getaway.texts import LANGUAGES

SAFEHOUSE, JAILBREAK = GAMES["safehouse"], GAMES["jailbreak"]
RULES = [(kind, rule) for kind in GAMES.values() for rule in kind.house_rules(kind.standard_set())]
each_rule = pytest.mark.parametrize(("kind", "rule"), RULES, ids=[f"{kind.name}-{rule.key}" for kind, rule in RULES])


def switched_on(rule):
    return {rule.key: {"switch": not rule.default, "number": rule.high, "seats": [0, rule.high, 0, 0]}[rule.type]}


@each_rule
def test_a_rule_that_is_on_is_written_in_format_2_and_comes_back(kind, rule):
    game = getaway.new(kind.name, seed=1, house_rules=switched_on(rule))
    game_set, record = game.state.set, json.loads(game.dumps())
    assert game_set.house_rules == switched_on(rule)
    assert (record["format"], record["set"]) == (2, kind.standard_set().to_data() | switched_on(rule))
    assert getaway.loads(game.dumps()).state == getaway.loads(json.dumps(record | {"format": 1})).state == game.state
    assert kind.read_set(tomllib.loads(kind.set_files.to_toml(game_set))) == game_set
    assert parse_rules(kind, *spelled(game_set.house_rules)) == game_set.house_rules
    assert game_set.without_house_rules() == kind.standard_set() != game_set


@each_rule
def test_a_rule_at_its_default_is_never_written(kind, rule):
    ruled = kind.choose_set(house_rules=switched_on(rule))
    game = getaway.new(kind.name, seed=1, set=ruled, house_rules={rule.key: rule.default})
    assert game.dumps() == getaway.new(kind.name, seed=1).dumps()
    assert json.loads(game.dumps())["format"] == 1
    assert rule.key not in game.dumps() + kind.set_files.to_toml(game.state.set)


@each_rule
def test_a_bad_value_is_refused_with_its_key(kind, rule):
    for value in (
        None,
        "true",
        "2",
        1.5,
        -1,
        rule.high + 1,
        [],
        [0] * 5,
        [0, 0, True, 0],
        [0, 0, 0, rule.high + 1],
        {},
    ):
        with pytest.raises(getaway.InvalidSet, match=f"^the house rules: '{rule.key}' ") as refusal:
            kind.choose_set(house_rules={rule.key: value})
        assert refusal.value.facts["key"] == rule.key
    with pytest.raises(getaway.InvalidSet):
        kind.choose_set(house_rules={rule.key: 1 if rule.type == "switch" else True})


@pytest.mark.parametrize(("kind", "line"), [(SAFEHOUSE, "reuse_whites = true"), (JAILBREAK, "hand = 4")])
def test_a_rule_added_at_the_end_of_a_file_is_sent_to_its_place(kind, line, tmp_path):
    (tmp_path / "mine.toml").write_text(kind.set_files.to_toml(kind.standard_set()) + line, encoding="utf-8")
    with pytest.raises(getaway.InvalidSet, match=r"move it above the line \[(sheets|cards)\]") as refusal:
        getaway.load_set(tmp_path / "mine.toml")
    assert len(refusal.value.mistakes) == 1


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_every_preset_plays_at_every_difficulty_and_all_have_words(kind):
    for preset in kind.presets:
        levels = [kind.choose_set(None, level, preset=preset) for level in kind.difficulties or [None]]
        assert len(set(levels)) == len(levels)
    keys = [f"preset.{name}" for name in kind.presets]
    keys += [f"house.{rule.key}" for rule in kind.house_rules(kind.standard_set())]
    for key, end, language in ((key, end, language) for key in keys for end in ("", ".text") for language in LANGUAGES):
        assert kind.texts.text(language, f"{kind.name}.{key}{end}", name="Ada", value=2)


def test_a_preset_replaces_the_rules_of_a_set_and_single_rules_go_on_top():
    own = JAILBREAK.read_set(JAILBREAK.standard_set().to_data() | {"name": "own", "hand": 2, "margin": 0})
    assert JAILBREAK.choose_set(own, house_rules={" Hand ": 5}).house_rules == {"hand": 5, "margin": 0}
    assert JAILBREAK.choose_set(own, preset="as-printed") == own.without_house_rules()
    assert JAILBREAK.choose_set(own, None, {"hand": 5}, "four-cards").house_rules == {"hand": 5, "margin": 3}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "long"}, "'long' is no preset of safehouse; choose from as-printed, short"),
        ({"preset": "short", "set": SAFEHOUSE.standard_set()}, "a set of its own"),
        ({"house_rules": {"reuse_white": True}}, "did you mean 'reuse_whites'"),
        ({"house_rules": {"goal": 30}}, "unknown key 'goal'"),
        ({"house_rules": "reuse_whites"}, "expected keys with values"),
    ],
)
def test_a_wrong_choice_is_explained(options, message):
    with pytest.raises(getaway.GetawayError, match=message):
        getaway.new("safehouse", **options)


def test_head_starts_are_checked_after_the_difficulty():
    far = SAFEHOUSE.choose_set(house_rules={"head_starts": [0, 23, 0, 0]})
    assert getaway.new("safehouse", set=far, difficulty="master").state.positions == (16, 39)
    with pytest.raises(getaway.InvalidSet, match=r"at relaxed: 'head_starts' for seat 2 .* from 0 to 20, not 23"):
        getaway.new("safehouse", set=far, difficulty="relaxed")
    nearer = getaway.new("safehouse", set=far, difficulty="relaxed", house_rules={"head_starts": [1, 20, 0, 0]})
    assert (nearer.state.positions, nearer.state.set.name) == ((20, 39), "relaxed")


def test_the_short_sheets_get_harder_with_each_difficulty():
    levels = [SAFEHOUSE.choose_set(None, level, {"reuse_whites": True}, "short") for level in SAFEHOUSE.difficulties]
    leads = [level.start - level.pursuer for level in levels]
    assert leads == sorted(set(leads), reverse=True)
    assert max(level.start for level in levels) < levels[0].goal - 8


@pytest.mark.parametrize("kind", [SAFEHOUSE, JAILBREAK], ids=lambda kind: kind.name)
def test_a_sets_weights_serve_it_under_house_rules(kind):
    on = {key: value for owner, rule in RULES if owner is kind for key, value in switched_on(rule).items()}
    assert kind.expert().method(kind.choose_set(house_rules=on)) == kind.expert().method(kind.standard_set())


def test_only_rules_that_are_on_make_the_odds_rough():
    assert SAFEHOUSE.rough_rules(SAFEHOUSE.choose_set(house_rules={"safe_orders_count": False})) == []
    assert SAFEHOUSE.rough_rules(SAFEHOUSE.choose_set(house_rules={"head_starts": [1, 0, 0, 0]})) == ["head_starts"]
    assert SAFEHOUSE.rough_rules(SAFEHOUSE.choose_set(house_rules={"reuse_whites": True})) == ["reuse_whites"]


def mistakes_of(kind, **changes):
    with pytest.raises(getaway.InvalidSet) as refusal:
        kind.read_set(kind.standard_set().to_data() | changes)
    first = refusal.value.mistakes[0]
    assert (str(first), first.code, first.facts) == (str(refusal.value), refusal.value.code, refusal.value.facts)
    places = ("sheet", "order", "card", "key", "seat")
    return [
        (each.code, *(each.facts[name] for name in places if name in each.facts)) for each in refusal.value.mistakes
    ]


def test_all_mistakes_of_sheets_are_told_at_once():
    sheets = SAFEHOUSE.standard_set().to_data()["sheets"]
    sheets["S"][0] = {"rule": "up", "fields": "P", "steps": 0}
    sheets["S"][1] = {"rule": "equal", "fields": "R", "stps": 1}
    sheets["S"][2] = {"rule": "equal", "fields": "R"}
    sheets["F"] = sheets["F"][:1]
    assert mistakes_of(SAFEHOUSE, sheets=sheets, pursuer=15, rerolls=10, head_starts=[24, 0, -1, 0]) == [
        ("set_no_lead", "start"),
        ("set_number", "rerolls"),
        ("set_rule", "S", 1),
        ("set_colour", "S", 1),
        ("set_number", "S", 1, "steps"),
        ("set_misspelt_key", "S", 2),
        ("set_missing", "S", 3, "steps"),
        ("set_too_few_steps", "F"),
        ("set_number", "head_starts", 1),
        ("set_number", "head_starts", 3),
    ]


def test_a_wrong_value_causes_no_further_mistakes():
    assert mistakes_of(SAFEHOUSE, goal="far", head_starts=[30, 0, 0, 0]) == [("set_number", "goal")]
    assert mistakes_of(JAILBREAK, width=2, margin=3) == [("set_number", "width")]


def test_all_mistakes_of_a_deck_are_told_up_to_a_hundred():
    assert mistakes_of(JAILBREAK, cards={"17": 1, "123456": 0}, hand=0, colour=1) == [
        ("set_unknown_key",),
        ("set_card",),
        ("set_number", "123456"),
        ("set_number", "hand"),
    ]
    assert len(mistakes_of(JAILBREAK, cards={f"x{number}": 1 for number in range(5000)})) == 100
