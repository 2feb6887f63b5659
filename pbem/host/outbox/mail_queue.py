"""Queueing mail. Everything here happens in the caller's transaction, and nothing is rendered yet."""

import logging
import re
import secrets
import sys
from datetime import timedelta

import msgspec
from sqlalchemy import bindparam
from sqlmodel import Session, col, func, select, update

from pbem.base.errors import PbemError
from pbem.base.i18n import Msg, msg
from pbem.host.core.context import Host
from pbem.host.outbox.contents import HowToJoin, MailBody, Paragraph
from pbem.host.outbox.keys import new_key
from pbem.mail.addresses import canonical, domain_of
from pbem.store.mail_tables import Delivery, Invitation, Kind, MailIn, MailOut, StandingAlert
from pbem.store.tables import Player, Status

TURN_REPORTS = (Kind.REPORT, Kind.REVISION)
REPORTS = (*TURN_REPORTS, Kind.WELCOME, Kind.COPY)
ANSWERS_TO_A_PLAYER, ANSWERS_TO_A_STRANGER = 50, 4

_MESSAGE_ID = re.compile(
    rf"<({'|'.join(kind.value for kind in Kind)})\.(?:t([0-9]{{1,6}})\.)?[0-9a-f]{{12}}\."
)

log = logging.getLogger(__name__)

# Built once, since each mail asks.
_ANSWERS = (
    select(func.count())
    .where(col(MailOut.answers_id).is_not(None), col(MailOut.queued_at) > bindparam("since"))
    .execution_options(autoflush=False)
)
_ANSWERS_TO_PLAYER = _ANSWERS.where(MailOut.player_id == bindparam("reader"))
_ANSWERS_TO_ADDRESS = _ANSWERS.where(MailOut.recipient == bindparam("reader"))


def queue(
    host: Host,
    session: Session,
    kind: Kind,
    to: Player | str,
    letter: MailBody | None = None,
    *,
    turn: int | None = None,
    answers: MailIn | None = None,
) -> MailOut:
    """`turn` is the last turn played, as the mail has it. The Message-ID is fixed here, for good."""
    key = to.key if isinstance(to, Player) else letter.key if letter else ""
    name = ".".join(filter(None, (kind.value, "" if turn is None else f"t{turn}", secrets.token_hex(6), key)))
    mail = MailOut(
        kind=kind,
        message_id=f"<{name}@{domain_of(host.settings.address)}>",
        player_id=to.id if isinstance(to, Player) else None,
        recipient=to if isinstance(to, str) else "",
        turn=turn,
        answers_id=answers.id if answers else None,
        queued_at=host.now(),
        letter=None if letter is None else msgspec.json.encode(letter),
    )
    session.add(mail)
    return mail


def parse_message_id(message_id: str) -> tuple[Kind | None, int | None]:
    """The kind and the turn of a mail, if the host wrote it."""
    if found := _MESSAGE_ID.match(message_id):
        return Kind(found[1]), int(found[2]) if found[2] else None
    return None, None


def queue_report(host: Host, session: Session, player: Player, turn: int, kind: Kind = Kind.REPORT) -> None:
    if player.email:
        queue(host, session, kind, player, turn=turn)


def is_report_waiting(session: Session, player: Player, turn: int) -> bool:
    waiting = MailOut.player_id == player.id, MailOut.turn == turn, MailOut.delivery == Delivery.QUEUED
    reports = select(MailOut.id).where(*waiting, col(MailOut.kind).in_(TURN_REPORTS))
    return session.exec(reports).first() is not None


def cancel_reports(session: Session, from_turn: int) -> None:
    """For a rollback: the unsent reports of turns that no longer exist."""
    unsent = col(MailOut.delivery).in_((Delivery.QUEUED, Delivery.FAILED)), col(MailOut.kind).in_(REPORTS)
    undone = update(MailOut).where(*unsent, col(MailOut.turn) >= from_turn)
    session.exec(undone.values(delivery=Delivery.CANCELLED, error="the turn was rolled back"))


def queue_notice(host: Host, session: Session, player: Player, subject: Msg, *paragraphs: Msg) -> None:
    if player.email:
        queue(host, session, Kind.NOTICE, player, MailBody(subject, [Paragraph(each) for each in paragraphs]))


def alert(host: Host, session: Session, text: str, topic: str | None = None) -> None:
    """Tells the GM, by mail and on standard error. A topic is told once, until `all_clear`."""
    if topic is not None:
        if session.get(StandingAlert, topic):
            return
        session.add(StandingAlert(topic=topic, text=text, since=host.now()))
    log.warning("%s", text)
    print(f"pbem: {text}", file=sys.stderr)
    for address in host.settings.gm_addresses:
        headline = text.partition("\n")[0].partition(". ")[0].rstrip(".:")
        subject = headline if len(headline) <= 80 else headline[:79] + "…"
        body = MailBody(Msg(subject), [Paragraph(Msg(text))])
        queue(host, session, Kind.ALERT, address, body)


def all_clear(session: Session, topic: str) -> None:
    if trouble := session.get(StandingAlert, topic):
        session.delete(trouble)


def invite(host: Host, session: Session, address: str, language: str, remark: Msg | None = None) -> None:
    """Inviting again sends the same key again, so either mail can be answered."""
    guest = canonical(address)
    if guest is None:
        raise PbemError(f"{address!r} is not a mail address.")
    if session.exec(select(Player).where(Player.email == guest, Player.status == Status.ACTIVE)).first():
        raise PbemError(f"{guest} already plays in this game.")
    invitation = session.get(Invitation, guest) or Invitation(
        address=guest, key=new_key(host.row(session).tag), language=language, invited_at=host.now()
    )
    invitation.language = language
    session.add(invitation)
    letter = MailBody(msg("You are invited to play"), rule_book=True, language=language, key=invitation.key)
    letter.say(
        msg(
            "The game master has a seat for you at {game}, a game that is played by mail. Each turn you get "
            "a report and reply with your orders. The rules are attached.",
            game=host.title,
        )
    )
    if remark:
        letter.say(remark, "good")
    letter.say(msg("To accept, reply YES. To choose your name and the rest yourself, read on."))
    letter.blocks.append(HowToJoin())
    queue(host, session, Kind.INVITATION, guest, letter)


def answers_left(host: Host, session: Session, to: Player | str) -> int:
    """How many more answers this reader may get today. An invited guest counts as a player."""
    is_known = isinstance(to, Player) or session.get(Invitation, to) is not None
    return (ANSWERS_TO_A_PLAYER if is_known else ANSWERS_TO_A_STRANGER) - answers_today(host, session, to)


def answers_today(host: Host, session: Session, to: Player | str, kind: Kind | None = None) -> int:
    """How many mails were queued in answer to this reader's in the last 24 hours."""
    query, reader = (_ANSWERS_TO_PLAYER, to.id) if isinstance(to, Player) else (_ANSWERS_TO_ADDRESS, to)
    query = query if kind is None else query.where(MailOut.kind == kind)
    stored = session.exec(query, params={"reader": reader, "since": host.now() - timedelta(days=1)}).one()
    # Counted apart, so that a batch of mails need not flush after each.
    unflushed = (mail for mail in session.new if type(mail) is MailOut and mail.answers_id is not None)
    return stored + sum(
        reader == (mail.player_id if isinstance(to, Player) else mail.recipient) and kind in (None, mail.kind)
        for mail in unflushed
    )
