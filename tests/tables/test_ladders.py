"""Which games count on a ladder, their stars, and a player's progress."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from getaway.registry import GAMES
from getaway.tables.domain import tokens
from getaway.tables.domain.ladders import climb_of
from getaway.tables.domain.model import Grant, Hint, Made, Origin, Status, extended
from getaway.tables.domain.people import lobby, seating
from getaway.tables.domain.playing import endings, play
from getaway.tables.domain.settings import Settings
from getaway.tables.services import ladders
from getaway.tables.storage.players import codes, merging
from getaway.tables.storage.store import Store
from tests.tables.helpers import KEY, connect, new_table
from tests.web.client import checked

RUNGS = [pytest.param(name, rung, id=rung.key) for name, kind in GAMES.items() for rung in kind.ladder]


def climb(table):
    return climb_of(table, play.progress(table), table.position.set)


def table_for(game, rung):
    settings = Settings(rung.difficulty, preset=rung.preset, house_rules=dict(rung.house_rules))
    return new_table(game, "human", *rung.bots, settings=settings)


def match(level, mine, theirs):
    """A match of Jailbreak that ended with these scores."""
    table = new_table("jailbreak", "human", level)
    town = replace(table.position.town, figures=("stopped",) * mine + ("escaped",) * (6 - mine))
    return replace(table, status=Status.OVER, state=replace(table.state, earlier=(theirs,), town=town, over=True))


@pytest.mark.parametrize(("game", "rung"), RUNGS)
def test_a_table_set_up_like_a_rung_is_that_rung_and_so_is_its_rematch(game, rung):
    table = table_for(game, rung)
    assert climb(table) == (rung.key, 0)
    assert climb(seating.rematch(replace(table, status=Status.ABANDONED), KEY)) == (rung.key, 0)
    assert 1 < rung.margins[0] < rung.margins[1]


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("jailbreak", ["human", "random"], {}),
        ("jailbreak", ["human", "human"], {}),
        ("jailbreak", ["easy", "easy"], {}),
        ("jailbreak", ["human", "easy", "easy"], {}),
        ("jailbreak", ["human", "easy"], {"settings": Settings(open_hands=True)}),
        ("jailbreak", ["human", "easy"], {"settings": Settings(rounds=4)}),
        ("jailbreak", ["human", "easy"], {"settings": Settings(preset="short")}),
        ("jailbreak", ["human", "easy"], {"settings": Settings(house_rules={"hand": 4})}),
        ("safehouse", ["human"], {"settings": Settings("relaxed", real_dice=True)}),
        ("safehouse", ["human"], {"settings": Settings("relaxed"), "head_starts": [9]}),
        ("safehouse", ["human"], {"set_data": GAMES["safehouse"].choose_set(None, "relaxed").to_data() | {"goal": 30}}),
    ],
)
def test_other_settings_are_no_rung(game, seats, options):
    assert climb(new_table(game, *seats, **options)) is None


@pytest.mark.parametrize(("mine", "stars", "hinted"), [(1, 0, 0), (2, 0, 0), (3, 1, 1), (4, 2, 2), (5, 3, 2)])
def test_stars_go_by_the_margin_and_the_third_takes_no_hint(mine, stars, hinted):
    table = match("easy", mine, 2)
    assert climb(table) == ("easy", stars)
    assert climb(replace(table, corrections=2)) == ("easy", stars)
    assert climb(replace(table, hints=(Hint(2, 1),))) == ("easy", hinted)


def test_a_win_counts_only_if_the_person_played_it_all():
    table = match("easy", 6, 0)
    assert all(climb(replace(table, origin=origin)) is None for origin in Origin)
    fresh = new_table("jailbreak", "human", "easy")
    helped = extended(fresh, [Made(fresh.position.legal_moves[0], maker="expert")])
    assert climb(replace(table, log=helped.log)) == ("easy", 0)
    assert climb(endings.resign(fresh, KEY, None, "1")) == ("easy", 0)


def test_a_match_that_is_ended_early_counts_only_its_certain_lead():
    table = new_table("jailbreak", "easy", "human")
    town = replace(table.position.town, figures=(*table.position.town.figures[:3], *["escaped"] * 3))
    table = endings.finish(replace(table, state=replace(table.state, earlier=(4,), town=town)), KEY, "1")
    assert table.position.scores == (0, 4)
    assert climb(table) == ("easy", 1)


def test_an_escape_earns_its_stars_by_the_lead_at_the_end():
    kind, earned = GAMES["safehouse"], set()
    rung, bot = kind.ladder[0], kind.bot("normal")
    for seed in range(12):
        table, rng = table_for("safehouse", rung), Random(seed)
        state = table.position
        while not state.over:
            state = state.play(bot.choose(state.view(1), rng) if state.to_move else state.draw(rng))
        stars = climb(replace(table, state=state, status=Status.OVER)).stars
        assert stars == sum(state.lead >= least for least in (1, *rung.margins))
        earned.add(stars)
    assert {1, 2, 3} <= earned


def test_progress_is_the_best_of_the_stored_games(where):
    def progress(key=KEY):
        found = ladders.of(store, key)
        checked(ladders.Ladders, found)
        ladder = found["games"]["jailbreak"]
        return {rung: stars for rung, stars in ladder["stars"].items() if stars}, ladder["next"]

    with closing(connect(where)) as database:
        store = Store(database)
        assert progress(None) == progress() == ({}, "rookie")
        for table in (match("rookie", 3, 2), match("rookie", 6, 0), match("rookie", 0, 6), match("learner", 2, 2)):
            store.add(table)
        assert progress() == ({"rookie": 3}, "learner")
        store.add(match("normal", 4, 2))
        assert progress() == ({"rookie": 3, "normal": 2}, "sharp")
        store.add(match("expert", 1, 0))
        assert progress()[1] == "expert"
        assert progress(tokens.key_of("someone else")) == ({}, "rookie")


def test_stars_outlast_their_games_and_follow_a_player_who_joins_another(where):
    def stars(key):
        return {rung: stars for rung, stars in ladders.of(store, key)["games"]["jailbreak"]["stars"].items() if stars}

    other = tokens.key_of("other")
    with closing(connect(where)) as database:
        store = Store(database)
        for table in (match("rookie", 3, 2), match("easy", 6, 0)):
            store.add(table)
        for table in (match("rookie", 4, 2), match("easy", 6, 0)):
            store.add(replace(table, grants=frozenset({Grant(other, 1)})))
        assert len(store.delete_old(datetime.now(UTC))) == 4
        assert stars(KEY) == {"rookie": 1, "easy": 3}
        merging.join(store, codes.add_pairing(store, KEY)["code"], other, is_new=False)
        assert (stars(KEY), stars(other)) == ({"rookie": 2, "easy": 3}, {})


def test_a_host_who_only_watches_earns_nothing(tmp_path):
    guest = tokens.key_of("guest")
    table = lobby.start(lobby.join(new_table("jailbreak", "open", "easy"), guest, "Ben"), KEY)
    with closing(connect(tmp_path / "games.db")) as database:
        store = Store(database)
        store.add(replace(table, status=Status.OVER, state=match("easy", 6, 0).state))
        assert [ladders.of(store, key)["games"]["jailbreak"]["stars"]["easy"] for key in (KEY, guest)] == [0, 3]
