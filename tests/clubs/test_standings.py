"""Ratings, places and the export, from outcomes alone."""

import csv
import io
from datetime import UTC, datetime
from random import Random

import pytest
from openskill.models import BradleyTerryFull

from getaway.tables.domain.clubs import model, standings
from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.outcomes import Outcome, SeatOutcome
from getaway.tables.services.clubs import spreadsheet

MARCH, APRIL = (datetime(2026, month, 15, tzinfo=UTC) for month in (3, 4))
CLUB = Club("c", "Club", members=tuple(Member(name, f"key {name}", name, name == "A") for name in "ABCD"))


def seat(who, side, won=False, score=0, resigned=False):
    """A capital is a member, "?" a guest, and any other word a bot."""
    person = len(who) == 1
    member = who if who.isupper() else None
    return SeatOutcome(ord(who) if person else None, None if person else who, side, score, won, resigned, member)


def game(*seats, name="jailbreak", ended=MARCH, level="standard", marks=()):
    return Outcome("table", name, ended, None, level, None, marks, seats)


def win(winner, loser, **options):
    return game(seat(winner, 1, won=True), seat(loser, 2), **options)


def escape(players, level, won=True, **options):
    return game(*(seat(who, 1, won) for who in players), name="safehouse", level=level, **options)


def part(*games, club=CLUB, month=None, name="jailbreak"):
    return standings.of(club, games, month)["games"][name]


def column(field, *games, **options):
    return {row["name"]: row[field] for row in part(*games, **options)["rows"]}


def test_ratings_are_the_librarys_on_a_scale_round_1500():
    library = BradleyTerryFull()
    (a,), (b,) = library.rate([[library.rating()], [library.rating()]])
    (b,), (a,) = library.rate([[b], [a]])
    expected = {"B": round(1500 + 30 * (b.mu - 25)), "A": round(1500 + 30 * (a.mu - 25))}
    assert column("rating", win("A", "B"), win("B", "A")) == expected
    assert column("rating", win("A", "B")) == {"A": 1579, "B": 1421}


def test_a_tie_is_drawn_and_moves_only_unequal_ratings():
    tie = game(seat("A", 1, won=True), seat("B", 2, won=True))
    assert [(row["place"], row["rating"], row["won"], row["drawn"]) for row in part(tie)["rows"]] == [
        (1, 1500, 0, 1)
    ] * 2
    assert 1500 < column("rating", win("A", "B"), tie)["A"] < column("rating", win("A", "B"))["A"]


def test_partners_gain_and_lose_together():
    teams = game(seat("A", 1, won=True), seat("B", 2), seat("C", 1, won=True), seat("D", 2))
    ratings = column("rating", teams)
    assert ratings["A"] == ratings["C"] > 1500 > ratings["B"] == ratings["D"]
    assert column("place", teams) == {"A": 1, "C": 1, "B": 3, "D": 3}
    assert column("drawn", teams)["A"] == 0


def test_of_three_the_second_beats_the_third_and_whoever_resigns_is_last():
    played_out = game(seat("A", 1, score=3), seat("B", 2, won=True, score=9), seat("C", 3, score=5))
    assert list(column("rating", played_out).items()) == [("B", 1658), ("C", 1500), ("A", 1342)]
    resigned = game(seat("A", 1, score=8, resigned=True), seat("B", 2, won=True, score=7), seat("C", 3, score=0))
    assert column("place", resigned) == {"B": 1, "C": 2, "A": 3}
    shared = game(seat("A", 1, resigned=True), seat("B", 2, won=True, score=4), seat("C", 3, won=True, score=2))
    assert column("place", shared) == {"B": 1, "C": 1, "A": 3}


def test_a_bot_has_a_rating_of_its_own_so_beating_it_again_and_again_gains_ever_less():
    ratings = [column("rating", *[win("A", "random")] * count)["A"] for count in (1, 2, 30, 31)]
    assert ratings[3] - ratings[2] < (ratings[1] - ratings[0]) / 5
    twice = game(seat("A", 1, won=True), seat("easy", 2), seat("easy", 3))
    assert column("rating", twice) == {"A": 1658}
    assert column("rating", twice, win("B", "easy"))["B"] < 1579


def test_a_stand_in_does_not_take_a_loss_away():
    left = game(seat("A", 1, won=True), seat("B", 2)._replace(bot="normal"))
    assert column("rating", left) == column("rating", win("A", "B"))


def test_ratings_find_the_stronger_players():
    rng, strength = Random(1), dict(zip("ABCD", (1, 3, 9, 27), strict=True))
    pairs = (rng.sample("ABCD", 2) for _ in range(400))
    games = [
        win(*(pair if rng.random() < strength[pair[0]] / sum(map(strength.get, pair)) else pair[::-1]))
        for pair in pairs
    ]
    assert list(column("provisional", *games).items()) == [(name, False) for name in "DCBA"]


@pytest.mark.parametrize(
    "left_out",
    [
        *(win("A", "B", marks=(mark,)) for mark in ("hints", "looks", "open_hands", "house_rules")),
        win("A", "?"),
        win("A", "A"),
    ],
)
def test_a_game_that_is_not_rated_changes_nothing(left_out):
    assert part(win("B", "A"), left_out) == {**part(win("B", "A")), "left_out": 1}


def test_in_a_month_everyone_starts_afresh():
    games = (win("A", "B"), win("A", "C"), win("B", "A", ended=APRIL))
    assert column("rating", *games, month="2026-04") == {"B": 1579, "A": 1421}
    assert column("games", *games, month="2026-03") == {"A": 2, "B": 1, "C": 1}
    assert column("games", *games) == {"A": 3, "B": 2, "C": 1}
    assert standings.of(CLUB, games, None)["months"][-2:] == ["2026-04", "2026-03"]


def test_safehouse_goes_by_wins_at_the_hardest_level():
    games = [
        *[escape("A", "standard")] * 3,
        escape("BB", "hard"),
        escape("C?", "standard"),
        escape("CD", "master", won=False),
        escape("D", None),
        escape("D", "master", marks=("real_dice",)),
    ]
    counted = part(*games, name="safehouse")
    assert counted["levels"] == ["master", "hard", "standard", "relaxed", "own_set"]
    assert [(row["name"], row["games"], *row["wins"].values()) for row in counted["rows"]] == [
        ("B", 1, 0, 1, 0, 0, 0),
        ("A", 3, 0, 0, 3, 0, 0),
        ("C", 2, 0, 0, 1, 0, 0),
        ("D", 2, 0, 0, 0, 0, 1),
    ]
    assert (counted["rated"], counted["left_out"]) == (False, 1)


def test_whoever_has_left_is_not_listed_and_changes_no_rating_until_they_are_back():
    games = (win("A", "B"), win("B", "C"))
    before, without = column("rating", *games), model.leave(CLUB, "key B")
    assert column("rating", *games, club=without) == {"A": before["A"], "C": before["C"]}
    assert column("rating", *games, club=model.join(without, "key B", "B")) == before


def test_two_members_who_are_paired_have_the_games_of_both():
    games = (win("A", "C"), win("B", "C"), win("A", "B"))
    paired = part(*games, club=model.merge(CLUB, "key B", "key A"))
    assert paired == {**part(win("A", "C"), win("A", "C")), "left_out": 1}
    twice = model.merge(model.merge(model.leave(CLUB, "key D"), "key B", "key A"), "key A", "key D")
    assert (column("games", *games, win("D", "C"), club=twice), twice.member("key D").name) == ({"A": 3, "C": 3}, "A")


NAMES = ["=1+1", "+49", "-x", "@SUM(A1)", "\uff1d1", "a;=1", "a,=1", 'a;"=1', "a; =1", 'Jörg "J"; Müller', "Anna-Lena"]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_becomes_a_formula_in_a_spreadsheet_of_either_language(language, delimiter):
    for name in NAMES:
        club = CLUB.with_member(CLUB.members[0]._replace(name=name))
        text = spreadsheet.to_csv(standings.of(club, [win("A", "B")], None), language).decode("utf-8-sig")
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
        assert [cell for row in rows for cell in row if cell.strip(' "').startswith((*"=+-@\uff1d",))] == []
        if delimiter == spreadsheet.DELIMITERS[language]:
            assert rows[1][2].replace("'", "") == name
    assert [spreadsheet.as_text(name) for name in NAMES[-2:]] == NAMES[-2:]


def test_the_german_file_has_semicolons_and_says_that_it_is_unicode():
    club = CLUB.with_member(CLUB.members[0]._replace(name="Jörg"))
    content = spreadsheet.to_csv(
        standings.of(club, [win("A", "B"), escape("A", "hard"), escape("A", "short")], None), "de"
    )
    assert content.decode().split("\r\n") == [
        "\ufeffSpiel;Platz;Name;Wertung;Partien;Gewonnen;Unentschieden;Verloren;"
        "Gewonnen: Meister;Gewonnen: Schwer;Gewonnen: Normal;Gewonnen: Locker;Gewonnen: Kurzes Spiel",
        "Safehouse;1;Jörg;;2;2;0;0;0;1;0;0;1",
        "Jailbreak;1;Jörg;1579;1;1;0;0;;;;;",
        "Jailbreak;2;B;1421;1;0;0;1;;;;;",
        "",
    ]
