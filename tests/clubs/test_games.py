"""A club's tables, challenges and game of the day, through the API."""

from getaway.web.routes.push import Subscribed
from tests.cli.running import complaint, joined
from tests.clubs.helpers import Person, match
from tests.web.client import HTTP, refusal


def test_standings_follow_the_games_in_every_process_and_nobody_can_delete_a_loss(servers):
    ada = Person(servers[0]).found()
    ben = ada.invite("=Ben", servers[1])
    assert ben.standings()["rows"] == []
    with ben.following() as page:
        before = page.until("results")
        match(ada, ben, resigning=ada)
        page.until("results", lambda now: now != before)
    assert ben.ratings() == ada.ratings() == {"=Ben": 1579, "Ada": 1421}

    first = ada.table
    assert [seat["name"] for seat in ada.rematch().view()["seats"]] == ["=Ben", "Ada"]
    ada.post("/resign", {"id": "1"})
    for person in (ada, ben):
        person.at(first).at_table("DELETE", "/membership")
    assert [(row["name"], row["won"], row["games"]) for row in ben.standings()["rows"]] == [
        ("=Ben", 2, 2),
        ("Ada", 0, 2),
    ]
    assert ben.standings(month=ben.day()["day"][:7]) == ben.standings()
    assert ben.standings(month="2001-01")["rows"] == []
    assert refusal(ben.standings, month="2026-13") == (422, "invalid")

    address = f"{ben.server.url}/api/clubs/{ben.club}/standings.csv?language=de"
    file = HTTP.get(address, headers={"Authorization": f"Bearer {ben.token}"})
    assert file.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert file.text.splitlines()[1].startswith(f"Jailbreak;1;'=Ben;{ben.ratings()['=Ben']};2;2;0;0")


def test_a_table_says_before_the_start_whether_it_is_rated_and_is_counted_so(alone):
    ada = Person(alone).found()
    ben = ada.invite("Ben")
    for settings, reasons in [
        ({}, []),
        ({"hints": True}, ["hints"]),
        ({"open_hands": True}, ["open_hands"]),
        ({"house_rules": {"hand": 4}}, ["house_rules"]),
    ]:
        ada.open_table("jailbreak", "human", "open", **settings)
        assert ben.at(ada.table).view()["club"]["unrated"] == ben.page()["tables"][0]["unrated"] == reasons
        ben.sit(ada.table)
        ada.post("/start")
        assert ben.post("/resign", {"id": "1"})["club"]["unrated"] == reasons
    assert ada.open_table("jailbreak", "human", "human").post("/resign", {"id": "1"})["club"]["unrated"] == [
        "shared_device"
    ]
    assert (ada.standings()["games"], ada.standings()["left_out"]) == (1, 4)

    assert ada.open_table("safehouse", "human", real_dice=True).view()["club"]["unrated"] == ["real_dice"]
    assert ada.open_table("safehouse", "human", hints=True).view()["club"]["unrated"] == ["hints"]
    ada.open_table("safehouse", "human", difficulty="master")
    assert refusal(ada.configure, hints=True) == (409, "already_started")
    assert ada.play_out()["winners"] == []
    assert [(row["games"], row["won"]) for row in ada.standings("safehouse")["rows"]] == [(1, 0)]


def test_three_players_and_teams_are_rated_with_bots_but_not_with_a_guests_bot(alone):
    ada = Person(alone).found()
    ben, cleo, dan = map(ada.invite, ("Ben", "Cleo", "Dan"))
    match(ada, ben, cleo, dan, resigning=dan)
    ratings = ada.ratings()
    assert ratings["Ada"] == ratings["Cleo"] > 1500 > ratings["Ben"] == ratings["Dan"]

    ben.sit(ada.open_table("jailbreak", "human", "open", "random").table)
    ada.post("/start")
    ada.post("/resign", {"id": "1"})
    rows = {row["name"]: (row["games"], row["won"], row["drawn"]) for row in ada.standings()["rows"]}
    assert (rows["Ada"], rows["Ben"]) == ((2, 1, 0), (2, 0, 1))

    invitation = ada.open_table("jailbreak", "human", "open").view()["club"]["invitation"]
    assert "member" in complaint("join", f"{alone.url}/#/t/{ada.table}", "--bot", "random")
    with joined(ada, "--bot", "random", code=invitation) as bot:
        assert ada.post("/start")["club"]["unrated"] == ["guest"]
        ada.post("/resign", {"id": "1"})
        assert "random has won" in bot.communicate()[0]
    assert (ada.standings()["games"], ada.standings()["left_out"]) == (2, 1)


def test_nobody_chooses_the_strength_of_a_stand_in_in_a_rated_game(alone):
    ada = Person(alone).found()
    match(ada, ada.invite("Ben"))
    assert refusal(ada.post, "/seats/2/stand-in", {"bot": "random"}) == (422, "invalid")
    assert refusal(ada.post, "/seats/1/stand-in", {"bot": "expert"}) == (422, "invalid")
    assert ada.post("/seats/2/stand-in")["seats"][1]["bot"] == "normal"


def test_a_challenge_keeps_its_seat_notifies_once_and_starts_when_accepted(alone, push_service):
    ada = Person(alone).found()
    ben, cleo = ada.invite("Ben"), ada.invite("Cleo")
    inbox = push_service.inbox()
    ben.request("PUT", "/api/me/subscription", {**inbox.subscription, "language": "de"}, Subscribed)
    assert refusal(ada.challenge, ada.member) == (422, "invalid")

    with ben.following() as page:
        page.until("tables")
        declined = ada.challenge(ben.member, "safehouse").table
        assert page.until("tables", bool)[0]["challenge"] == {"by": ada.member, "to": ben.member}
        assert refusal(cleo.call_off, declined) == (409, "stale")
        ben.call_off(declined)
        page.until("tables", lambda tables: not tables)
        page.connection.send('{"type": "ping", "looking": false}')
        page.until("pong")
        table = ada.challenge(ben.member).table
        message = inbox.next()
    assert (message["kind"], message["table"], message["title"]) == ("challenge", table, "Tuesdays")
    assert message["body"] == "Ada fordert dich zu einer Partie Jailbreak heraus."
    assert ada.challenge(ben.member).table == table
    assert ben.clubs()[0]["challenges"] == [{"table": table, "game": "jailbreak", "name": "Ada"}]
    assert cleo.clubs()[0]["challenges"] == []

    guest = {"invitation": ada.view()["club"]["invitation"]}
    assert refusal(cleo.sit, table) == refusal(cleo.sit, table, seat=2) == (409, "seat_taken")
    assert refusal(Person(alone).sit, table, **guest) == (409, "seat_taken")
    view = ben.sit(table).view()
    assert (view["status"], [seat["name"] for seat in view["seats"]]) == ("playing", ["Ada", "Ben"])
    assert refusal(ada.call_off, table) == (409, "stale")
    assert inbox.posts.empty()


def test_todays_scores_are_shown_once_my_own_try_has_ended(together):
    ada = Person(together[0]).found()
    ben, cleo, dan = (ada.invite(name, together[1]) for name in ("Ben", "Cleo", "Dan"))
    Person(together[1]).play_today().play_out()
    with ada.following() as page:
        assert page.until("today") == []
        for seed, person in enumerate((ben, cleo)):
            person.play_today().play_out(seed)
        page.until("today", lambda ended: len(ended) == 2)
    ada.play_today()
    for person in (ada, dan):
        assert (person.day()["finished"], person.day()["ranking"]) == ([ben.member, cleo.member], None)
    assert not any(ben.table in text for text in ada.received + dan.received)

    ada.play_out(0)
    dan.play_today().post("/abandon")
    ranking = dan.day()["ranking"]
    margins = {entry["name"]: entry["outcome"]["margin"] for entry in ranking}
    assert margins.keys() == {"Ada", "Ben", "Cleo"}
    assert margins["Ada"] == margins["Ben"]  # The same dice and the same moves.
    assert [entry["place"] for entry in ranking] == [
        1 + sum(m > own for m in margins.values()) for own in margins.values()
    ]
    assert list(margins.values()) == sorted(margins.values(), reverse=True)
    assert refusal(ada.in_club, "GET", "/today/jailbreak") == (422, "invalid")
