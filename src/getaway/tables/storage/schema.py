"""The database's tables. Every change here needs a migration; a test holds the two equal."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
    false,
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
# day's dice, and the push key signs notifications.
server = Table(
    "server",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("secret", String(64)),
    Column("running_time", Double),
    Column("ticked", Double),
    Column("push_key", String(64)),
    Column("outcomes_edition", Integer),
)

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
    Column("deadline", Double, index=True),  # In the server's running time.
    Column("club", String(32)),  # Its players keep a table when its club is gone.
    Column("sealed", Boolean, nullable=False, server_default=false(), index=True),
    Index(None, "club", "status"),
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

# The position after the move of this number. No take-back reaches one, so it never changes.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("edition", String(16), nullable=False),
    Column("content", LargeBinary, nullable=False),
)

# A review holds only for the log that it was made of, which `corrections` names.
reviews = Table(
    "reviews",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("corrections", Integer, primary_key=True, autoincrement=False),
    Column("report", JSON, nullable=False),
)

# A review under way. Whoever holds `claim` may add to it; `process` is null while nobody does.
drafts = Table(
    "drafts",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("corrections", Integer, nullable=False),
    Column("steps", Integer, nullable=False),
    Column("share", Double, nullable=False),
    Column("claim", String(32), nullable=False),
    Column("process", String(32)),
    Column("renewed", DateTime(timezone=True), nullable=False),
)

draft_steps = Table(
    "draft_steps",
    metadata,
    Column("table_id", ForeignKey("drafts.table_id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("step", Text, nullable=False),
    Column("rest", Text, nullable=False),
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
    Column("member", Integer),
)

# Devices and private links. `player` is the key by which a token acts: its own until it is paired, and null once it is
# shut out. `maker` is the device that made a link.
tokens = Table(
    "tokens",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("player", String(64), index=True),
    Column("link", Boolean, nullable=False, server_default=false()),
    Column("maker", String(64), index=True),
    Column("name", Text),
    Column("seen", Date),
)

# The last four columns repeat what the table says, so that an index finds a player's few among thousands of games.
grants = Table(
    "grants",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("key", ForeignKey("tokens.key"), primary_key=True),
    Column("member", Integer, primary_key=True, autoincrement=False),
    Column("game", String(32)),
    Column("day", Integer),  # As an ordinal, with which both databases can reckon.
    Column("closed", DateTime(timezone=True)),  # The last change of a table that has ended.
    Column("part", Text),  # A finished game's `Part`, on the first of the player's grants.
    Index("ix_grants_closed", "key", "closed", "part"),
    Index("ix_grants_part", "key", "part"),
    Index("ix_grants_day", "key", "game", "day"),
)

# Of each finished game. The columns are the fields of `Outcome`, in their order.
outcomes = Table(
    "outcomes",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("ended", DateTime(timezone=True), nullable=False),
    Column("day", Date),
    Column("level", String(40)),
    Column("origin", String(16)),
    Column("marks", JSON, nullable=False),
    Column("seats", JSON, nullable=False),
)

# Who was a member of a table that others still keep, so that deleting a player finds their name and chat.
former_grants = Table(
    "former_grants",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("key", ForeignKey("tokens.key", ondelete="CASCADE"), primary_key=True, index=True),
    Column("member", Integer, primary_key=True, autoincrement=False),
)

profiles = Table(
    "profiles",
    metadata,
    Column("player", ForeignKey("tokens.key", ondelete="CASCADE"), primary_key=True),
    Column("content", JSON, nullable=False),
)

# The stars that a player's games have earned. They outlast the games.
climbs = Table(
    "climbs",
    metadata,
    Column("player", ForeignKey("tokens.key", ondelete="CASCADE"), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("rung", String(40), primary_key=True),
    Column("stars", Integer, primary_key=True, autoincrement=False),
)

own_sets = Table(
    "own_sets",
    metadata,
    Column("player", ForeignKey("tokens.key", ondelete="CASCADE"), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("content", Text, nullable=False),
    Column("valid", Boolean, nullable=False),
    Column("created", DateTime(timezone=True), nullable=False),
)

# A pairing code has a long and a short form, and the device that made it. A recovery code is only long.
codes = Table(
    "codes",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("short_key", String(64), index=True),
    Column("player", ForeignKey("tokens.key", ondelete="CASCADE"), nullable=False, index=True),
    Column("device", ForeignKey("tokens.key", ondelete="CASCADE"), index=True),
    Column("created", DateTime(timezone=True), nullable=False),
)

# Those of the last minutes. `source` is a hash of the address.
wrong_codes = Table(
    "wrong_codes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("source", String(32), nullable=False),
    Column("created", DateTime(timezone=True), nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("device", ForeignKey("tokens.key", ondelete="CASCADE"), primary_key=True),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", String(88), nullable=False),
    Column("auth", String(24), nullable=False, index=True),
    Column("language", String(8), nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("invitation", String(32), nullable=False, unique=True),
    Column("aliases", JSON, nullable=False),
    Column("created", DateTime(timezone=True), nullable=False),
)

# Games know a member by `id`. The row of someone who has left stays, as `former`.
club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String(32), primary_key=True),
    Column("player", ForeignKey("tokens.key", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("organiser", Boolean, nullable=False),
    Column("former", Boolean, nullable=False),
    Column("since", DateTime(timezone=True), nullable=False),
)

# `content` is the whole evening as JSON. It knows people only by their ids as members.
evenings = Table(
    "evenings",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("playing", Boolean, nullable=False, index=True),
    Column("content", Text, nullable=False),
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
