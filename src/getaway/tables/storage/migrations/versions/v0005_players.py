"""Players: tokens become their devices, and they keep profiles, sets and codes."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# Nothing marked a private link's token. But it is younger than the token that made it, and has no seat of its own.
MARK_LINKS = """
UPDATE tokens SET link = TRUE
WHERE EXISTS (SELECT 1 FROM grants WHERE grants.key = tokens.key)
AND NOT EXISTS (
    SELECT 1 FROM grants AS own WHERE own.key = tokens.key AND NOT EXISTS (
        SELECT 1 FROM grants AS other JOIN tokens AS holder ON holder.key = other.key
        WHERE other.table_id = own.table_id AND other.member = own.member AND holder.created < tokens.created
    )
)
"""


def _token(owner: str, column: str, nullable: bool = False) -> sa.Column[str]:
    parent = sa.ForeignKey("tokens.key", name=f"fk_{owner}_{column}", ondelete="CASCADE")
    return sa.Column(column, sa.String(64), parent, nullable=nullable)


def upgrade() -> None:
    op.add_column("chat", sa.Column("member", sa.Integer))
    op.add_column("tokens", sa.Column("player", sa.String(64)))
    op.add_column("tokens", sa.Column("link", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tokens", sa.Column("maker", sa.String(64)))
    op.add_column("tokens", sa.Column("name", sa.Text))
    op.add_column("tokens", sa.Column("seen", sa.Date))
    op.execute("UPDATE tokens SET player = key")
    op.execute(MARK_LINKS)
    op.create_index("ix_tokens_player", "tokens", ["player"])
    op.create_index("ix_tokens_maker", "tokens", ["maker"])
    table = sa.ForeignKey("tables.id", name="fk_former_grants_table_id", ondelete="CASCADE")
    op.create_table(
        "former_grants",
        sa.Column("table_id", sa.String(32), table, nullable=False),
        _token("former_grants", "key"),
        sa.Column("member", sa.Integer, nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("table_id", "key", "member", name="pk_former_grants"),
    )
    op.create_index("ix_former_grants_key", "former_grants", ["key"])
    op.create_table(
        "profiles",
        _token("profiles", "player"),
        sa.Column("content", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("player", name="pk_profiles"),
    )
    op.create_table(
        "own_sets",
        _token("own_sets", "player"),
        sa.Column("id", sa.String(64), nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.Column("valid", sa.Boolean, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("player", "id", name="pk_own_sets"),
    )
    op.create_table(
        "codes",
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("short_key", sa.String(64)),
        _token("codes", "player"),
        _token("codes", "device", nullable=True),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_codes"),
    )
    for column in ("short_key", "player", "device"):
        op.create_index(f"ix_codes_{column}", "codes", [column])
    op.create_table(
        "wrong_codes",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("source", sa.String(32), nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_wrong_codes"),
    )
