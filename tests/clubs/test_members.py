"""Founding, joining and running a club, and what becomes of a member with their player."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from getaway.tables.domain.clubs import model
from getaway.tables.domain.clubs.messages import Roster
from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.model import Status
from getaway.tables.storage import backup, places
from getaway.tables.storage.clubs import games, members
from getaway.tables.storage.store import Store
from getaway.web.routes.clubs.members import InvitedTo
from tests.clubs.helpers import Person, match
from tests.tables.helpers import in_loop, new_table, open_services
from tests.web.client import refusal

NOT_MEMBER, NOT_ORGANISER, BAD_INVITATION = (403, "not_member"), (403, "not_organiser"), (403, "bad_invitation")


def test_only_the_invitation_admits_and_only_until_it_is_renewed(servers):
    ada = Person(servers[0]).found("Die Müllers", id="once")
    assert Person(servers[1], token=ada.token).found(id="once").club == ada.club
    old, stranger = ada.page()["club"]["invitation"], Person(servers[1])
    assert refusal(stranger.enrol, ada.club, "Eve") == BAD_INVITATION
    preview = stranger.request("POST", "/api/clubs/preview", {"invitation": old}, InvitedTo)
    assert preview == {"name": "Die Müllers", "members": 1, "id": None}
    assert refusal(stranger.enrol, old, " ADA ") == (409, "name_taken")
    assert refusal(stranger.enrol, old, "\0") == (422, "bad_name")
    ben = stranger.enrol(old, "Ben").enrol(old, "Ben again")
    assert ben.roles() == {"Ada": True, "Ben": False}

    assert refusal(ben.in_club, "POST", "/invitation") == NOT_ORGANISER
    new = ada.in_club("POST", "/invitation", model=Roster)["invitation"]
    assert refusal(Person(servers[1]).enrol, old, "Cleo") == BAD_INVITATION
    assert [club["members"] for club in Person(servers[1]).enrol(new, "Cleo").clubs()] == [3]


def test_organisers_rename_and_share_the_role_and_there_is_always_one(alone):
    ada = Person(alone).found()
    ben, cleo, dan = map(ada.invite, ("Ben", "Cleo", "Dan"))
    assert refusal(ben.in_club, "PATCH", "", {"name": "Mine"}) == NOT_ORGANISER
    assert refusal(ben.alter, ben.member, organiser=True) == NOT_ORGANISER
    assert refusal(ben.alter, cleo.member, name="Silly") == NOT_ORGANISER
    assert refusal(ben.remove, cleo.member) == NOT_ORGANISER
    assert refusal(ben.alter, ben.member, name="cleo") == (409, "name_taken")
    assert refusal(ada.alter, ada.member, organiser=False) == (409, "last_organiser")
    assert refusal(ada.remove, "nobody") == (404, "no_member")

    ben.alter(ben.member, name="Benno")
    ada.alter(dan.member, organiser=True)
    assert dan.in_club("PATCH", "", {"name": "Fridays"}, Roster)["name"] == "Fridays"
    ada.remove(ada.member)
    assert ben.roles() == {"Benno": False, "Cleo": False, "Dan": True}
    dan.remove(dan.member)
    assert ben.roles() == {"Benno": True, "Cleo": False}
    ben.delete()
    assert cleo.roles() == {"Cleo": True}
    invitation = cleo.page()["club"]["invitation"]
    cleo.remove(cleo.member)
    assert refusal(cleo.enrol, invitation, "Cleo") == BAD_INVITATION
    assert ada.clubs() == cleo.clubs() == []


def test_a_removed_member_is_out_at_once_and_keeps_only_their_finished_games(servers):
    ada = Person(servers[0]).found()
    ben, cleo = ada.invite("Ben", servers[1]), ada.invite("Cleo")
    invitation, bens_id = ben.page()["club"]["invitation"], ben.member
    finished, running, watched = match(ada, ben, resigning=ben), match(ben, cleo), match(ada, cleo)
    link = Person(servers[1], running, ben.link())
    challenge = cleo.challenge(bens_id).table

    with ben.following() as page, ben.at(running).socket() as own, ben.at(watched).socket() as others:
        page.until("tables"), own.until(), others.until()
        ada.remove(bens_id)
        assert page.refusal() == "not_member"
        assert page.state["club"]["invitation"] == invitation
        for socket in (own, others):
            while (message := socket.message())["type"] != "error":
                pass
            assert message["error"]["code"] == "not_member"
    assert refusal(ben.page) == refusal(ben.at(running).view) == refusal(link.view) == NOT_MEMBER
    assert refusal(ben.enrol, invitation, "Ben") == BAD_INVITATION
    assert cleo.at(running).view()["seats"][0]["stand_in"]
    assert cleo.at(challenge).view()["status"] == "abandoned"
    assert [game["table"]["id"] for game in ben.download()["games"]] == [finished]

    assert ben.at(finished).view()["winners"] == [1]
    assert refusal(ben.rematch) == NOT_MEMBER
    again = ada.at(finished).rematch()
    assert refusal(ben.at(again.table).view) == NOT_MEMBER
    assert again.view()["club"]["unrated"] == ["guest"]
    assert ada.ratings() == {"Ada": 1579}


def test_a_member_follows_pairing_the_download_and_deleting(servers):
    ada = Person(servers[0]).found()
    phone, laptop = ada.invite("Ben", servers[1]), ada.invite("Ben's laptop", servers[1])
    ada.alter(laptop.member, organiser=True)
    match(ada, phone, resigning=phone), match(ada, laptop, resigning=laptop)
    other = Person(servers[1], token=laptop.token).found("Chess", "Benjamin")

    with laptop.following() as page:
        page.until("club")
        laptop.pair_with(phone)
    assert laptop.member == phone.member
    assert ada.roles() == {"Ada": True, "Ben": True}
    assert [club["id"] for club in phone.clubs()] == [ada.club, other.club]
    assert [(row["name"], row["games"]) for row in ada.standings()["rows"]] == [("Ada", 2), ("Ben", 2)]
    assert {(one["club"], one["name"], one["former"]) for one in phone.download()["memberships"]} == {
        ("Tuesdays", "Ben", False),
        ("Chess", "Benjamin", False),
    }

    rating = ada.ratings()["Ada"]
    ada.at_table("DELETE", "/membership")
    with ada.following() as page:
        page.until("club")
        phone.delete()
        page.until("club", lambda club: len(club["members"]) == 1)
    assert ada.ratings() == {"Ada": rating}
    assert "Ben" not in str(ada.view())


def test_a_backup_holds_the_club_and_what_its_standings_follow_from(alone, tmp_path):
    ada = Person(alone).found()
    table = match(ada, ada.invite("Ben"), resigning=ada)
    backup.back_up(alone.data, tmp_path / "backup")
    backup.restore(tmp_path / "backup", tmp_path / "restored")
    with closing(places.open_database(tmp_path / "restored")) as database:
        club = members.load(Store(database), ada.club)
        (outcome,) = games.finished(Store(database), ada.club)
    assert (club.invitation, outcome.table) == (ada.page()["club"]["invitation"], table)
    assert [(club.find(seat.club_member).name, seat.won) for seat in outcome.seats] == [("Ada", False), ("Ben", True)]


@in_loop
async def test_old_games_are_spared_while_their_club_plays_on(where):
    now = datetime.now(UTC)

    def aged(table_id, club, status, days):
        table = new_table("jailbreak", "human", "human")
        return replace(table, id=table_id, club=club, status=status, updated=now - timedelta(days=days))

    async with open_services(where) as services:
        hall = services.hall
        for table in (
            aged("spared", "lively", Status.OVER, 9),
            aged("unfinished", "lively", Status.PLAYING, 9),
            aged("new", "lively", Status.PLAYING, 0),
            aged("forgotten", "quiet", Status.OVER, 9),
            aged("plain", None, Status.OVER, 9),
        ):
            await hall.add(table)
        deleted = await hall.write(hall.store.delete_old, now - timedelta(days=5))
    assert sorted(deleted) == ["forgotten", "plain", "unfinished"]


def test_the_limits(alone):
    club = model.found("id", "Big", "0", "0")
    for number in range(1, 500):
        club = model.join(club, str(number), str(number))
    with pytest.raises(Refusal, match="room for 500 members"):
        model.join(club, "late", "Late")

    ada, other = Person(alone), Person(alone).found()
    for _ in range(20):
        ada.found()
    assert refusal(ada.found) == refusal(ada.enrol, other.page()["club"]["invitation"], "A") == (409, "too_many_clubs")
    assert len(ada.clubs()) == 20
