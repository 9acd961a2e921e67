"""A real `getaway serve` process on loopback, which a test can kill and start again."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path

START_SECONDS = 60


class Server:
    """`with Server(folder) as server:` gives a running one. It keeps its port over restarts.

    `url` has no slash at its end. `log` is all that the process has printed.
    With `database`, a URL, the folder only names the log. Limits by address hold only if `limited`.
    """

    def __init__(
        self,
        data,
        *options,
        command=(sys.executable, "-m", "getaway"),
        cwd=None,
        env=None,
        database=None,
        limited=False,
    ):
        self.data = Path(data)
        self.port = 0
        self.url = None
        self.process = None
        place = ("--database", database) if database else ("--data", str(self.data))
        exempt = () if limited else ("--exempt", "127.0.0.1")
        self._command = [*map(str, command), "serve", "--no-browser", *place, *exempt, *options]
        self._popen_options = {"cwd": cwd, "env": env}
        self._log_file = self.data.with_name(self.data.name + ".log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return self._log_file.read_text(encoding="utf-8", errors="replace") if self._log_file.exists() else ""

    def start(self):
        earlier = len(self.log)
        with self._log_file.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._popen_options,
            )
        deadline = time.monotonic() + START_SECONDS
        while not (found := re.search(r"is running at (http://\S+:(\d+))/\n", self.log[earlier:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{self.log[earlier:]}")
            time.sleep(0.02)
        self.url, self.port = found[1], int(found[2])
        return self

    def kill(self):
        """SIGKILL: no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and return its exit status."""
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def restart(self):
        self.kill()
        return self.start()
