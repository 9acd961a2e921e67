"""A real PostgreSQL of the tests' own, on loopback, which a test can crash and start again."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

MEMORY = Path("/dev/shm")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _programs():
    """Debian keeps them off the PATH."""
    if found := shutil.which("pg_ctl"):
        return Path(found).resolve().parent
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), key=lambda path: float(path.parts[-3]))
    if not installed:
        raise RuntimeError("the tests need PostgreSQL's server; ./test installs it")
    return installed[-1].parent


class Cluster:
    def __init__(self, durable=False):
        """Only a durable one waits for the disk, as a host's would."""
        self.port = free_port()
        roomy = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 2**31
        self._parent, settings = MEMORY if roomy and not durable else None, () if durable else ("fsync=off",)
        # A zone far from UTC shows any time that is stored without its own.
        own = ("listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories=", "timezone=Asia/Tokyo")
        self._settings = " ".join(f"-c {setting}" for setting in (*own, *settings))
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._numbers = itertools.count()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="getaway-postgres-", dir=self._parent))
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--username=club", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", self._settings)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name):
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"games{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [_programs() / program, "--pgdata", self.folder / "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{program} failed:\n{done.stdout}{done.stderr}")
