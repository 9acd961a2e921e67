"""One table of a server, reached by its public routes and socket."""

import json
import re
import ssl
from collections.abc import Generator
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import certifi
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from getaway.core.errors import GetawayError, shorten
from getaway.core.protocol import Json

PATIENCE = 30
PASSING_TROUBLE = (408, 429, 502, 503, 504)

_INVITATION = re.compile(r"(https?://[^\s#?]+?)/?(?:\?[^\s#]*)?#/t/(\w+)(?:/([\w-]+))?/?", re.ASCII | re.IGNORECASE)


class Unreachable(GetawayError):
    """The server did not answer, or cannot just now. The request may or may not have been carried out."""


class TableClient:
    def __init__(self, invitation: str) -> None:
        found = _INVITATION.fullmatch(invitation.strip())
        if not found:
            example = "http://localhost:8000/#/t/q2m7xk4wz5ab"
            raise GetawayError(f"{shorten(invitation)} is no invitation; copy the waiting room's link, like {example}")
        self.server, self._guest_code, self._token = found[1], found[3], ""
        self._url = f"{self.server}/api/tables/{found[2]}"
        self._trust = ssl.create_default_context()
        self._trust.load_verify_locations(certifi.where())  # Python on macOS can be without the system's.

    def join(self, name: str) -> None:
        """Take the first open seat, as a bot."""
        admission = {"invitation": self._guest_code} if self._guest_code else {}
        self._token = self.send("POST", "/join", {"name": name, "bot": True, **admission}).get("token", "")
        if not self._token:
            raise self._foreign()

    def send(self, method: str, path: str = "", body: Json | None = None) -> Json:
        """The answer to a request at the table. A refusal is a GetawayError with the server's code."""
        headers = {"Content-Type": "application/json"} if body else {}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        request = Request(self._url + path, json.dumps(body).encode() if body else None, headers, method=method)
        try:
            with urlopen(request, timeout=PATIENCE, context=self._trust) as response:
                return self._read(response.read())
        except HTTPError as error:
            with error:
                if error.code in PASSING_TROUBLE:
                    raise self._unreachable(error.reason) from None
                raise self._refusal(self._read(error.read())) from None
        except (OSError, HTTPException) as error:
            raise self._unreachable(error.reason if isinstance(error, URLError) else error) from None

    def views(self) -> Generator[Json]:
        """The table's view, now and after each change, until the connection is lost."""
        trust = self._trust if self._url.lower().startswith("https") else None
        try:
            with connect(f"ws{self._url[4:]}/socket", ssl=trust, open_timeout=PATIENCE, max_size=None) as socket:
                socket.send(json.dumps({"token": self._token}))
                for text in socket:
                    if "view" not in (message := self._read(text)):
                        self.send("GET")  # Raises if the refusal is for good.
                        break
                    yield message["view"]
        except (OSError, WebSocketException) as error:
            raise self._unreachable(error) from None
        raise self._unreachable("it closed the connection")

    def _read(self, text: str | bytes) -> Json:
        try:
            return dict(json.loads(text))
        except (ValueError, TypeError):
            raise self._foreign() from None

    def _refusal(self, answer: Json) -> GetawayError:
        match answer:
            case {"error": {"message": str(message), "code": str(code)}}:
                return GetawayError(message, code)
        return self._foreign()

    def _foreign(self) -> GetawayError:
        return GetawayError(f"{self.server} does not answer as a Getaway server")

    def _unreachable(self, cause: object) -> Unreachable:
        return Unreachable(f"cannot reach {self.server}: {getattr(cause, 'strerror', None) or cause}")
