"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade():
    op.create_table("toy_world", sa.Column("day", sa.Integer, primary_key=True))
    op.create_table(
        "toy_miner",
        sa.Column("player", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("gold", sa.Integer, nullable=False),
    )
