"""A device's side of the routes under /api/clubs."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from getaway.tables.domain.clubs.messages import ClubPage, Roster
from getaway.tables.domain.clubs.standings import Standings
from getaway.tables.services.clubs.rankings import DayRanking
from getaway.web.responses import Access, Done
from getaway.web.routes.clubs.members import MyClubs
from tests.players.helpers import Own
from tests.web.client import PATIENCE


class Person(Own):
    club = None

    def found(self, name="Tuesdays", player="Ada", **options):
        return self._in(self.request("POST", "/api/clubs", {"name": name, "player": player, **options}, Access))

    def enrol(self, invitation, player):
        return self._in(self.request("POST", "/api/clubs/join", {"invitation": invitation, "player": player}, Access))

    def invite(self, player, server=None):
        """A new member."""
        return Person(server or self.server).enrol(self.page()["club"]["invitation"], player)

    def in_club(self, method, path="", body=None, model=ClubPage, **query):
        return self.request(method, f"/api/clubs/{self.club}{path}", body, model, **query)

    def page(self):
        return self.in_club("GET")

    def open_table(self, game, *seats, **settings):
        return self.create(game, *seats, club=self.club, **settings)

    def sit(self, table, **options):
        return self.at(table).join(None, **options)

    def clubs(self):
        return self.request("GET", "/api/clubs", model=MyClubs)["clubs"]

    def roles(self):
        return {member["name"]: member["organiser"] for member in self.page()["club"]["members"]}

    def alter(self, member, **changes):
        return self.in_club("PATCH", f"/members/{member}", changes, Roster)

    def remove(self, member):
        self.in_club("DELETE", f"/members/{member}", model=Done)

    def challenge(self, member, game="jailbreak"):
        return self._enter(self.in_club("POST", "/challenges", {"member": member, "game": game}, Access))

    def call_off(self, table):
        self.in_club("DELETE", f"/challenges/{table}", model=Done)

    def standings(self, game="jailbreak", **query):
        return self.in_club("GET", "/standings", model=Standings, **query)["games"][game]

    def ratings(self):
        return {row["name"]: row["rating"] for row in self.standings()["rows"]}

    def day(self):
        return self.in_club("GET", "/today/safehouse", model=DayRanking)

    @property
    def member(self):
        return self.page()["you"]

    @contextmanager
    def following(self, **hello):
        address = f"ws{self.server.url.removeprefix('http')}/api/clubs/{self.club}/socket"
        with connect(address, proxy=None, max_queue=None) as connection:
            connection.send(json.dumps({"token": self.token, **hello}))
            yield LivePage(connection)

    def _in(self, access):
        self.club, self.token = access["id"], access["token"]
        return self


class LivePage:
    def __init__(self, connection):
        self.connection, self.state, self.types = connection, {}, []

    def refusal(self):
        return self.until("error")["code"]

    def until(self, part, condition=lambda _: True):
        while part not in self.state or not condition(self.state[part]):
            message = json.loads(self.connection.recv(PATIENCE))
            self.state[message["type"]] = message.get(message["type"])
            self.types.append(message["type"])
        return self.state[part]


def match(host, *others, resigning=None, **settings):
    """A match in the host's club, in this order of seats. With `resigning`, that person has given it up."""
    host.open_table("jailbreak", "human", *["open"] * len(others), **settings)
    for other in others:
        other.sit(host.table)
    host.post("/start")
    if resigning:
        resigning.post("/resign", {"id": "1"})
    return host.table
