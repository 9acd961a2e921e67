"""Stars on the ladders. Those of older games are added when the outcomes are noted anew."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "climbs",
        sa.Column("player", sa.String(64), nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("rung", sa.String(40), nullable=False),
        sa.Column("stars", sa.Integer, nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("player", "game", "rung", "stars", name="pk_climbs"),
        sa.ForeignKeyConstraint(["player"], ["tokens.key"], name="fk_climbs_player", ondelete="CASCADE"),
    )
