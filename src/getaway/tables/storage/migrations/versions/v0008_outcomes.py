"""Outcomes, and on each grant what a player's lists go by. The store fills them in when it is next opened."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("server", sa.Column("outcomes_edition", sa.Integer))
    op.create_table(
        "outcomes",
        sa.Column("table_id", sa.String(32), nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("ended", sa.DateTime(timezone=True), nullable=False),
        sa.Column("day", sa.Date),
        sa.Column("level", sa.String(40)),
        sa.Column("origin", sa.String(16)),
        sa.Column("marks", sa.JSON, nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="pk_outcomes"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_outcomes_table_id", ondelete="CASCADE"),
    )
    op.add_column("grants", sa.Column("game", sa.String(32)))
    op.add_column("grants", sa.Column("day", sa.Integer))
    op.add_column("grants", sa.Column("closed", sa.DateTime(timezone=True)))
    op.add_column("grants", sa.Column("part", sa.Text))
    op.drop_index("ix_grants_key", "grants")
    op.create_index("ix_grants_closed", "grants", ["key", "closed", "part"])
    op.create_index("ix_grants_part", "grants", ["key", "part"])
    op.create_index("ix_grants_day", "grants", ["key", "game", "day"])
