"""The host's first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "act",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("before_turn", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("by_gm", sa.Boolean(), nullable=False),
        sa.Column("deed", sa.String(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("world_hash", sa.String(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_act_before_turn", "act", ["before_turn"])
    op.create_table(
        "blob",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "confirmation",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("purpose", sa.Enum("JOIN", "EMAIL", "QUIT", name="purpose"), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("request", sa.String(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index("ix_confirmation_address", "confirmation", ["address"])
    op.create_table(
        "game",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("tag", sa.String(), nullable=False),
        sa.Column("seed", sa.String(), nullable=False),
        sa.Column("secret", sa.String(), nullable=False),
        sa.Column("rule_settings", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Enum("RECRUITING", "RUNNING", "PAUSED", "ENDED", name="state"), nullable=False),
        sa.Column("joining", sa.Enum("OPEN", "BY_INVITATION", "CLOSED", name="joining"), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("highest_turn", sa.Integer(), nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=True),
        sa.Column("restored_at", sa.DateTime(), nullable=True),
        sa.Column("held", sa.String(), nullable=False),
        sa.Column("gap_checked", sa.Boolean(), nullable=False),
        sa.Column("backed_up", sa.Boolean(), nullable=False),
        sa.Column("rule_book_archived", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "invitation",
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("invited_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("address"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "mail_in",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("arrived_at", sa.DateTime(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("sender", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column(
            "outcome",
            sa.Enum(
                "WAITING",
                "HANDLED",
                "REFUSED",
                "AUTOMATIC",
                "BOUNCE",
                "LEFT_ALONE",
                "SET_ASIDE",
                name="outcome",
            ),
            nullable=False,
        ),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("fingerprint"),
    )
    op.create_index("ix_mail_in_outcome", "mail_in", ["outcome"])
    op.create_index("ix_mail_in_player_id", "mail_in", ["player_id"])
    op.create_table(
        "mail_out",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum(
                "REPORT",
                "WELCOME",
                "REVISION",
                "COPY",
                "RECEIPT",
                "REMINDER",
                "NOTICE",
                "WARNING",
                "CONFIRMATION",
                "INVITATION",
                "ALERT",
                name="kind",
            ),
            nullable=False,
        ),
        sa.Column("message_id", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("recipient", sa.String(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=True),
        sa.Column("answers_id", sa.Integer(), nullable=True),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column(
            "delivery", sa.Enum("QUEUED", "SENT", "FAILED", "CANCELLED", name="delivery"), nullable=False
        ),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.Column("error", sa.String(), nullable=False),
        sa.Column("letter", sa.LargeBinary(), nullable=True),
        sa.Column("sent_text", sa.LargeBinary(), nullable=True),
        sa.Column("attached", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("message_id"),
    )
    op.create_index("ix_mail_out_answers_id", "mail_out", ["answers_id"])
    op.create_index("ix_mail_out_delivery", "mail_out", ["delivery"])
    op.create_index("ix_mail_out_player_id", "mail_out", ["player_id"])
    op.create_index("ix_mail_out_recipient", "mail_out", ["recipient"])
    op.create_index("ix_mail_out_sent_at", "mail_out", ["sent_at"])
    op.create_table(
        "mailbox_cursor",
        sa.Column("folder", sa.String(), nullable=False),
        sa.Column("uid_validity", sa.Integer(), nullable=False),
        sa.Column("last_uid", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("folder"),
    )
    op.create_table(
        "part",
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column(
            "role",
            sa.Enum("OPENING", "INPUTS", "BOARD", "INTERIM_BOARD", "CHRONICLE", name="role"),
            nullable=False,
        ),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("turn", "role", "name"),
    )
    op.create_index("ix_part_digest", "part", ["digest"])
    op.create_table(
        "player",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("slug", sa.String(), nullable=False),
        sa.Column("email", sa.String(), nullable=True),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("site_token", sa.String(), nullable=False),
        sa.Column("public_token", sa.String(), nullable=False),
        sa.Column("status", sa.Enum("ACTIVE", "OUT", "QUIT", name="status"), nullable=False),
        sa.Column("joined_at", sa.DateTime(), nullable=False),
        sa.Column("missed", sa.Integer(), nullable=False),
        sa.Column("away_until", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
        sa.UniqueConstraint("public_token"),
        sa.UniqueConstraint("site_token"),
        sa.UniqueConstraint("slug"),
    )
    op.create_index("ix_player_email", "player", ["email"])
    op.create_table(
        "sheet",
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("turn", "player_id"),
    )
    op.create_table(
        "sheet_line",
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("turn", "player_id", "version", "number"),
    )
    op.create_table(
        "trouble",
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("topic"),
    )
    op.create_table(
        "turn",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("played_at", sa.DateTime(), nullable=False),
        sa.Column("next_deadline", sa.DateTime(), nullable=True),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("rule_settings", sa.String(), nullable=False),
        sa.Column("opening_hash", sa.String(), nullable=False),
        sa.Column("result_hash", sa.String(), nullable=False),
        sa.Column("revision", sa.Boolean(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index("ix_turn_archived", "turn", ["archived"])
    op.create_table(
        "view",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("welcome", sa.Boolean(), nullable=False),
        sa.Column("last", sa.Boolean(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "turn", "welcome"),
    )
    op.create_index("ix_view_turn", "view", ["turn"])
