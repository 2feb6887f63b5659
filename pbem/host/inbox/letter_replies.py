"""A reply to a letter answers it. One that holds an order waits until its writer says which was meant."""

import re
from dataclasses import replace
from typing import Literal, TypeAlias

from sqlmodel import Session, func, select

from pbem.base.errors import Refusal
from pbem.base.i18n import Msg, msg
from pbem.base.text import fold
from pbem.host.core.context import Host
from pbem.host.inbox.incoming import Incoming
from pbem.host.inbox.letter_text import words_of
from pbem.host.letters import threads
from pbem.host.outbox import mail_queue
from pbem.host.outbox.contents import Listing, MailBody
from pbem.host.replies import letters
from pbem.host.replies.outcome import ReplyOutcome
from pbem.host.replies.parse import MOST_MISREAD, parse_request
from pbem.mail.reader import Reply
from pbem.store.letter_tables import LetterMail, LetterRow, Thread
from pbem.store.mail_tables import Kind, MailIn, MailOut

Meant: TypeAlias = Literal["letter", "orders", "both"]

_MEANT: dict[Meant, set[str]] = {
    "letter": {"letter", "lettera"},
    "orders": {"orders", "order", "ordini", "ordine"},
    "both": {"both", "entrambi", "entrambe"},
}
_DOUBT = {"no", "not", "t", "never", "neither", "non", "ne", "?"}
_LONGEST_CHOICE = 12
_LONGEST_ECHO = 200
_OF_LETTERS = (Kind.LETTER, Kind.QUESTION)


def take(incoming: Incoming, reply: Reply, outcome: ReplyOutcome) -> Reply | None:
    """Decides a reply to a letter, or to the question about one. Returns what is to be read as orders."""
    answered = incoming.answered
    own = answered is not None and answered.player_id == outcome.player.id and answered.kind in _OF_LETTERS
    link = incoming.session.get(LetterMail, answered.message_id) if answered and own else None
    if link is not None:
        exchange = _Exchange(outcome, link)
        if link.held_id is None:
            return exchange.answer_letter(incoming, reply)
        return exchange.answer_question(incoming, reply, link.held_id)
    kind = mail_queue.parse_message_id(next(iter(incoming.mail.ancestors), ""))[0]
    if kind in _OF_LETTERS:  # as after a backup was restored
        lost = msg("I have no record of the letter that you answer. Send a new one from your report.")
        _refuse(outcome, lost)
        return None
    return reply


def _refuse(outcome: ReplyOutcome, reason: Msg) -> None:
    outcome.answer.subject = msg("Your letter was not sent")
    outcome.answer.say(reason, "bad")
    outcome.notes.append(f"letter not sent: {Refusal(reason)}")


class _Exchange:
    def __init__(self, outcome: ReplyOutcome, link: LetterMail) -> None:
        self._outcome, self._host, self._session = outcome, outcome.host, outcome.session
        self._player, self._letter_id = outcome.player, link.letter_id
        self._thread_id = self._session.get_one(LetterRow, link.letter_id).thread_id

    def answer_letter(self, incoming: Incoming, reply: Reply) -> Reply | None:
        words = words_of(incoming.mail, reply, self._player.name)
        if self._only_mutes(words):
            return Reply(words)
        if self._outcome.plays and self._for_host(reply, words):
            assert incoming.row.id is not None
            self._ask(incoming.row.id, reply, words)
        else:
            self._send(reply, words)
        return None

    def answer_question(self, incoming: Incoming, reply: Reply, held_id: int) -> Reply | None:
        answer = words_of(incoming.mail, reply, self._player.name)
        held_mail = Incoming(self._host, self._session, self._session.get_one(MailIn, held_id))
        held = held_mail.reply if isinstance(held_mail.reply, Reply) else Reply()
        words = words_of(held_mail.mail, held, self._player.name)
        meant = _meant_by(answer)
        if meant is None and (self._for_host(reply, answer) or not self._outcome.plays):
            return reply  # orders, typed again
        if meant is None:
            self._ask(held_id, held, words, again=True)
            return None
        text = self._talk(held, words) if meant == "both" else words
        if meant != "orders" and self._send(held, text, held_id):
            self._outcome.answer.say(msg("Your letter has gone."), "good")
        self._outcome.notes.append(f"mail {held_id} was meant as {meant}")
        return None if meant == "letter" else replace(held, passed_over=[])

    def _only_mutes(self, words: str) -> bool:
        request = parse_request(self._host.game, words)
        mutes = len(request.requests.mute) + len(request.requests.unmute)
        return mutes > 0 and mutes == len(request.words) and not request.lines

    def _for_host(self, reply: Reply, words: str) -> list[str]:
        typed = "\n".join([reply.typed, reply.other_form, *(file.text for file in reply.files)])
        return letters.lines_for_host(self._host, self._session, self._player, typed, words)

    def _talk(self, reply: Reply, words: str) -> str:
        """The words without any row that has a part in an order."""
        orders = [fold(line) for line in self._for_host(reply, words)]

        def is_talk(row: str) -> bool:
            return not row or not any(row in order or order in row for order in orders)

        return "\n".join(row for row in words.split("\n") if is_talk(fold(row))).strip()

    def _send(self, reply: Reply, words: str, held_id: int | None = None) -> bool:
        """A letter that goes as it was written needs no receipt."""
        outcome = self._outcome
        try:
            remarks = letters.plan_answer(
                self._host, self._session, self._player, self._thread_id, words, outcome.effects, held_id
            )
        except Refusal as refusal:
            _refuse(outcome, refusal.reason)
            return False
        if reply.files or reply.unread_files:
            remarks.append(msg("Attachments do not go with a letter."))
        outcome.answer.subject = msg("Your letter was sent")
        for remark in remarks:
            outcome.answer.say(remark, "warn")
        outcome.notes.append("letter sent")
        return True

    def _ask(self, held_id: int, reply: Reply, words: str, again: bool = False) -> None:
        outcome, talk = self._outcome, self._talk(reply, words)
        outcome.notes.append("a letter or orders? Neither sent nor run")
        if outcome.answers_left <= 0:
            return
        # Where a relay replaces Message-IDs, the subject alone tells one question from another.
        asked = MailOut.player_id == self._player.id, MailOut.kind == Kind.QUESTION
        number = self._session.exec(select(func.count()).where(*asked)).one() + 1
        body = MailBody(msg("A letter, or orders? (Question {number})", number=number))
        if again:
            body.say(msg("I could not tell from your answer which you meant."), "bad")
        title = threads.title_for(self._session.get_one(Thread, self._thread_id), self._player.name)
        why = msg(
            "Your reply in “{thread}” holds an order, so I have neither sent it nor carried it out. "
            "Which did you mean?",
            thread=title,
        )
        body.say(why, "warn")
        orders = [line[:_LONGEST_ECHO] for line in self._for_host(reply, words)[:MOST_MISREAD]]
        body.blocks.append(Listing(msg("What reads as an order"), orders))
        body.say(msg("Reply with the word ORDERS to add it to your sheet. No other player sees anything."))
        body.say(msg("Reply with the word LETTER to send all you wrote, orders included, and run nothing."))
        if talk:
            body.say(msg("Reply with the word BOTH to add the orders to your sheet, and send only the rest."))
            body.blocks.append(Listing(msg("The rest"), talk.split("\n")))
        outcome.effects.plan(self._queue_question, body, held_id)

    def _queue_question(self, host: Host, session: Session, body: MailBody, held_id: int) -> None:
        turn, answers = self._outcome.occasion.turn - 1, self._outcome.mail
        mail = mail_queue.queue(host, session, Kind.QUESTION, self._player, body, turn=turn, answers=answers)
        session.add(LetterMail(message_id=mail.message_id, letter_id=self._letter_id, held_id=held_id))


def _meant_by(answer: str) -> Meant | None:
    """A letter cannot be called back, so the answer must be short, name one choice and deny nothing."""
    words = re.findall(r"\w+|\?", fold(answer))
    named = [meant for meant, spellings in _MEANT.items() if spellings.intersection(words)]
    is_clear = len(named) == 1 and len(words) <= _LONGEST_CHOICE and not _DOUBT.intersection(words)
    return named[0] if is_clear else None
