"""A release's database and backup open whole on SQLite and PostgreSQL, and their games go on.

Tests share a server, so each changes only a table of its own.
"""

import uuid
from itertools import product

import pytest

import getaway
from tests.release import routes, storage
from tests.release.releases import GAMES, RELEASES, assert_kept, read

SOURCES = ("sqlite", "postgres", "backup-to-sqlite", "backup-to-postgres")


class Club:
    """The people and tables of a release's database, and what the server says before any test has changed them."""

    def __init__(self, release, server):
        self.release, self.server = release, server
        stored = read(release, "club.json")
        self.tokens, self.tables = stored["tokens"], stored["tables"]
        asked = read(release, "answers.json").items()
        self.answers = {name: routes.ask(server, self.tokens, question) for name, (question, _) in asked}
        self.sockets = {
            person: routes.converse(server, self.tokens[person], self.tables["online"])
            for person in read(release, "server.json")["sockets"]
        }

    def call(self, person, method, path, body=None):
        return routes.call(self.server, self.tokens.get(person), method, path, body)

    def at(self, table, person, method="GET", path="", body=None):
        return self.call(person, method, f"/api/tables/{self.tables[table]}{path}", body)

    def move(self, table, person, move):
        before = self.at(table, person)["moves"]
        view = self.at(table, person, "POST", "/moves", {"move": move, "id": uuid.uuid4().hex, "after": len(before)})
        assert view["moves"][len(before)] == move
        return view

    def play(self, table, people, decisions):
        for _ in range(decisions):
            person, legal = next((person, legal) for person in people if (legal := self.at(table, person)["legal"]))
            self.move(table, person, min(legal))


@pytest.fixture(scope="module", params=list(product(RELEASES, SOURCES)), ids=lambda pair: f"{pair[0].name}-{pair[1]}")
def club(request, tmp_path_factory):
    (release, source), folder = request.param, tmp_path_factory.mktemp("release")
    url = [request.getfixturevalue("cluster").new_database()] if source.endswith("postgres") else []
    start = {"sqlite": storage.from_sqlite, "postgres": storage.from_postgres}.get(source, storage.from_backup)
    with start(release, folder, *url) as server:
        yield Club(release, server)


def test_views_lists_records_reviews_results_and_refusals_keep_their_values(club):
    assert_kept({name: answer for name, (_, answer) in read(club.release, "answers.json").items()}, club.answers)


def test_the_socket_sends_the_same_messages(club):
    assert_kept(read(club.release, "server.json")["sockets"], club.sockets)


def test_the_server_keeps_the_id_under_which_browsers_store_their_token(club):
    assert club.call(None, "GET", "/api/server")["id"] == read(club.release, "server.json")["id"]


def test_the_waiting_room_fills_and_starts(club):
    club.at("waiting", None, "POST", "/join", {"name": "Cem"})
    view = club.at("waiting", "ada", "POST", "/start")
    assert (view["status"], [seat["name"] for seat in view["seats"]]) == ("playing", ["Adä", "Ben", "Cem"])
    club.play("waiting", ["ada"], 1)


def test_the_online_match_goes_on_with_its_chat_and_its_private_link(club):
    club.tokens["phone"] = club.at("online", None, "POST", "/claim", {"token": club.tokens["link"]})["token"]
    assert club.at("online", "phone")["you"]["seats"] == [2]
    club.play("online", ["ada", "phone"], 3)
    club.play("online", ["ada", "ben"], 3)
    before = club.at("online", "ada")["chat"]
    *earlier, last = club.at("online", "ben", "POST", "/chat", {"text": "Noch da?", "id": "later"})["chat"]
    assert (earlier, len(earlier), last["text"]) == (before, 2, "Noch da?")


def test_real_dice_are_corrected_again(club):
    after = len(club.at("real_dice", "ada")["moves"])
    view = club.at("real_dice", "ada", "POST", "/correct", {"after": after, "id": "again"})
    assert (view["moves"], view["corrections"], view["chance_due"]) == (["1 throw RB"], 2, True)
    club.move("real_dice", "ada", "dice R2 B2")
    club.play("real_dice", ["ada"], 1)


def test_the_game_of_a_day_goes_on_with_that_days_dice(club):
    assert club.move("today", "ada", "1 throw RGBYW")["moves"] == read(club.release, "server.json")["today"]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_on_an_own_set_goes_on(club, game):
    club.play(f"own_{game}", ["ada"], 3)
    club.at(f"own_{game}", "ada", "POST", "/abandon")
    record = routes.send(club.server, None, "GET", f"/api/tables/{club.tables[f'own_{game}']}/record").content
    assert getaway.loads(record).state.set == getaway.load_set(club.release / "sets" / f"{game}-own.toml")


def test_a_finished_game_has_a_rematch_for_the_same_token(club):
    rematch = club.at("reviewed_jailbreak", "ada", "POST", "/rematch")
    assert rematch["token"] == club.tokens["ada"]
    view = club.call("ada", "GET", f"/api/tables/{rematch['id']}")
    assert (view["status"], view["you"]["seats"]) == ("playing", [2])


def test_a_stored_review_gains_its_summaries(club):
    review = club.at("reviewed_safehouse", "ada", "GET", "/review")
    assert any(step["seat"] == 2 and step["maker"] == 1 for step in review["steps"])
    assert 0 < review["summaries"][0]["accuracy"] < 1
