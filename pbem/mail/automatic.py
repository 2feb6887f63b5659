"""Recognising mail that no person wrote, which must be neither obeyed nor answered."""

import re
from dataclasses import dataclass

from pbem.mail.mime import Mail

_DAEMON = re.compile(r"(?:^|[\s<\"])(?:mailer[-_ ]?daemon|post_?master|mail-?daemon)\b", re.I)
_ROBOT = re.compile(r"(?:no[-_.]?reply|do[-_.]?not[-_.]?reply|bounces?|listserv|majordomo)[@+-]")
_BOUNCE_SUBJECT = re.compile(
    r"undeliver|delivery (?:status|fail|has failed)|mail delivery (?:fail|subsystem)|returned mail"
    r"|failure notice|non recapitabile|mancato recapito|unzustellbar|non remis|no se puede entregar",
    re.I,
)
_AUTO_SUBJECT = re.compile(
    r"auto ?:|auto(?:matic|mated)?[- ]?(?:reply|respons)|out of (?:the )?office|risposta automatica"
    r"|fuori (?:sede|ufficio)|automatische antwort|abwesenheit|réponse automatique|respuesta automática"
    r"|resposta automática|automatisch antwoord|автоответ|автоматический ответ",
    re.I,
)
_ROBOT_HEADERS = (
    *("list-id", "list-post", "list-unsubscribe", "mailing-list"),
    *("x-autoreply", "x-autorespond", "x-autoresponder", "x-ms-exchange-inbox-rules-loop"),
)
_DELAYED = re.compile(rb"^Action: *(?:delayed|delivered|relayed|expanded)", re.I | re.M)


@dataclass(frozen=True, slots=True)
class Automatic:
    sign: str
    is_bounce: bool


def detect_automatic(mail: Mail) -> Automatic | None:
    """The first sign that a machine sent this mail, or None for a person's."""
    if sign := _bounce_sign(mail):
        return Automatic(sign, is_bounce=not _DELAYED.search(mail.raw, 0, 50_000))
    if sign := _robot_sign(mail):
        return Automatic(sign, is_bounce=False)
    return None


def _bounce_sign(mail: Mail) -> str | None:
    if mail.media_type == "multipart/report" and mail.parameter("report-type").lower() == "delivery-status":
        return "a delivery report"
    if mail.has("x-failed-recipients"):
        return "X-Failed-Recipients"
    # A self-run server's postmaster may well play, but not with a null sender.
    if _DAEMON.search(mail.header("from")) and not _is_reply_from_postmaster(mail):
        return "sent by a mail daemon"
    if _BOUNCE_SUBJECT.match(mail.subject):
        return "the subject of a bounce"
    return None


def _is_reply_from_postmaster(mail: Mail) -> bool:
    is_reply = mail.subject.lower().startswith(("re:", "r:"))
    return is_reply and mail.sender.startswith("postmaster@") and not _has_null_sender(mail)


def _has_null_sender(mail: Mail) -> bool:
    return mail.has("return-path") and mail.header("return-path").strip("<> ").lower() in (
        "",
        "mailer-daemon",
    )


def _robot_sign(mail: Mail) -> str | None:
    if mail.has("auto-submitted") and not re.match(r"no\b", mail.header("auto-submitted"), re.I):
        return "Auto-Submitted"
    if _has_null_sender(mail):
        return "a null sender"
    if mail.media_type == "multipart/report":
        return "a read receipt or other report"
    if mail.header("precedence").lower() in ("bulk", "junk", "list", "auto_reply"):
        return "Precedence"
    if re.search("all|oof|autoreply", mail.header("x-auto-response-suppress"), re.I):
        return "X-Auto-Response-Suppress"
    if _ROBOT.match(mail.sender):
        return "a sender that takes no replies"
    if _AUTO_SUBJECT.match(mail.subject) or mail.header("x-apple-action").lower() == "vacation":
        return "the marks of an automatic reply"
    return next((name.title() for name in _ROBOT_HEADERS if mail.has(name)), None)
