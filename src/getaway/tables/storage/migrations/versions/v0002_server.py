"""The database's own id."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    server = op.create_table(
        "server", sa.Column("id", sa.String(32), nullable=False), sa.PrimaryKeyConstraint("id", name="pk_server")
    )
    op.bulk_insert(server, [{"id": secrets.token_hex(6)}])
