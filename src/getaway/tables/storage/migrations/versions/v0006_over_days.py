"""Deadlines with the clock that they go by, and subscriptions to notifications with the key that signs them."""

import sqlalchemy as sa
from alembic import op
from cryptography.hazmat.primitives.asymmetric import ec

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tables", sa.Column("deadline", sa.Double))
    op.create_index("ix_tables_deadline", "tables", ["deadline"])
    for name in ("running_time", "ticked"):
        op.add_column("server", sa.Column(name, sa.Double))
    op.add_column("server", sa.Column("push_key", sa.String(64)))
    key = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    op.execute(sa.text("UPDATE server SET running_time = 0, ticked = 0, push_key = :key").bindparams(key=f"{key:064x}"))
    op.create_table(
        "subscriptions",
        sa.Column("device", sa.String(64), nullable=False),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("p256dh", sa.String(88), nullable=False),
        sa.Column("auth", sa.String(24), nullable=False),
        sa.Column("language", sa.String(8), nullable=False),
        sa.PrimaryKeyConstraint("device", name="pk_subscriptions"),
        sa.ForeignKeyConstraint(["device"], ["tokens.key"], name="fk_subscriptions_device", ondelete="CASCADE"),
    )
    op.create_index("ix_subscriptions_auth", "subscriptions", ["auth"])
