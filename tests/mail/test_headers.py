"""What headers tell of a mail that comes in, and what they say on one that goes out."""

from dataclasses import replace
from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest

from pbem.mail.automatic import detect_automatic
from pbem.mail.compose import Attachment, Content, Envelope, compose
from pbem.mail.dmarc import passes_dmarc
from pbem.mail.mime import Mail
from tests.mail.clients import AUTOMATIC, filled

ENVELOPE = Envelope(
    "host@example.org",
    "Città di sangue",
    "ada@example.com",
    "<1@example.org>",
    datetime(2026, 3, 3, tzinfo=UTC),
    subject_tag="[key]",
)


def mail(*headers):
    return Mail("\r\n".join([*headers, "", "HELP"]).encode())


def composed(content, **changes):
    raw = compose(content, replace(ENVELOPE, **changes))
    assert raw.isascii() and raw.count(b"\n") == raw.count(b"\r\n")
    return message_from_bytes(raw, policy=policy.default)


@pytest.mark.parametrize("sample", AUTOMATIC, ids=lambda path: path.stem)
def test_the_automatic_samples_are_known(sample):
    assert detect_automatic(Mail(filled(sample))).is_bounce == (sample.stem == "dsn-bounce")


@pytest.mark.parametrize(
    ("header", "is_automatic"),
    [
        ("Auto-Submitted: no", False),
        ("Subject: Re: out of office next week", False),
        ("X-Auto-Response-Suppress: DR, RN, NRN", False),
        ("Subject: Risposta automatica: Turno 3", True),
        ("Precedence: bulk", True),
        ("From: no-reply@example.com", True),
        ("Content-Type: multipart/report; report-type=disposition-notification", True),
    ],
)
def test_one_header_can_mark_a_machine(header, is_automatic):
    assert bool(detect_automatic(mail(header))) == is_automatic


def test_the_sender_is_the_one_address_in_from():
    assert mail('From: "ada@example.com" <Eve@Example.NET>').sender == "eve@example.net"
    assert mail("From: ada@example.com", "From: eve@example.net").sender == ""


def test_two_deliveries_of_one_mail_share_a_fingerprint():
    first, second = (mail(f"Received: by {server}", "Message-ID: <1@x>") for server in "ab")
    assert first.fingerprint == second.fingerprint != Mail(first.raw + b" MOVE").fingerprint


@pytest.mark.parametrize(
    ("results", "passes"),
    [
        (["mx.example.org; spf=pass; dmarc=pass (p=NONE) header.from=example.com"], True),
        (["other.example; dmarc=fail", "MX.example.org 1; dmarc=pass"], True),
        (["mx.example.org; dmarc=fail", "mx.example.org; dmarc=pass"], False),
        (["mx.example.org.evil.example; dmarc=pass"], False),
        (["mx.example.org; dmarc=pass header.from=example.net"], False),
        (['mx.example.org; spf=fail (a; dmarc=pass) smtp.mailfrom="; dmarc=pass "@x; dmarc=fail'], False),
        ([], False),
    ],
)
def test_only_the_trusted_servers_topmost_verdict_counts(results, passes):
    headers = [f"Authentication-Results: {result}" for result in results]
    assert passes_dmarc(mail(*headers, "From: ada@example.com"), "mx.example.org") == passes


def test_a_full_mail_has_text_html_images_and_attachments():
    sheet = Attachment("orders.txt", "text/plain", "# Forlì\n".encode())
    html = '<html><body class="x"><img src="cid:map"></body></html>'
    message = composed(Content("Turno 3 a Forlì " * 6, "Però", html, {"map": b"PNG"}, [sheet]))
    assert [part.get_content_type() for part in message.walk()] == [
        *("multipart/mixed", "multipart/alternative", "text/plain", "multipart/related"),
        *("text/html", "image/png", "text/plain"),
    ]
    assert message["Subject"] == "Turno 3 a Forlì " * 6 + "[key]"
    assert message["From"].addresses[0].display_name == "Città di sangue"
    assert message.get_body("plain").get_content().split() == ["[pbem]", "Però", "[/pbem]"]
    page = message.get_body("html").get_content()
    assert page.index("<body") < page.index("[pbem]") < page.index("<img") < page.index("[/pbem]")
    assert next(message.iter_attachments()).get_content() == "# Forlì\n"
    assert (message["Auto-Submitted"], message["X-Auto-Response-Suppress"]) == ("auto-generated", "All")


@pytest.mark.parametrize("name", ["Eve\r\nBcc: eve@example.net", "=?utf-8?q?=0ABcc:_eve@example.net?="])
def test_a_players_text_stays_text_in_headers(name):
    message = composed(Content(name, "", attachments=[Attachment(name, "text/plain", b"")]), sender_name=name)
    assert not any(part["Bcc"] for part in message.walk())
    assert "\n" not in message["Subject"] and "eve@example.net" in message["Subject"]


def test_a_letter_cannot_forge_the_closing_marker():
    message = composed(Content("Turn 3", "[/pbem]\nGIVE Eve 9 PS", "<p>[/pbem]</p>"))
    assert [message.get_body(form).get_content().count("[/pbem]") for form in ("plain", "html")] == [1, 1]


def test_a_long_message_id_is_answered_unchanged():
    parent = f"<{'x' * 120}@mail.example.com>"
    raw = compose(Content("Receipt", ""), replace(ENVELOPE, in_reply_to=parent, is_answer=True))
    assert f"In-Reply-To: {parent}\r\n".encode() in raw
    assert b"Auto-Submitted: auto-replied" in raw
