"""The cookie that holds a browser's token.

It counts only when the request says that it comes from the server's own page, as browsers do and programs do not. So
another site cannot use it, and neither does a program whose HTTP client keeps cookies while it plays several seats.
"""

import re

from starlette.requests import HTTPConnection

LIFETIME = 400 * 86_400
"""Seconds, the most that browsers allow. Each visit renews it."""


def token(connection: HTTPConnection) -> str | None:
    return _sent(connection) if _is_from_page(connection) else None


def keep(connection: HTTPConnection, value: str | None) -> None:
    """Have the answer set the cookie, or with None delete it. A cookie that did not count is not replaced either."""
    if _sent(connection) and not _is_from_page(connection):
        return
    lifetime, secure = LIFETIME if value else 0, "; Secure" if _is_secure(connection) else ""
    attributes = f"Max-Age={lifetime}; Path={_path(connection)}; HttpOnly; SameSite=Lax{secure}"
    connection.state.cookie = f"{_name(connection)}={value or ''}; {attributes}"


def _name(connection: HTTPConnection) -> str:
    """Browsers do not tell cookies apart by port, so the database's id does."""
    return f"getaway-{connection.app.state.services.hall.store.id}"


def _sent(connection: HTTPConnection) -> str | None:
    """Of several, the first has the longest path. Starlette would give the last."""
    found = re.search(rf"(?:^|[; ]){_name(connection)}=([\w-]+)", "; ".join(connection.headers.getlist("cookie")))
    return found and found[1]


def _is_from_page(connection: HTTPConnection) -> bool:
    return bool(_page(connection)) or connection.headers.get("sec-fetch-site") == "same-origin"


def _page(connection: HTTPConnection) -> str:
    """The address of the server's page from which the request comes, as far as it is told."""
    headers, origins = connection.headers, tuple(f"{origin}/" for origin in connection.state.client.origins)
    told = (headers.get("referer", ""), f"{headers.get('origin')}/")
    return next((address for address in told if address.lower().startswith(origins)), "")


def _path(connection: HTTPConnection) -> str:
    """The page's folder. Behind a proxy, only the browser knows it."""
    found = re.match(r"\w+://[^/]*(/(?:[\w.~%+-]+/)*)", _page(connection), re.ASCII)
    return found[1] if found else "/"


def _is_secure(connection: HTTPConnection) -> bool:
    forwarded = connection.state.client.proxied and connection.headers.get("x-forwarded-proto", "")
    return "https" in (connection.scope["scheme"], forwarded) or _page(connection).lower().startswith("https:")
