"""Works through the waiting mail in order of arrival. Each is handled whole or not at all."""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, select, update

from pbem.base.errors import TryLater
from pbem.base.i18n import msg
from pbem.host.core import faults
from pbem.host.core.context import Host
from pbem.host.inbox import read_ahead, route
from pbem.host.inbox.incoming import Disposition, Incoming
from pbem.host.outbox import mail_queue
from pbem.host.records import action_log, roster
from pbem.store import hash_chain
from pbem.store.mail_tables import MailIn, Outcome

# A mail during which the process has died this often is taken for the cause.
MOST_ATTEMPTS = 5

# Mails share a transaction, and what it has read. A post from the site waits for its end.
_BATCH_SECONDS, _BATCH_MAIL_BYTES = 1.0, 300_000
# Rows are written more cheaply together, but each that waits is looked through again and again.
_MAILS_A_FLUSH = 10

# Faults of the machine, which any other mail would meet too.
NOT_THE_MAILS_FAULT = (OperationalError, sqlite3.OperationalError, OSError, TryLater)

log = logging.getLogger(__name__)


class _Waiting(NamedTuple):
    id: int
    attempts: int
    size: int


def answer(host: Host) -> int:
    """Handles every waiting mail, and returns how many there were."""
    with host.reading() as session:
        query = select(MailIn.id, MailIn.attempts, MailIn.size).where(MailIn.outcome == Outcome.WAITING)
        found = session.exec(query.order_by(col(MailIn.arrived_at), col(MailIn.id)))
        waiting = [_Waiting(*each) for each in found]
    if not waiting:
        return 0
    stretches = read_ahead.stretches(host, [mail.id for mail in waiting])
    with host.progress("Answering mail", len(waiting)) as step, closing(stretches):
        for stretch in stretches:
            left = waiting[stretch]
            while left:
                for _ in range(_answer_next(host, left)):
                    del left[0]
                    step()
    return len(waiting)


def _answer_next(host: Host, mails: list[_Waiting]) -> int:
    """Handles the first few of these, and returns how many.

    A mail that has been tried before goes alone, and so does each of a batch that fails, so that a fault
    is laid at the right door.
    """
    batch = list(takewhile(lambda mail: not mail.attempts and mail.size <= _BATCH_MAIL_BYTES, mails))
    if len(batch) > 1 and (handled := _answer_together(host, [mail.id for mail in batch])):
        return handled
    alone = batch or mails[:1]
    for mail in alone:
        _answer_one(host, mail.id, mail.attempts)
    return len(alone)


def _answer_together(host: Host, ids: list[int]) -> int:
    """Returns how many of the mails it had time for; 0 if one of them failed, and nothing was kept."""
    _note_attempts(host, ids, 1)
    handled: list[MailIn] = []
    try:
        with host.transaction() as session:
            stop = time.monotonic() + _BATCH_SECONDS
            rows = {row.id: row for row in session.exec(select(MailIn).where(col(MailIn.id).in_(ids)))}
            for mail_id in ids:
                row = rows[mail_id]
                if handled and time.monotonic() > stop:
                    row.attempts = 0
                else:
                    _handle(host, session, row)
                    handled.append(row)
                    if len(handled) % _MAILS_A_FLUSH == 0:
                        session.flush()
    except Exception as error:
        with suppress(*NOT_THE_MAILS_FAULT):
            _note_attempts(host, ids, 0)
        if isinstance(error, NOT_THE_MAILS_FAULT):
            raise
        return 0
    for row in handled:
        _log(row)
    return len(handled)


def _answer_one(host: Host, mail_id: int, attempts: int) -> None:
    if attempts >= MOST_ATTEMPTS:
        _set_aside(host, mail_id, f"The program stopped {attempts} times while handling it.")
        return
    _note_attempts(host, [mail_id], attempts + 1)
    try:
        with host.transaction() as session:
            handle(host, session, session.get_one(MailIn, mail_id))
    except NOT_THE_MAILS_FAULT:
        with suppress(*NOT_THE_MAILS_FAULT):
            _note_attempts(host, [mail_id], attempts)
        raise
    except Exception as error:
        _set_aside(host, mail_id, faults.explain(error))


def _note_attempts(host: Host, ids: list[int], attempts: int) -> None:
    with host.transaction() as session:
        session.exec(update(MailIn).where(col(MailIn.id).in_(ids)).values(attempts=attempts))


def handle(host: Host, session: Session, row: MailIn) -> Disposition:
    handled = _handle(host, session, row)
    _log(row)
    return handled


def _log(row: MailIn) -> None:
    log.info("Mail %s from %s: %s (%s)", row.id, row.sender or "nobody", row.outcome, row.note)


def _handle(host: Host, session: Session, row: MailIn) -> Disposition:
    handled = route.handle(Incoming(host, session, row))
    by_hand = row.source == "file" or row.reopened is not None
    if by_hand and handled.player and handled.outcome is Outcome.HANDLED:
        _log_intervention(host, session, handled.player.name)
    row.outcome, row.note, row.reopened = handled.outcome, handled.note, None
    row.player_id = handled.player.id if handled.player else None
    if row.outcome is Outcome.LEFT_ALONE and row.source != "file":
        row.raw = b""
    return handled


def _log_intervention(host: Host, session: Session, name: str) -> None:
    """Logs mail given by hand, once a turn for each player, since a server may pipe in all their mail."""
    note = action_log.Note(msg("Mail from {name} was given to the host by hand.", name=name))
    if note not in map(action_log.action_of, hash_chain.actions_before(session, host.row(session).turn + 1)):
        action_log.record(host, session, note)


def _set_aside(host: Host, mail_id: int, reason: str) -> None:
    with host.transaction() as session:
        row = session.get_one(MailIn, mail_id)
        row.outcome, row.note = Outcome.SET_ASIDE, reason
        advice = f"`pbem mail show {mail_id}` shows it, and `pbem mail retry {mail_id}` tries it again."
        mail_queue.alert(host, session, f"Mail {mail_id} from {row.sender} was set aside. {reason} {advice}")
        player = roster.by_address(session, row.sender)
        if player is not None and player.key.encode() in row.raw:
            row.player_id = player.id
            why = msg("The fault is mine, and the game master has been told. Please send your orders again.")
            stands = msg("Your sheet stands as it was.")
            mail_queue.queue_notice(host, session, player, msg("Your mail could not be read"), why, stands)
