"""Views and parts may be in Zstandard. No table changes, but an older release must refuse the database."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
