"""A device's side of the routes under /api/clubs."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from getaway.tables.domain.clubs.messages import ClubPage
from getaway.web.responses import Access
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

    def until(self, part, condition=lambda _: True):
        while part not in self.state or not condition(self.state[part]):
            message = json.loads(self.connection.recv(PATIENCE))
            self.state[message["type"]] = message.get(message["type"])
            self.types.append(message["type"])
        return self.state[part]
