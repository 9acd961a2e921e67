"""Clubs, their members, and the club to which a table belongs."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("club", sa.String(32)))
    op.create_index("ix_tables_club", "tables", ["club", "status"])
    op.create_table(
        "clubs",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("invitation", sa.String(32), nullable=False),
        sa.Column("aliases", sa.JSON, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
        sa.UniqueConstraint("invitation", name="uq_clubs_invitation"),
    )
    op.create_table(
        "club_members",
        sa.Column("club_id", sa.String(32), nullable=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("player", sa.String(64), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("organiser", sa.Boolean, nullable=False),
        sa.Column("former", sa.Boolean, nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("club_id", "id", name="pk_club_members"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_members_club_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player"], ["tokens.key"], name="fk_club_members_player", ondelete="CASCADE"),
    )
    op.create_index("ix_club_members_player", "club_members", ["player"])
