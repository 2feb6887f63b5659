"""When turns fall due."""

from datetime import UTC, datetime

from cronsim import CronSim
from sqlmodel import Session

from pbem.base.i18n import Msg, msg
from pbem.host import roster
from pbem.host.context import Host
from pbem.host.post import outbox
from pbem.host.settings import Settings
from pbem.store.tables import Turn


def next_slot(settings: Settings, after: datetime) -> datetime:
    """As cron has it: a time that daylight saving skips comes just after, and one it repeats comes once."""
    slots = (slot.astimezone(UTC) for slot in CronSim(settings.schedule, after.astimezone(settings.zone)))
    return next(slot for slot in slots if slot > after)


def next_deadline(settings: Settings, now: datetime) -> datetime:
    """For reports that are about to go out. They are allowed some time to do so."""
    return next_slot(settings, now.astimezone(UTC) + settings.min_gap * 1.05)


def set_deadline(host: Host, session: Session, deadline: datetime | None) -> None:
    row = host.row(session)
    row.deadline = session.get_one(Turn, row.turn).next_deadline = deadline
    row.held = ""
    outbox.all_clear(session, "held")


def shown(host: Host, moment: datetime) -> str:
    """For the GM."""
    return f"{moment.astimezone(host.settings.zone):%a %Y-%m-%d %H:%M %Z}"


def tell_deadline(host: Host, session: Session, subject: Msg) -> None:
    """Mails the players the deadline as it now stands."""
    from pbem.reports.templates import _when as when

    row = host.row(session)
    assert row.deadline is not None
    local = row.deadline.astimezone(host.settings.zone)
    for player in roster.active(session):
        text = msg(
            "Orders for turn {turn} are due by {when}.", turn=row.turn + 1, when=when(local, player.language)
        )
        outbox.queue_notice(host, session, player, subject, text)
