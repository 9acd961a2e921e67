"""The database's tables. Every change here needs a migration; a test holds the two equal."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# One row. The id tells this database from others that a browser may meet at the same address. The secret fixes each
# day's dice.
server = Table("server", metadata, Column("id", String(32), primary_key=True), Column("secret", String(64)))

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("status", String(16), nullable=False),
    Column("version", Integer, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("progress", JSON, nullable=False),
    Column("bots_due", Boolean, nullable=False, index=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("updated", DateTime(timezone=True), nullable=False, index=True),
)

# Apart from `tables`, whose row is written again with every move.
sets = Table(
    "sets",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("chosen", Text, nullable=False),
    Column("played", Text),
)

moves = Table(
    "moves",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("notation", Text, nullable=False),
    Column("request", String(32)),
    Column("maker", String(40)),  # A person's seat or a bot's name.
    UniqueConstraint("table_id", "request"),
)

# A review holds only for the log that it was made of, which `corrections` names.
reviews = Table(
    "reviews",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("corrections", Integer, primary_key=True, autoincrement=False),
    Column("report", JSON, nullable=False),
)

chat = Table(
    "chat",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("request", String(32), nullable=False),
    Column("name", Text),
    Column("seat", Integer),
    Column("text", Text),
    Column("phrase", Text),
)

tokens = Table(
    "tokens",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("created", DateTime(timezone=True), nullable=False),
)

grants = Table(
    "grants",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("key", ForeignKey("tokens.key"), primary_key=True, index=True),
    Column("member", Integer, primary_key=True, autoincrement=False),
)

# Tests of sets, so that any process can answer for one. Only the latest are kept.
trials = Table(
    "trials",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("process", String(32), nullable=False),
    Column("report", JSON, nullable=False),
    Column("created", DateTime(timezone=True), nullable=False),
)
