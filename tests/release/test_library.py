"""A program written against a release finds its imports, gets the same games, and opens what it stored."""

import pickle
import re
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import pytest

import getaway
from tests.release import library, research
from tests.release.releases import GAMES, assert_kept, assert_none, each_release, read

pytestmark = each_release
each_game = pytest.mark.parametrize("game", GAMES)


def unpickle(release, name):
    return pickle.loads((release / "pickles" / f"{name}.pickle").read_bytes())


def test_the_documented_imports_resolve(release):
    for name in read(release, "library.json")["imports"]:
        assert resolve_name(name)
    for error in (getaway.BadNotation, getaway.IllegalMove, getaway.InvalidSet, getaway.InvalidRecord):
        assert issubclass(error, getaway.GetawayError)
    assert issubclass(getaway.GetawayError, ValueError)


def test_the_documented_modules_still_run_with_dash_m(release):
    # Two of them work for minutes, so they are only looked at.
    for name in read(release, "library.json")["programs"]:
        spec = find_spec(name)
        assert spec, name
        if spec.submodule_search_locations:
            assert find_spec(f"{name}.__main__"), name
        else:
            assert re.search(r'^if __name__ == "__main__":', Path(spec.origin).read_text("utf-8"), re.MULTILINE), name


def broken_calls(name, released, now):
    places = {each["name"]: place for place, each in enumerate(now)}
    for place, old in enumerate(released):
        new = now[places[old["name"]]] if old["name"] in places else None
        if not new:
            yield f"{name} has lost {old['name']}"
        elif new["kind"] not in (old["kind"], "POSITIONAL_OR_KEYWORD"):
            yield f"{name} takes {old['name']} in another way"
        elif old["kind"].startswith("POSITIONAL") and places[old["name"]] != place:
            yield f"{name} has moved {old['name']}"
        elif "default" in old and new.get("default") != old["default"]:
            yield f"{name} has another default for {old['name']}"
    known = {each["name"] for each in released}
    for new in now:
        if new["name"] not in known and "default" not in new and not new["kind"].startswith("VAR"):
            yield f"{name} now needs {new['name']}"


def test_every_call_that_fitted_a_signature_still_does(release):
    signatures = read(release, "library.json")["signatures"]
    assert_none(fault for name, old in signatures.items() for fault in broken_calls(name, old, library.signature(name)))


def test_the_experts_are_where_they_were_and_take_their_options(release):
    for name, options in read(release, "library.json")["experts"].items():
        game = name.split(".")[1]
        view, expert = getaway.new(game, 2, seed=1).view(1), resolve_name(name)(**options)
        assert isinstance(getaway.bot(game, "expert"), type(expert))
        best = expert.rank(view, Random(1))[0]
        assert best.move in view.legal_moves
        assert 0 <= best.value <= 6


def test_a_seed_gives_the_same_game(release):
    seeded = read(release, "seeded.json")
    now = {name: [case, library.fingerprint(library.bots_game(**case))] for name, (case, _) in seeded.items()}
    assert_kept(seeded, now)


@pytest.mark.parametrize(("kind", "start"), [("pettingzoo", research.new_env), ("openspiel", research.new_state)])
def test_the_environments_keep_their_observations_and_action_numbers(release, kind, start):
    released = {name: facts[kind] for name, facts in read(release, "environments.json").items()}
    play = getattr(research, kind)
    assert_kept(released, {name: play(start(name.split()[0], int(name.split()[1])), 1000) for name in released})


def test_an_illegal_move_keeps_its_code(release):
    records = {path.name: getaway.load(path) for path in (release / "records").iterdir()}
    released = read(release, "illegal.json")
    now = {
        name: [record, at, move, library.refusal(records[record].states[at], move)]
        for name, (record, at, move, _) in released.items()
    }
    assert_kept(released, now)


def test_records_open_whole(release):
    now = {path.name: library.describe_game(getaway.load(path)) for path in (release / "records").iterdir()}
    assert_kept(read(release, "records.json"), now)


def test_set_files_open_whole_and_gain_no_keys(release):
    now = {path.name: library.describe_set(getaway.load_set(path)) for path in (release / "sets").iterdir()}
    assert now == read(release, "sets.json")


@each_game
def test_a_pickled_game_goes_on_with_the_same_dice_and_can_be_undone(release, game):
    facts, match = read(release, "pickles.json"), unpickle(release, f"{game}-game")
    assert_kept(facts[f"{game}-game"], library.describe_game(match))
    assert list(match.states) == list(getaway.loads(match.dumps()).states)
    assert "Jörg" in match._repr_svg_()
    again = pickle.loads(pickle.dumps(match))
    again.undo()
    assert again.state in match.states[:-1]
    assert_kept(facts[f"{game}-game-goes-on"], library.fingerprint(library.play_on(match, 30, Random(4))))


@each_game
def test_a_pickled_state_view_and_set_are_as_good_as_new_ones(release, game):
    facts = read(release, "pickles.json")
    state, view, game_set = (unpickle(release, f"{game}-{kind}") for kind in ("state", "view", "set"))
    assert_kept(facts[f"{game}-state"], library.describe_state(state))
    assert_kept(facts[f"{game}-view"], library.describe_view(view))
    assert_kept(facts[f"{game}-set"], library.describe_set(game_set))

    fresh = library.play_on(getaway.new(game, 2, seed=3, set=game_set), 8, Random(3)).state
    assert (state, hash(state), str(state)) == (fresh, hash(fresh), str(fresh))
    assert str(view) == str(fresh.view(view.seat))
    assert game_set == getaway.load_set(release / "sets" / f"{game}-own.toml")
    move = getaway.bot(game, "normal").choose(view, Random(1))
    assert state.play(move) == fresh.play(str(move))


@each_game
def test_pickled_moves_keep_their_attributes_and_can_be_played(release, game):
    moves = unpickle(release, f"{game}-moves")
    assert_kept(read(release, "pickles.json")[f"{game}-moves"], [library.describe_move(move) for move in moves])
    assert len(set(moves)) == len(moves)
    start = getaway.new(game, 2, manual=True).state
    assert [library.refusal(start, move) for move in moves] == [library.refusal(start, str(move)) for move in moves]


@each_game
@pytest.mark.parametrize("kind", ["pettingzoo", "openspiel"])
def test_a_pickled_environment_goes_on(release, game, kind):
    name = f"{game}-{kind}"
    assert_kept(read(release, "pickles.json")[name], getattr(research, kind)(unpickle(release, name), 20))
