"""Miners choose a tool."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade():
    op.add_column("toy_miner", sa.Column("tool", sa.String, nullable=False, server_default="pick"))
