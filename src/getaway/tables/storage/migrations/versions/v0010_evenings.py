"""The evenings of clubs, and the seal on the tables of a running round."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("tables", sa.Column("sealed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_tables_sealed", "tables", ["sealed"])
    op.create_table(
        "evenings",
        sa.Column("club_id", sa.String(32), nullable=False),
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("playing", sa.Boolean, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "number", name="pk_evenings"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_evenings_club_id", ondelete="CASCADE"),
    )
    op.create_index("ix_evenings_playing", "evenings", ["playing"])
