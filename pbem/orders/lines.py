"""Cuts text into lines of tokens. A quoted text may run across lines, and hides what it holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from pbem.base.text import MAX_FREE_TEXT_LENGTH, fold, tidy

MAX_LINE_LENGTH = 3 * MAX_FREE_TEXT_LENGTH
_LONGEST_KEPT = 120

_QUOTED = r'["“”„][^"“”]*["“”]?|«[^»]*»?'
_INCHES = r'(?<=[0-9])["”](?!\w)'  # as in: sent from my 13" laptop
_BARE_WORD = r"[^\W\d_]\w*(?:['’-]\w+)*"
_CLOSED = r'["“”„][^"“”]*["“”]|«[^»]*»'
_LINE = re.compile(rf'(?P<body>(?:[^\n"“”„«#]++|#(?=[0-9])|{_INCHES}|{_QUOTED})*+)(?P<comment>#[^\n]*)?\n?')
_TOKEN = re.compile(
    rf"(?!{_INCHES})(?:(?P<quoted>{_CLOSED})|(?P<unclosed>{_QUOTED}))"
    rf"|#?(?P<number>[0-9]+)|(?P<word>{_BARE_WORD})|(?P<mark>\S)"
)
PATTERNS = {"word": _BARE_WORD, "line": _LINE.pattern, "token": _TOKEN.pattern}
"""The report's page cuts text with these too: `outline` translates them into JavaScript's dialect."""

TokenKind = Literal["word", "number", "quoted", "unclosed", "mark"]


class Token(NamedTuple):
    kind: TokenKind
    text: str
    folded: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Line:
    """One would-be order, without its comment. `number` counts the text's lines from 1."""

    number: int
    text: str

    @property
    def last_number(self) -> int:
        return self.number + self.text.count("\n")

    def tokens(self) -> list[Token]:
        return list((_kept_tokens if len(self.text) <= _LONGEST_KEPT else _tokens)(self.text))

    def first_token(self) -> Token | None:
        return (_kept_first_token if len(self.text) <= _LONGEST_KEPT else _first_token)(self.text)


def split_lines(text: str) -> Iterator[Line]:
    """The lines that hold anything. Lazy, so that a caller can stop at its limit."""
    number = 1
    for match in _LINE.finditer(tidy(text)):
        if body := match["body"].strip():
            yield Line(number, body)
        number += match[0].count("\n")


def quote(name: str) -> str:
    """A name as it must be written in an order."""
    if re.fullmatch(_BARE_WORD, name):
        return name
    return f"«{name}»" if re.search('["“”]', name) else f'"{name}"'


def _tokens(text: str) -> tuple[Token, ...]:
    return tuple(map(_token, _TOKEN.finditer(text)))


def _first_token(text: str) -> Token | None:
    match = _TOKEN.search(text)
    return _token(match) if match else None


# A line is cut many times on its way from a mail to the receipt.
_kept_tokens = lru_cache(maxsize=1024)(_tokens)
_kept_first_token = lru_cache(maxsize=1024)(_first_token)


def _token(match: re.Match[str]) -> Token:
    start, end = match.span()
    if text := match["word"]:
        return Token("word", text, fold(text), start, end)
    if text := match["number"]:
        return Token("number", text, text, start, end)
    if text := match["mark"]:
        return Token("mark", text, text, start, end)
    if text := match["unclosed"]:
        return Token("unclosed", text[1:], "", start, end)
    text = match["quoted"]
    # A single break is the mail client's wrapping; a blank line is the writer's.
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n *\n", text[1:-1]))
    text = "\n\n".join(filter(None, paragraphs))
    return Token("quoted", text, fold(text), start, end)
