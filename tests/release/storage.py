"""Starts today's server on a copy of what a release stored."""

import shutil

import psycopg

from tests.release import commands
from tests.server import Server


def from_sqlite(release, folder):
    (folder / "data").mkdir()
    shutil.copyfile(release / "getaway.db", folder / "data" / "getaway.db")
    return Server(folder / "data")


def from_postgres(release, folder, url):
    with psycopg.connect(url) as connection:
        connection.execute((release / "postgres.sql").read_text(encoding="utf-8"))
    return Server(folder / "data", database=url)


def from_backup(release, folder, url=None):
    backup = shutil.copyfile(release / "backup.db", folder / "backup.db")
    place = ("--database", url) if url else ("--data", folder / "data")
    commands.getaway("restore", backup, *place, data=folder / "data")
    return Server(folder / "data", database=url)
