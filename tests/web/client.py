"""One device's side of the API. Every answer is held to its model, and kept for tests that read them all."""

import json
import uuid
from contextlib import ExitStack
from functools import cache
from random import Random

import httpx
import jsonpatch
from pydantic import TypeAdapter
from websockets.sync.client import connect

from getaway.tables.domain.messages import View
from getaway.web import responses
from getaway.web.http.json_responses import to_json
from getaway.web.routes.sockets import SocketMessage

PATIENCE = 30
HTTP = httpx.Client(trust_env=False, timeout=PATIENCE, verify=False)


class Refused(Exception):
    def __init__(self, response):
        error = checked(responses.Failure, response.json())["error"]
        super().__init__(f"{response.status_code} {error['code']}: {error['message']}")
        self.status, self.code, self.facts = response.status_code, error["code"], error["facts"]


def refusal(action, *arguments, **options):
    """The status and code with which a call is refused."""
    try:
        action(*arguments, **options)
    except Refused as error:
        return error.status, error.code
    raise AssertionError("it was not refused")


adapter = cache(TypeAdapter)


def checked(model, data):
    adapter(model).validate_json(to_json(data), strict=True, extra="forbid")
    return data


def patched(original, patch):
    """By a library that knows only the standard."""
    return jsonpatch.apply_patch(original, [dict(zip(("op", "path", "value"), step, strict=False)) for step in patch])


def new_id():
    return uuid.uuid4().hex


class Device:
    def __init__(self, server, table=None, token=None):
        self.server, self.table, self.token = server, table, token
        self.received, self.headers = [], {}

    def request(self, method, path, body=None, model=View, **query):
        headers = self.headers | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        response = HTTP.request(method, self.server.url + path, json=body, params=query, headers=headers)
        self.received.append(response.text)
        if response.status_code != 200:
            raise Refused(response)
        return checked(model, response.json())

    def at_table(self, method, path="", body=None, model=View, **query):
        return self.request(method, f"/api/tables/{self.table}{path}", body, model, **query)

    def create(self, game, *seats, **settings):
        body = {"game": game, "seats": seats, **settings}
        return self._enter(self.request("POST", "/api/tables", body, responses.Access))

    def join(self, name="Guest", **options):
        return self._enter(self.at_table("POST", "/join", {"name": name, **options}, responses.Access))

    def claim(self, token):
        return self._enter(self.at_table("POST", "/claim", {"token": token}, responses.Claimed))

    def rematch(self):
        return self._enter(self.at_table("POST", "/rematch", model=responses.Access))

    def link(self):
        return self.at_table("POST", "/link", model=responses.Link)["token"]

    def stranger(self):
        """Another device that has only the invitation."""
        return Device(self.server, self.table)

    def view(self, **query):
        return self.at_table("GET", **query)

    def tables(self):
        return self.request("GET", "/api/tables", model=responses.Listings)["tables"]

    def record(self):
        return self.at_table("GET", "/record", model=responses.Record)

    def post(self, path, body=None):
        return self.at_table("POST", path, body)

    def seat(self, number, **change):
        return self.at_table("PATCH", f"/seats/{number}", change)

    def configure(self, **settings):
        return self.at_table("PATCH", "", settings)

    def move(self, *moves, id=None, **options):
        form = {"move": moves[0]} if len(moves) == 1 else {"moves": moves}
        return self.post("/moves", {**form, "id": id or new_id(), **options})

    def socket(self, log_from=0):
        return Socket(self, log_from)

    def patches(self):
        return PageSocket(self)

    def wait(self, condition):
        with self.socket() as socket:
            return socket.until(condition)

    def play_out(self, seed=0):
        """Play random moves until the game is over."""
        rng = Random(seed)
        with self.socket() as socket:
            view = {"version": 0}
            while not view.get("over"):
                view = socket.until(lambda v, old=view: v["version"] >= old["version"] and (v["legal"] or v["over"]))
                if view["legal"]:
                    view = self.move(rng.choice(view["legal"]), after=len(view["moves"]))
        return view

    def _enter(self, access):
        self.table, self.token = access["id"], access["token"]
        return self


def open_socket(server, table, **options):
    return connect(f"ws{server.url.removeprefix('http')}/api/tables/{table}/socket", proxy=None, **options)


class Socket:
    def __init__(self, device, log_from):
        self.device, self.hello = device, {"token": device.token, "log_from": log_from}
        self.log = []

    def __enter__(self):
        self._opening = open_socket(self.device.server, self.device.table, max_queue=None, max_size=None)
        self.connection = self._opening.__enter__()
        self.connection.send(json.dumps(self.hello))
        return self

    def __exit__(self, *details):
        self._opening.__exit__(*details)

    def message(self):
        text = self.connection.recv(PATIENCE)
        self.device.received.append(text)
        return json.loads(text)

    def until(self, condition=lambda view: True):
        while True:
            view = checked(View, self.message()["view"])
            self.log += view["log"]
            if condition(view):
                return view


class PageSocket(Socket):
    """Speaks as the page does. `view` is the lean view, with every patch so far applied."""

    def __init__(self, device):
        self.device, self.hello = device, {"token": device.token, "patches": True}

    def __enter__(self):
        with ExitStack() as opened:
            opened.push(super().__enter__()).message()
            opened.pop_all()
        return self

    def message(self):
        message = checked(SocketMessage, super().message())
        if "view" in message:
            self.view = message["view"]
        elif "patch" in message:
            self.view = patched(self.view, message["patch"])
        return message

    def until(self, condition):
        while not condition(self.view):
            self.message()
        return checked(View, self.view)

    def ask(self, kind, **request):
        request = {"type": kind, "id": new_id(), **request}
        self.connection.send(json.dumps(request))
        while (answer := self.message()).get("id") != request["id"] and answer["type"] != "error":
            pass
        return answer


def party(server, game, people, **settings):
    """A started table with each person on a device of their own, in seat order."""
    host = Device(server).create(game, "human", *["open"] * (people - 1), **settings)
    guests = [host.stranger().join(f"Guest {number}") for number in range(2, people + 1)]
    host.post("/start")
    return [host, *guests]
