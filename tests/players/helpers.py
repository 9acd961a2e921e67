"""A device's side of the routes under /api/me."""

from ipaddress import ip_network

from getaway.tables.domain.players.messages import CodeOwner, OwnSet, Pairing, Player
from getaway.tables.services.daily import Today
from getaway.tables.services.players.download import Download
from getaway.tables.services.results import Results
from getaway.web.responses import Access, Done
from getaway.web.routes.devices import DeviceToken, Recovery
from getaway.web.routes.me import OwnSets
from tests.web.client import Device

ADDRESSES = ip_network("198.18.0.0/16").hosts()


class Own(Device):
    def __init__(self, server, table=None, token=None):
        """Each is at an address of its own, as the server's proxy tells it, since wrong codes count by address."""
        super().__init__(server, table, token)
        self.headers["X-Forwarded-For"] = str(next(ADDRESSES))

    def begin(self, name=None):
        self.token = self.request("POST", "/api/me", model=DeviceToken)["token"]
        self.change(name=name)
        return self

    def me(self):
        return self.request("GET", "/api/me", model=Player)

    def change(self, **changes):
        return self.request("PATCH", "/api/me", changes, Player)

    def tell(self, path, **body):
        return self.request("POST", f"/api/me/{path}", body, Player)

    def pairing(self):
        return self.request("POST", "/api/me/pairing", model=Pairing)

    def recovery(self):
        return self.request("POST", "/api/me/recovery", model=Recovery)["code"]

    def preview(self, code):
        return self.request("POST", "/api/me/pair/preview", {"code": code}, CodeOwner)

    def pair(self, code):
        self.token = self.request("POST", "/api/me/pair", {"code": code}, DeviceToken)["token"]
        return self

    def pair_with(self, other):
        return self.pair(other.pairing()["long_code"])

    def sets(self):
        return self.request("GET", "/api/me/sets", model=OwnSets)["sets"]

    def save(self, set_id, name, version=None):
        body = {"set": {"game": "jailbreak", "name": name}, "version": version}
        return self.request("PUT", f"/api/me/sets/{set_id}", body, OwnSet)

    def delete(self, path="", **query):
        self.request("DELETE", f"/api/me{path}", model=Done, **query)

    def download(self):
        return self.request("GET", "/api/me/download", model=Download)

    def results(self, game, **query):
        return self.request("GET", "/api/results", model=Results, **query)["games"][game]

    def today(self):
        return self.request("GET", "/api/today/safehouse", model=Today)

    def play_today(self):
        return self._enter(self.request("POST", "/api/today/safehouse", {}, Access))

    def at(self, table):
        self.table = table
        return self

    @property
    def id(self):
        return next(device["id"] for device in self.me()["devices"] if device["current"])

    @property
    def table_ids(self):
        return {table["id"] for table in self.tables()}


def opponents(server, other_server=None):
    """Ada and Ben in a running match."""
    ada = Own(server).begin("Ada").create("jailbreak", "human", "open", names=["Ada"])
    ben = Own(other_server or server, ada.table).begin("Ben").join("Ben")
    ada.post("/start")
    return ada, ben
