"""The server's secret."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("server", sa.Column("secret", sa.String(64)))
    op.execute(sa.text("UPDATE server SET secret = :secret").bindparams(secret=secrets.token_hex(32)))
