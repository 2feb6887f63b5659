"""Comparing, decoding and naming things that people typed."""

import codecs
import re
import unicodedata
from functools import lru_cache

MAX_NAME_LENGTH = 40
MAX_FREE_TEXT_LENGTH = 4000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNUSUAL = re.compile("[^\n -~]")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which words are compared: no case, accents or extra spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.casefold().split())


def slug(name: str) -> str:
    """A safe file name. Different names may share one, so the caller makes it unique."""
    return re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-")[:MAX_NAME_LENGTH] or "player"


def decode(data: bytes, label: str | None = None) -> str:
    """Bytes as text. Labels often lie, so a byte order mark and valid UTF-8 come first."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if wide := _unmarked_utf16(data):
        return data.decode(wide, errors="replace")
    declared = (label or "").strip().lower()
    if declared in ("iso-8859-1", "latin1", "latin-1"):
        declared = "cp1252"  # clients put smart quotes under this label
    # These two are all ASCII bytes, so they would pass for UTF-8.
    seven_bit = declared.startswith(("iso-2022", "utf-7"))
    for encoding in (declared, "utf-8") if seven_bit else ("utf-8", declared):
        try:
            return data.decode(encoding)
        except (LookupError, ValueError):
            continue
    return data.decode("cp1252", errors="replace")


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:400]
    if head[1::2].count(0) * 3 > len(head):
        return "utf-16-le"
    if head[0::2].count(0) * 3 > len(head):
        return "utf-16-be"
    return None


def tidy(text: str) -> str:
    """Composed letters, plain spaces, one kind of line break and nothing invisible."""
    text = _LINE_BREAK.sub("\n", unicodedata.normalize("NFC", text))
    plain = {ord(character): _plain(character) for character in set(_UNUSUAL.findall(text))}
    return text.translate(plain) if plain else text


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Zs" or character == "\t":
        return " "
    return "" if category in ("Cc", "Cf", "Cs") else character
