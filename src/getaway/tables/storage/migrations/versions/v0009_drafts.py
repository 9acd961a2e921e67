"""Reviews under way, with their steps so far."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "drafts",
        sa.Column("table_id", sa.String(32), nullable=False),
        sa.Column("corrections", sa.Integer, nullable=False),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("share", sa.Double, nullable=False),
        sa.Column("claim", sa.String(32), nullable=False),
        sa.Column("process", sa.String(32)),
        sa.Column("renewed", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="pk_drafts"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_drafts_table_id", ondelete="CASCADE"),
    )
    op.create_table(
        "draft_steps",
        sa.Column("table_id", sa.String(32), nullable=False),
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("rest", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "number", name="pk_draft_steps"),
        sa.ForeignKeyConstraint(["table_id"], ["drafts.table_id"], name="fk_draft_steps_table_id", ondelete="CASCADE"),
    )
