"""Gathers a player's request from a mail's text and files, and tells of all in the mail that is not read."""

import re
from functools import cached_property
from itertools import islice
from typing import Any

from sqlmodel import col, select

from pbem.base.i18n import Msg, msg
from pbem.host.inbox.incoming import Incoming
from pbem.host.inbox.naming import without_name
from pbem.host.outbox.contents import Listing
from pbem.host.records import sheets
from pbem.host.replies.check import Checker
from pbem.host.replies.outcome import ReplyOutcome
from pbem.host.replies.parse import MAX_ORDERS, Request, excerpt, parse_request, starts_with_verb
from pbem.mail.reader import Reply, TextFile
from pbem.orders import Line
from pbem.store.mail_tables import MailOut

_MOST_FILES_NAMED = 20
# What clients and gateways add to a subject, and the key.
REPLY_MARK = (
    r"\b(?:re|r|rif|fwd?|i|aw|wg|sv|vs|tr|rv|res|enc|antw|odp|ext|external|esterno)(?:\[\d+\]|\(\d+\))? ?:"
)
_SUBJECT_TAGS = re.compile(
    rf"{REPLY_MARK}|\[\s*\]|\(\s*\)"
    r"|\[[^\]]*(?:extern|estern|spam|\d)[^\]]*\]|\[[\w-]+\]|\b\w{5}-\w{16}\b|\*+ ?spam ?\*+"
    r"|\((?:no subject|nessun oggetto|senza oggetto)\)",
    re.I,
)
_KEY_AT_THE_END = re.compile(r" \[[\w-]+\]$")
_POSTSCRIPT = re.compile(r"^p\.? ?s[.: ]+", re.I)
_MERE_TITLE = re.compile(r"(?:\b(?:my|orders|for|turn|i|miei|ordini|per|il|del|turno)\b|[\W\d])*+", re.I)


def typed_subject(incoming: Incoming) -> str:
    """What the sender wrote in the subject, as against what the host and the clients did."""
    subject, host = without_answered_subject(incoming), incoming.host
    if subject != incoming.mail.subject:
        return without_tags(subject)
    if host.settings.name and not incoming.keys:
        for name in (host.title, host.game.title):
            subject = without_name(subject, name)
        return without_tags(subject)
    titles = "|".join(map(re.escape, (host.title, host.game.title)))
    return without_tags(re.sub(rf"(?:{titles})(?:[:,][^\[]*|$)", "", subject))


def without_answered_subject(incoming: Incoming) -> str:
    answered = _KEY_AT_THE_END.sub("", incoming.answered.subject) if incoming.answered else ""
    return incoming.mail.subject.replace(answered, "")


def without_tags(subject: str) -> str:
    return " ".join(_SUBJECT_TAGS.sub("", subject).split()).strip(" -:,")


class RequestReader:
    """Parses a mail's text and attachments, and warns of the orders in it that do not count."""

    def __init__(self, outcome: ReplyOutcome) -> None:
        self._outcome, self._game, self._session = outcome, outcome.host.game, outcome.session
        self._player, self._turn = outcome.player, outcome.occasion.turn

    def read(self, reply: Reply, subject: str = "", signer: str = "") -> Request:
        """`subject` is the part of it that was typed, and `signer` the sender's display name."""
        say, plays = self._outcome.answer.say, self._outcome.plays
        request = self._parse(reply.typed)
        if reply.other_form and not request.words and not self._holds_orders(request.lines):
            other = self._parse(reply.other_form)
            request = other if other.words or self._holds_orders(other.lines) else request
        request.signers.append(signer)
        files = [file for file in reply.files if file.text.strip() and not self._was_ours(file)]
        if files and plays and self._holds_orders(request.lines):
            names: list[str | Msg] = [file.name[:80] for file in files[:_MOST_FILES_NAMED]]
            say(msg("You typed orders in the mail, so I did not read {files}.", files=names), "warn")
        else:
            for file in files:
                parse_request(self._game, file.text, into=request)
        for name in list(dict.fromkeys(reply.unread_files))[:_MOST_FILES_NAMED]:
            say(msg("I cannot read {file}. Attach orders as a plain .txt file.", file=name[:80]), "warn")
        if not _MERE_TITLE.fullmatch(subject):
            heading = msg("The subject is not read, so this was not stored")
            self._outcome.answer.blocks.append(Listing(heading, [excerpt(Line(0, subject))]))
        if plays and self._holds_orders(self._each_alone(reply.unseen)):
            say(msg("An order in your mail is struck out or hidden, so it was not stored."), "soft")
        if plays and self._holds_orders(self._overlooked(reply)):
            hidden = msg(
                "Your mail has an order inside the quote or the signature, where nothing counts. "
                "If you meant it, send it again at the top of a reply."
            )
            say(hidden, "warn")
        if plays and self._holds_orders(self._within_quotes(request)):
            swallowed = msg(
                "An order stands between quotation marks, so it was taken for text, and goes wherever "
                "that text goes. If you did not mean that, look for a missing closing quote."
            )
            say(swallowed, "warn")
        return request

    def _parse(self, text: str) -> Request:
        return parse_request(self._game, text, parses=lambda line: self._holds_orders([line]))

    def _within_quotes(self, request: Request) -> list[Line]:
        """The later rows of each text that runs across lines."""
        spanning = (line for line in request.words + request.lines if "\n" in line.text)
        rows = (row for line in spanning for row in line.text.split("\n")[1:])
        return [Line(0, row.strip()) for row in islice(rows, MAX_ORDERS)]

    def _overlooked(self, reply: Reply) -> list[Line]:
        stored = set(sheets.lines(self._session, self._player.id, self._turn))
        bare = (_POSTSCRIPT.sub("", line) for line in reply.passed_over)
        return self._each_alone([line for line in bare if line not in stored])

    def _each_alone(self, texts: list[str]) -> list[Line]:
        """So that a stray quotation mark in one hides no other."""
        # Most are the host's own lines as a client reshaped them, so the mails of a batch have the same.
        parsed: dict[str, list[Line]] = self._session.info.setdefault("lines parsed alone", {})
        for text in set(texts[:MAX_ORDERS]) - parsed.keys():
            parsed[text] = parse_request(self._game, text).lines
        return [line for text in texts[:MAX_ORDERS] for line in parsed[text]]

    def _was_ours(self, file: TextFile) -> bool:
        own = MailOut.player_id == self._player.id, col(MailOut.attached).contains(file.digest)
        return self._session.exec(select(MailOut.id).where(*own)).first() is not None

    def _holds_orders(self, lines: list[Line]) -> bool:
        language = self._game.language
        likely = [line for line in lines if starts_with_verb(language, line)]
        return any(language.parse(line, self._scope) for line in likely)

    @cached_property
    def _scope(self) -> Any:
        return Checker(self._outcome.host, self._session, self._player, self._turn).scope()
