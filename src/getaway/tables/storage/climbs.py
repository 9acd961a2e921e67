"""The stars that players have earned on the ladders. Rows are only added, so no write can undo another."""

from sqlalchemy import Connection, delete, select

from getaway.tables.domain.ladders import Climb
from getaway.tables.domain.tokens import Key
from getaway.tables.storage.database import Database
from getaway.tables.storage.schema import climbs


def add(database: Database, connection: Connection, player: Key, game: str, climb: Climb) -> None:
    connection.execute(database.insert_if_new(climbs), {"player": player, "game": game, **climb._asdict()})


def best(database: Database, player: Key) -> dict[tuple[str, str], int]:
    """The most, by game and rung."""
    query = select(climbs.c.game, climbs.c.rung, climbs.c.stars).filter_by(player=player).order_by(climbs.c.stars)
    with database.reading() as connection:
        return {(game, rung): stars for game, rung, stars in connection.execute(query)}


def hand_over(database: Database, connection: Connection, source: Key, target: Key) -> None:
    taken = delete(climbs).filter_by(player=source).returning(*climbs.c["game", "rung", "stars"])
    for game, rung, stars in connection.execute(taken).all():
        add(database, connection, target, game, Climb(rung, stars))
