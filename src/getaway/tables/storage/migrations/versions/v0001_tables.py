"""Tables with their sets, moves, reviews and chat, and the tokens that act at them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table_id(owner: str) -> sa.Column[str]:
    parent = sa.ForeignKey("tables.id", name=f"fk_{owner}_table_id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(32), parent, nullable=False)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
        sa.Column("bots_due", sa.Boolean, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("ix_tables_bots_due", "tables", ["bots_due"])
    op.create_table(
        "sets",
        _table_id("sets"),
        sa.Column("chosen", sa.Text, nullable=False),
        sa.Column("played", sa.Text),
        sa.PrimaryKeyConstraint("table_id", name="pk_sets"),
    )
    op.create_table(
        "moves",
        _table_id("moves"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("notation", sa.Text, nullable=False),
        sa.Column("request", sa.String(32)),
        sa.PrimaryKeyConstraint("table_id", "number", name="pk_moves"),
        sa.UniqueConstraint("table_id", "request", name="uq_moves_table_id_request"),
    )
    op.create_table(
        "reviews",
        _table_id("reviews"),
        sa.Column("corrections", sa.Integer, nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "corrections", name="pk_reviews"),
    )
    op.create_table(
        "chat",
        _table_id("chat"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("request", sa.String(32), nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("seat", sa.Integer),
        sa.Column("text", sa.Text),
        sa.Column("phrase", sa.Text),
        sa.PrimaryKeyConstraint("table_id", "number", name="pk_chat"),
    )
    op.create_table(
        "tokens",
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_tokens"),
    )
    op.create_table(
        "grants",
        _table_id("grants"),
        sa.Column("key", sa.String(64), sa.ForeignKey("tokens.key", name="fk_grants_key"), nullable=False),
        sa.Column("member", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "key", "member", name="pk_grants"),
    )
    op.create_index("ix_grants_key", "grants", ["key"])
