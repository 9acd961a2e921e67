"""The server's secret, an index for deleting old tables, and trials."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("server", sa.Column("secret", sa.String(64)))
    op.execute(sa.text("UPDATE server SET secret = :secret").bindparams(secret=secrets.token_hex(32)))
    op.create_index("ix_tables_updated", "tables", ["updated"])
    op.create_table(
        "trials",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("process", sa.String(32), nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_trials"),
    )
