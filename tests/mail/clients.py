"""Imitations of how mail clients shape a reply. Each takes what is typed and the mail that it answers."""

import textwrap
from email.message import EmailMessage
from html import escape
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

SAMPLES = Path(__file__).parent / "samples"
REPLIES = sorted((SAMPLES / "replies").glob("*.eml"))
AUTOMATIC = sorted((SAMPLES / "automatic").glob("*.eml"))

HOST = "Game Host <host@example.org>"
ATTRIBUTION = f"On Tue, 3 Mar 2026 at 09:00, {HOST} wrote:"
HEADER_BLOCK = f"From: {HOST}\nSent: Tuesday, March 3, 2026 9:00 AM\nTo: Ada\nSubject: Turn 3\n"


def filled(
    sample, sender="ada@example.com", to="host@example.org", subject="Turn 3", parent="<r@example.org>"
):
    raw = sample.read_bytes()
    for name, value in {"FROM": sender, "TO": to, "SUBJECT": subject, "IN_REPLY_TO": parent}.items():
        raw = raw.replace(b"{{%s}}" % name.encode(), value.encode())
    return raw


def body(text=None, html=None, **parameters):
    message = EmailMessage()
    if text is not None:
        message.set_content(text, params=parameters, cte="base64")
    if html is not None:
        (message.set_content if text is None else message.add_alternative)(html, subtype="html", cte="base64")
    return message


def marked(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def wrapped(text, width):
    pieces = (textwrap.wrap(line, width, break_long_words=False) or [""] for line in text.splitlines())
    return "\n".join(piece for line in pieces for piece in line)


def divs(text):
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.splitlines())


def inner(html):
    return LexborHTMLParser(html).body.inner_html


def stripped(html):
    """The crudest conversion: every text node on a line of its own."""
    return LexborHTMLParser(html).body.text(separator="\n")


def unmarked(text):
    return text.replace("[pbem]", "").replace("[/pbem]", "")


def flowed(text):
    lines = (" \n> ".join(textwrap.wrap(line, 30, break_long_words=False)) for line in text.splitlines())
    return "".join(f"> {line}\n" for line in lines)


def interleaved(typed, text):
    lines = marked(text).splitlines()
    for number, line in enumerate(typed.splitlines(), start=1):
        lines.insert(number * 4, line)
    return "\n".join([ATTRIBUTION, *lines])


CLIENTS = {
    "top": lambda typed, text, html: body(f"{typed}\n\n{ATTRIBUTION}\n{marked(text)}"),
    "bottom": lambda typed, text, html: body(f"{ATTRIBUTION}\n{marked(text)}\n{typed}"),
    "under-the-attribution": lambda typed, text, html: body(f"{ATTRIBUTION}\n{typed}\n{marked(text)}"),
    "interleaved": lambda typed, text, html: body(interleaved(typed, text)),
    "flowed": lambda typed, text, html: body(f"{typed}\n\n{ATTRIBUTION}\n{flowed(text)}", format="flowed"),
    "wrapped-after-quoting": lambda typed, text, html: body(f"{typed}\n\n{wrapped(marked(text), 60)}"),
    "outlook": lambda typed, text, html: body(f"{typed}\n\n{HEADER_BLOCK}\n{wrapped(text, 40)}"),
    "outlook-below": lambda typed, text, html: body(f"\n{HEADER_BLOCK}\n{text}\n{typed}"),
    "clipped": lambda typed, text, html: body(f"{typed}\n{text[: len(text) * 3 // 4]}"),
    "no-attribution": lambda typed, text, html: body(f"{typed}\n{wrapped(text, 25)}"),
    "markers-deleted": lambda typed, text, html: body(f"{typed}\n\n{unmarked(text)}"),
    "text-from-html": lambda typed, text, html: body(f"{stripped(html)}\n{typed}"),
    "forwarded": lambda typed, text, html: body(
        f"{typed}\n\n---------- Forwarded message ---------\n{HEADER_BLOCK}\n{text}"
    ),
    "html-gmail": lambda typed, text, html: body(
        html=f'{divs(typed)}<div class="gmail_quote">{divs(ATTRIBUTION)}'
        f"<blockquote>{inner(html)}</blockquote></div>"
    ),
    "html-below": lambda typed, text, html: body(
        html=f"{divs(ATTRIBUTION)}<blockquote>{inner(html)}</blockquote>{divs(typed)}"
    ),
    "html-outlook-below": lambda typed, text, html: body(
        html=f'<hr><div id="divRplyFwdMsg">{divs(HEADER_BLOCK)}</div><div>{inner(html)}</div>{divs(typed)}'
    ),
    "html-bare": lambda typed, text, html: body(html=f"{divs(typed)}{html}"),
    "yahoo": lambda typed, text, html: body(
        f"{typed}\n    {ATTRIBUTION}  {' '.join(stripped(html).split())}",
        f'{divs(typed)}<div class="yahoo_quoted">{divs(ATTRIBUTION)}{inner(html)}</div>',
    ),
    "samsung": lambda typed, text, html: body(
        f"{''.join(typed.splitlines())}\n-------- Original message --------From: {HOST} {text}",
        f"{divs(typed)}<div>-------- Original message --------</div>{divs(HEADER_BLOCK)}{inner(html)}",
    ),
}
