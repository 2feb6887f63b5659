"""The site answers at once and mail waits for a run, so a mail may be handled after a newer post."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import bindparam
from sqlmodel import col, select

from pbem.base.i18n import msg
from pbem.host.inbox.incoming import POSTED_FOR, Incoming
from pbem.host.outbox import mail_queue
from pbem.host.outbox.contents import MailBody
from pbem.host.records import sheets
from pbem.host.replies.edit_sheet import decide_sheet
from pbem.host.replies.outcome import Occasion
from pbem.host.replies.parse import parse_request
from pbem.store.mail_tables import Kind, MailIn, Outcome
from pbem.store.tables import Player

# Built once, since each mail asks. Given the outcome too, SQLite would go by its index, through all mail.
_POSTS_AFTER = (
    select(MailIn)
    .where(MailIn.player_id == bindparam("player"))
    .where(col(MailIn.source).startswith(POSTED_FOR), col(MailIn.arrived_at) > bindparam("after"))
    .order_by(col(MailIn.id))
    .execution_options(autoflush=False)  # a batch goes by arrival, so what it has handled is no newer
)


@contextmanager
def newer_posts_on_top(incoming: Incoming, player: Player) -> Iterator[None]:
    """If the mail handled in this block changes the sheet, the player's newer posts are applied again."""
    host, session = incoming.host, incoming.session
    turn = sheets.turn_for(host, session, incoming.row.arrived_at)[0]
    newer = _newer_posts(incoming, player, turn)
    before = newer and sheets.lines(session, player.id, turn)
    yield
    if not newer or sheets.lines(session, player.id, turn) == before:
        return
    for row in newer:
        post = Incoming(host, session, row)
        request = parse_request(host.game, post.typed)
        asked = request.requests
        if asked.fixes or asked.undos:  # they were about another sheet
            asked.fixes, asked.undos, asked.adds = [], 0, asked.adds is not False
        occasion = Occasion(turn, late=post.posted_for != turn)
        decide_sheet(host, session, player, request, occasion).effects.store(host, session)
    if mail_queue.answers_left(host, session, player) > 0:
        shown = decide_sheet(host, session, player, parse_request(host.game, "ORDERS"), Occasion(turn))
        body = MailBody(msg("Receipt for turn {turn}", turn=turn))
        body.say(msg("What you sent from the site is newer than your mail, so it has the last word."), "warn")
        body.blocks += shown.blocks
        mail_queue.queue(host, session, Kind.RECEIPT, player, body, turn=turn - 1, answers=incoming.row)


def _newer_posts(incoming: Incoming, player: Player, turn: int) -> Sequence[MailIn]:
    host, session, arrived_at = incoming.host, incoming.session, incoming.row.arrived_at
    # Mail servers give arrival in whole seconds.
    latest = arrived_at.replace(microsecond=999_999) if not arrived_at.microsecond else arrived_at
    found = session.exec(_POSTS_AFTER, params={"player": player.id, "after": latest}).all()
    handled = (row for row in found if row.outcome == Outcome.HANDLED)
    return [row for row in handled if sheets.turn_for(host, session, row.arrived_at)[0] == turn]
