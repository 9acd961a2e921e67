"""An evening through the API, on one process with SQLite and on two with PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

from getaway.tables.domain.evenings.messages import EveningList
from getaway.web.responses import Done
from tests.clubs.evenings.helpers import Member, club_evening, play, take_seats
from tests.web.client import new_id, refusal


def elsewhere(member, server):
    other = Member(server, member.table, member.token)
    other.club = member.club
    return other


def first_deals(member):
    return [move for move in member.record()["moves"] if move.startswith("deal")][:2]


def test_two_rounds_with_a_bot_a_leaver_a_latecomer_and_a_forced_end(servers):
    organiser, members = club_evening(servers[0], "jailbreak", 3, rounds=2)
    organisers = [elsewhere(organiser, server) for server in (*servers, *servers)]
    with members[0].following() as page, ThreadPoolExecutor(len(organisers)) as pool:
        assert page.until("evening", bool)["coming"] == [member.id for member in members]
        boards = list(pool.map(lambda one: one.start_round(1), organisers))
        tables = page.until("evening", lambda board: board["round"])["tables"]
    assert [board["tables"] for board in boards] == [tables] * len(boards)
    assert [len(member.tables()) for member in members] == [1, 1, 1]
    assert sorted(table["seats"].count(None) for table in tables) == [0, 1]
    assert organiser.page()["tables"] == []

    late = organiser.invite("Late", servers[1])
    assert late.id in late.attend()["signed_in"]
    assert refusal(organiser.start_round, 2) == (409, "round_on")
    (alone,), (stayer, leaver) = sorted(take_seats(boards[0], members), key=len)
    elsewhere(leaver, servers[1]).attend(False)
    play([alone])
    assert [table["points"] for table in organiser.board()["tables"]] == [[], []]
    play([stayer])
    board = organisers[1].between_rounds()
    assert first_deals(alone) == first_deals(stayer)
    assert elsewhere(alone, servers[1]).at(stayer.table).view()["evening"]["sealed"] is False
    assert board["coming"] == [member.id for member in (*members, late) if member is not leaver]
    assert {standing["member"]: standing["points"][0] for standing in board["standings"]}[leaver.id] <= 50

    earlier = first_deals(stayer)
    parties = take_seats(organisers[1].start_round(2), [*members, late])
    assert [alone] not in parties
    board = organiser.end_round(2)
    assert (board["stage"], board["round"]) == ("over", 2)
    assert first_deals(alone) == first_deals(late) != earlier
    by_member = {standing["member"]: standing["points"] for standing in board["standings"]}
    assert (by_member[late.id][0], by_member[leaver.id][1]) == (None, None)
    assert [table["id"] for table in late.tables_of_round(1)] == [table["id"] for table in tables]
    assert refusal(organiser.start_round, 3) == refusal(late.attend) == (409, "evening_over")


def test_whoever_is_here_is_seated_and_all_tables_throw_the_same_dice(alone):
    organiser = Member(alone).found()
    here, away, out = (organiser.invite(name) for name in ("Here", "Away", "Out"))
    organiser.open_evening("safehouse", players=1, set=None, difficulty="relaxed")
    assert refusal(organiser.start_round, 1) == (409, "nobody_to_seat")
    out.attend(False)
    with here.following() as page, out.following(), organiser.following():
        page.until("here", lambda present: len(present) == 3)
        assert organiser.board()["coming"] == [here.id]
        organiser.attend(member=away.id)
        take_seats(organiser.start_round(1), [here, away])
    all_dice = here.move("1 throw RRGGBBYYWW")["moves"][-1].split()
    assert away.move("1 throw GGW")["moves"][-1].split()[1:3] == all_dice[3:5]
    assert here.view()["settings"]["difficulty"] == "relaxed"


def test_a_game_cannot_be_cut_short_or_left_to_rest(alone):
    organiser, members = club_evening(alone, "jailbreak", 2, pace=5)
    ((first, second),) = take_seats(organiser.start_round(1), members)
    for path, body in (("/resign", {"id": new_id()}), ("/finish", {"id": new_id()}), ("/host", None)):
        assert refusal(first.post, path, body) == (409, "evening")
    assert refusal(first.post, "/abandon") == refusal(first.configure, hints=True) == (403, "not_host")
    assert refusal(first.post, "/hint", {"seat": 1}) == (403, "hints_off")
    assert refusal(first.post, "/seats/1/stand-in", {"bot": "expert"}) == (422, "invalid")
    first.post("/leave")
    view = second.post("/rest")
    assert (view["status"], view["resting"], [seat["bot"] for seat in view["seats"]]) == (
        "playing",
        False,
        ["normal"] * 2,
    )
    assert first.at_table("DELETE", "/rest")["seats"][0]["bot"] is None
    organiser.at_evening("POST", "/rounds/1/end")
    assert refusal(first.at_table, "DELETE", "/rest") in [(409, "evening"), (409, "game_over")]
    assert organiser.between_rounds()["stage"] == "over"
    again = first.rematch().view()
    assert (again["evening"], again["you"]["host"]) == (None, True)


def test_a_round_ends_though_a_player_has_deleted_themselves_and_another_was_removed(alone):
    organiser, members = club_evening(alone, "safehouse", 3, players=1, pace=5)
    (gone,), (removed,), (stayer,) = take_seats(organiser.start_round(1), members)
    gone_id = gone.id
    gone.request("DELETE", "/api/me", model=Done)
    organiser.remove(removed.id)
    play([stayer])
    standings = {standing["member"]: standing for standing in organiser.between_rounds()["standings"]}
    assert (standings[gone_id]["name"], standings[gone_id]["points"]) == (None, [None])
    assert standings[stayer.id]["points"] in ([0], [100])


def test_only_an_organiser_runs_an_evening_and_a_club_has_one_at_a_time(alone):
    organiser = Member(alone).found()
    member = organiser.invite("Ben")
    for wrong in ({"game": "chess"}, {"players": 1}, {"difficulty": "hard"}, {"rounds": 13}, {"set": {}}):
        assert refusal(organiser.open_evening, **{"game": "jailbreak", **wrong})[0] == 422
    assert refusal(member.board) == (404, "no_evening")
    assert refusal(member.open_evening, "jailbreak") == (403, "not_organiser")
    opened = organiser.open_evening("jailbreak", 3, playing=True, id="once")
    assert opened["coming"] == [organiser.id]
    assert organiser.open_evening("jailbreak", 3, playing=True, id="once") == opened
    assert refusal(organiser.open_evening, "safehouse") == (409, "evening_on")
    assert refusal(member.attend, member=organiser.id) == (403, "not_organiser")
    for method, path, body in (
        ("POST", "/rounds/1/start", None),
        ("POST", "/rounds/1/end", None),
        ("PATCH", "", {"rounds": 1}),
    ):
        assert refusal(member.at_evening, method, path, body) == (403, "not_organiser")

    organiser.start_round(1)
    assert refusal(organiser.at_evening, "PATCH", "", {"rounds": 0}) == (422, "invalid")
    assert organiser.at_evening("PATCH", "", {"rounds": 1})["stage"] == "playing"
    assert organiser.end_round(1)["stage"] == "over"
    assert organiser.at_evening("PATCH", "", {"rounds": 2})["stage"] == "waiting"
    organiser.at_evening("PATCH", "", {"rounds": 1})
    assert organiser.open_evening("safehouse")["number"] == 2
    assert refusal(organiser.at_evening, "PATCH", "", {"rounds": 2}) == (409, "evening_over")
    listed = member.in_club("GET", "/evenings", model=EveningList)["evenings"]
    assert [(one["number"], one["stage"]) for one in listed] == [(2, "waiting"), (1, "over")]
