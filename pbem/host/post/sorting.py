"""Sorts a player's text into host words and lines for the game."""

import re
from dataclasses import dataclass, field

from pbem.base.marks import BAR
from pbem.host.post.letters import Misread
from pbem.host.post.words import Requests, host_words
from pbem.kit.game import AnyGame
from pbem.orders import Language, Line, Problem, split_lines

_BARRED = re.compile(rf"^ *{re.escape(BAR.strip())}.*", re.MULTILINE)
_BULLET = re.compile(r"(?:[-*+•◦▪■●·‣⁃–—]|o(?= )|\d{1,4}[.)]) *(?=[^\W\d_])")
_EMPHASIS = re.compile(r"([*_`]{1,2})(\w[^*`]*?)\1")
_LONGEST_ECHO = 200
_MOST_WORDS = 2_500


@dataclass(slots=True)
class Sorted:
    requests: Requests = field(default_factory=Requests)
    lines: list[Line] = field(default_factory=list)
    """All that is not a host word: orders, near misses and talk."""
    words: list[Line] = field(default_factory=list)
    has_bars: bool = False


def sort_text(game: AnyGame, text: str, into: Sorted | None = None) -> Sorted:
    found = into or Sorted()
    words = host_words(game)
    text, barred = _BARRED.subn("", text)
    found.has_bars |= barred > 0
    message_ends = None
    for line in map(_undecorated, split_lines(text)):
        is_order = starts_with_verb(game.language, line)
        word = None if is_order or len(found.words) > _MOST_WORDS else words.parse(line, None)
        if word is not None:
            found.requests.line = line
            word.run(found.requests)
            found.words.append(line)
            message_ends = line.last_number if word.verb == "GM" else None
        elif message_ends == line.number - 1 and not is_order:  # a message to the GM runs to a blank line
            found.requests.to_gm[-1] += f"\n{line.text}"
            message_ends = line.last_number
        else:
            found.lines.append(line)
    return found


def starts_with_verb(language: Language, line: Line) -> bool:
    first = line.first_token()
    return first is not None and language.find(first.folded) is not None


def misspelt_word(game: AnyGame, line: Line) -> Problem | None:
    """Host words are everyday words, so only one in capitals is taken for an attempt at them."""
    first = line.first_token()
    if first is None or not first.text.isupper() or starts_with_verb(game.language, line):
        return None
    problem = host_words(game).diagnose(line, None)
    return problem if problem and problem.declaration else None


def misread(line: Line, problem: Problem) -> Misread:
    text = line.text if len(line.text) <= _LONGEST_ECHO else line.text[:_LONGEST_ECHO] + "…"
    verb = problem.declaration.word.en if problem.declaration else ""
    return Misread(line.number, text, problem.reason, problem.fix, verb)


def _undecorated(line: Line) -> Line:
    """Without what a client makes of a list or of bold type."""
    if line.text[0].isalpha() and not line.text.startswith("o "):
        return line
    if emphasis := _EMPHASIS.match(line.text):
        return Line(line.number, emphasis[2] + line.text[emphasis.end() :])
    bullet = _BULLET.match(line.text)
    return Line(line.number, line.text[bullet.end() :]) if bullet else line
