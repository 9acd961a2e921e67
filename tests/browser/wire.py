"""What `page.route` is for requests, for the moves and previews that the page sends over its socket."""

from pathlib import Path

SCRIPT = Path(__file__).with_name("wire.js").read_text(encoding="utf-8")


class Wire:
    """Holds each of the page's messages of these types from now on, until it is reloaded.

    The page waits for a held one for ever, unless it is `impatient`, as it really is.
    """

    def __init__(self, page, *types, impatient=False):
        self.page, self._taken = page, page.evaluate("globalThis.wire?.held.length ?? 0")
        page.evaluate(SCRIPT, [list(types or ["moves"]), impatient])

    @property
    def untaken(self):
        return self.page.evaluate("wire.held.map(({request}) => request)")[self._taken :]

    def take(self):
        """Waits for the next, and gives it. The other methods then act on it."""
        self._taken += 1
        return self.page.wait_for_function("(n) => wire.held[n - 1]?.request", arg=self._taken, polling=10).json_value()

    def deliver(self):
        """Gives the server's answer."""
        return self._do("deliver")

    def refuse(self, code, **facts):
        """Answers in the server's place."""
        self._do("refuse", {"code": code, "message": "in English", "facts": facts})

    def drop(self):
        """The connection is lost before the server has it."""
        self._do("drop")

    def lose_answer(self):
        """The connection is lost after the server has acted, and before the page has heard anything."""
        self._do("loseAnswer")

    def keep_down(self):
        """No new socket opens from now on."""
        self.page.evaluate("() => { globalThis.WebSocket = class { close() {} } }")

    def stop(self):
        self.page.evaluate(SCRIPT, [[], False])

    def _do(self, action, argument=None):
        return self.page.evaluate(f"(argument) => wire.held[{self._taken - 1}].{action}(argument)", argument)
