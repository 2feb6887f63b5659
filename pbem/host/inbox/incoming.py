"""A mail that is being handled, with what the host can find out about it."""

import re
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import bindparam
from sqlmodel import Session, col, func, select

from pbem.host.core.context import Host
from pbem.host.inbox.aliases import known_sender
from pbem.host.inbox.naming import without_game_line
from pbem.host.outbox.contents import MailBody
from pbem.host.outbox.keys import is_of, keys_in
from pbem.host.replies.words import KEY
from pbem.mail.addresses import mailbox_of
from pbem.mail.dmarc import passes_dmarc
from pbem.mail.limits import MAX_BYTES, Unreadable, too_large
from pbem.mail.mime import Mail
from pbem.mail.reader import Reply, read_reply
from pbem.store.mail_tables import MailIn, MailOut, Outcome
from pbem.store.tables import Player

# The notes on a waiting mail that the GM has put back, and on one that the GM says a person wrote.
RETRIED = "the GM tries it again"
VOUCHED_FOR = "the GM vouches for it"
# With a turn after it, the source of a text that was posted from the site.
POSTED_FOR = "the site, for turn "

_KEY_LINE = re.compile(rf"^\W{{0,8}}(?:{'|'.join(KEY.spellings)})\b(.{{0,60}})$", re.I | re.M)

# Built once, since each mail asks. What is not yet flushed has not been sent, so nobody answers it.
_NEWEST = select(MailOut).order_by(col(MailOut.id).desc()).limit(1).execution_options(autoflush=False)
_WITH_ID = _NEWEST.where(col(MailOut.message_id).in_(bindparam("ids", expanding=True)))
_WITH_SUBJECT = _NEWEST.where(
    MailOut.recipient == bindparam("sender"),
    MailOut.subject != "",
    func.instr(bindparam("subject"), MailOut.subject) > 0,
)


@dataclass(frozen=True, slots=True)
class Disposition:
    """What became of a mail, with a note for the GM's list."""

    outcome: Outcome
    note: str
    player: Player | None = None
    answer: MailBody | None = None
    """For the site, which shows it even past the limit of answers by mail."""


def header_keys(mail: Mail) -> list[str]:
    """The keys of any game in the subject and the references."""
    return keys_in("\n".join([mail.subject, *mail.ancestors]))


class Incoming:
    def __init__(self, host: Host, session: Session, row: MailIn) -> None:
        self.host, self.session, self.row = host, session, row
        self.mail = Mail(row.raw)
        self.sender = known_sender(session, self.mail)
        self._tag = host.row(session).tag

    @property
    def posted_for(self) -> int | None:
        """The turn that a text from the site was written for. None for real mail."""
        before, _, turn = self.row.source.partition(POSTED_FOR)
        return int(turn) if turn.isdecimal() and not before else None

    @cached_property
    def keys(self) -> list[str]:
        """This game's keys in the subject and the references."""
        return [key for key in header_keys(self.mail) if is_of(key, self._tag)]

    @cached_property
    def all_keys(self) -> list[str]:
        """The keys of any game, in the headers or on a KEY line."""
        reply = self.reply
        texts = [reply.typed, *(file.text for file in reply.files)] if isinstance(reply, Reply) else []
        typed = keys_in("\n".join(line for text in texts for line in _KEY_LINE.findall(text)))
        return header_keys(self.mail) + typed

    def brings(self, key: str) -> bool:
        return key in self.keys or key in self.all_keys

    @property
    def is_for_another_game(self) -> bool:
        return bool(self.all_keys) and not any(is_of(key, self._tag) for key in self.all_keys)

    @property
    def is_addressed_to_game(self) -> bool:
        """False for mail to another address of a shared mailbox."""
        recipients, own = set(map(mailbox_of, self.mail.recipients)), mailbox_of(self.host.settings.address)
        return not recipients or own in recipients or self.row.source == "file"

    @property
    def is_genuine(self) -> bool:
        authserv_id = self.host.settings.authserv_id
        return authserv_id is None or self.posted_for is not None or passes_dmarc(self.mail, authserv_id)

    @cached_property
    def answered(self) -> MailOut | None:
        """The host's mail that this one answers. Some relays replace a Message-ID; the subject stays."""
        ancestors = self.mail.ancestors[:50]
        values: dict[str, object] = {"ids": ancestors, "sender": self.sender, "subject": self.mail.subject}
        tries = [(_WITH_ID, values | {"ids": ancestors[:1]})] if ancestors else []
        tries += [(_WITH_SUBJECT, values)] if self.keys else []
        tries += [(_WITH_ID, values)] if len(ancestors) > 1 else []
        found = (self.session.exec(query, params=given).first() for query, given in tries)
        return next(filter(None, found), None)

    @cached_property
    def reply(self) -> Reply | Unreadable:
        reply = self._as_written
        if isinstance(reply, Reply) and self.host.settings.name:
            return replace(reply, typed=without_game_line(reply.typed, self.names))
        return reply

    @property
    def names(self) -> list[str]:
        """What a GAME line may call this game."""
        host = self.host
        in_club = [host.directory.name, host.game.title, host.game.name] if host.club else []
        return [host.settings.name, *in_club] if host.settings.name else []

    @property
    def has_game_line(self) -> bool:
        return isinstance(self._as_written, Reply) and self._as_written.typed != self.typed

    @property
    def original(self) -> str:
        """The text of the mail that it answers, if that is known."""
        packed = self.answered and self.answered.sent_text
        return zlib.decompress(packed).decode() if packed else ""

    @cached_property
    def _as_written(self) -> Reply | Unreadable:
        if self.row.size > MAX_BYTES:
            return too_large()
        original = self.original
        try:
            return self.host.replies_read.pop((self.row.id, original), None) or read_reply(
                self.mail, original
            )
        except Unreadable as refusal:
            return refusal

    @property
    def typed(self) -> str:
        return self.reply.typed if isinstance(self.reply, Reply) else ""
