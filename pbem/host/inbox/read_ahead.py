"""Has another core strip the quotes from a backlog of replies, a third of the work of answering them."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from sqlmodel import col, select

from pbem.base import forking
from pbem.host.core.context import Host
from pbem.host.inbox.incoming import Incoming
from pbem.mail.mime import Mail
from pbem.mail.reader import Reply, read_reply
from pbem.store.mail_tables import MailIn

STRETCH = 100
# A smaller mail is read in less time than it takes to hand over, and larger ones would fill the memory.
_LEAST_BYTES, _MOST_BYTES = 2_000, 300_000


def stretches(host: Host, ids: Sequence[int]) -> Generator[slice, None, None]:
    """Cuts the mails into stretches. While the caller handles one, the next is read into `replies_read`."""
    parts = [slice(start, start + STRETCH) for start in range(0, len(ids), STRETCH)]
    has_a_core = (host.settings.workers or forking.cores()) > 1 and forking.can_fork()
    try:
        for part, following in pairwise([*parts, slice(0)]):
            if has_a_core and (mails := _with_originals(host, ids[following])):
                with forking.Child(partial(_read, mails)) as child:
                    yield part
                    host.replies_read = child.result() or {}
            else:
                yield part
    finally:
        host.replies_read = {}


def _with_originals(host: Host, ids: Sequence[int]) -> dict[tuple[int | None, str], Mail]:
    if not ids:
        return {}
    query = select(MailIn).where(col(MailIn.id).in_(ids), col(MailIn.size).between(_LEAST_BYTES, _MOST_BYTES))
    try:
        with host.reading() as session:
            mails = [Incoming(host, session, row) for row in session.exec(query.where(MailIn.attempts == 0))]
            return {(each.row.id, each.original): each.mail for each in mails}
    except Exception:  # it comes again in the mail's own turn, where it is told
        return {}


def _read(mails: dict[tuple[int | None, str], Mail]) -> dict[tuple[int | None, str], Reply]:
    replies = {}
    for (number, original), mail in mails.items():
        with suppress(Exception):  # likewise
            replies[number, original] = read_reply(mail, original)
    return replies
