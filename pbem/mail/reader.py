"""From a mail to the text that its sender typed or attached."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from pbem.base.text import tidy
from pbem.mail import limits
from pbem.mail.fresh import Original, fresh_lines, passed_over
from pbem.mail.mime import Mail, Part
from pbem.mail.signed import smime_content, without_pgp_armour

_SMIME_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_TEXT_SUFFIXES = (".txt", ".text", ".ord", ".orders")
_SIGNATURE_SUFFIXES = (".asc", ".sig", ".p7s", ".vcf")
# What a file is, by its first bytes, whatever it is called.
_FORMATS = {
    "RTF": re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "PDF": re.compile(rb"%PDF"),
    "Word/ZIP": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "HTML": re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|head|body|meta|div|p)\b", re.I),
}
_META_CHARSET = re.compile(rb"charset=[\"']?([\w-]{1,30})", re.I)
# Apple Mail sends the text after an attachment as a further part, and Exchange gives it such a name.
_REST_OF_BODY = re.compile(r"ATT\d{5}\.(txt|htm)", re.I)
_MOST_COMPARED = 200
_NOT_SUBSTANCE = re.compile(r"<(?:https?|mailto):[^>\s]*>|[\W_]+")


@dataclass(frozen=True, slots=True)
class TextFile:
    name: str
    text: str
    """Without what it quotes."""
    digest: str = ""
    """Of the whole file."""


@dataclass(slots=True)
class Reply:
    typed: str = ""
    files: list[TextFile] = field(default_factory=list)
    unread_files: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """Lines of a quote or a signature that are not the host's. They never run."""
    unseen: list[str] = field(default_factory=list)
    """Lines that are struck out or hidden. They never run."""
    other_form: str = ""
    """What the mail's other form says, where its plain text and its HTML disagree."""
    signature: list[str] = field(default_factory=list)
    """What the client marked as a signature. People type there too, so it is still in `typed`."""


def read_reply(mail: Mail, original: str = "") -> Reply:
    """Extracts what was typed and attached, or raises `Unreadable`. `original` is the answered mail."""
    if len(mail.raw) > limits.MAX_BYTES:
        raise limits.too_large()
    return _Reading(_original(original)).read(mail)


# Several replies often answer one mail.
_original = lru_cache(maxsize=8)(Original)


def text_digest(text: str) -> str:
    """Equal for two copies of a text file, whatever became of its encoding and line ends."""
    return hashlib.sha256(" ".join(tidy(text).split()).encode()).hexdigest()[:16]


class _Reading:
    """One walk over a mail's parts, which counts them against the limits."""

    def __init__(self, original: Original) -> None:
        self._reply = Reply()
        self._original = original
        self._parts = 0
        self._characters = 0
        self._lines = 0
        self._tags = 0
        self._has_body = False
        self._fresh_of: dict[tuple[str, ...], list[str]] = {}

    def read(self, mail: Mail) -> Reply:
        lines = self._lines_of(mail, depth=0)
        fresh = self._fresh(lines)
        self._reply.typed = "\n".join(fresh).strip("\n")
        self._reply.passed_over += passed_over(lines, fresh, self._original)
        return self._reply

    def _lines_of(self, part: Part, depth: int, *, is_body: bool = False) -> list[str]:
        if depth > limits.MAX_NESTING:
            raise limits.too_deep()
        kind = part.media_type
        if kind == "multipart/encrypted":
            raise limits.encrypted()
        if kind in _SMIME_TYPES:
            return self._lines_of(Part(smime_content(part.content())), depth + 1)
        if kind == "multipart/alternative":
            return self._best_of(self._children(part), depth + 1)
        if kind.startswith("multipart/"):
            return self._all_of(part, depth + 1)
        # Some webmail gives the body a file name.
        is_body |= kind == "text/html" and not self._has_body and not _is_attached(part)
        is_body |= not part.is_attachment or bool(_REST_OF_BODY.fullmatch(part.filename))
        if is_body and kind in ("text/html", "text/plain"):
            is_html = kind == "text/html"
            lines = (
                without_pgp_armour(self._split(self._from_html(part))) if is_html else self._plain_lines(part)
            )
            self._has_body |= any(lines)
            return lines
        self._take_file(part)
        return []

    def _all_of(self, whole: Part, depth: int) -> list[str]:
        children = self._children(whole)
        if (
            whole.media_type == "multipart/related"
        ):  # its pictures are logos, or the maps of the quoted report
            children = [child for child in children if not child.media_type.startswith("image/")]
        texts = [
            child for child in children if child.media_type.startswith("text/") and not child.is_attachment
        ]
        if [text.media_type for text in texts] != ["text/plain", "text/html"]:
            return [line for child in children for line in self._lines_of(child, depth)]
        # Two forms of one text, in the wrong kind of multipart, must not run twice.
        plain, rich = (self._lines_of(text, depth) for text in texts)
        rest = [line for child in children if child not in texts for line in self._lines_of(child, depth)]
        is_twin = _substance(self._fresh(rich)) == _substance(self._fresh(plain))
        return (rich if is_twin else plain + rich) + rest

    def _children(self, part: Part) -> list[Part]:
        children = []
        for child in part.children():
            self._parts += 1
            if self._parts > limits.MAX_PARTS:
                raise limits.too_many_parts()
            children.append(child)
        return children

    def _best_of(self, forms: list[Part], depth: int) -> list[str]:
        """The HTML, which is what the sender saw, unless it says nothing or marks its quote less well.

        Clients wrap the plain form, run its lines together, keep struck-out text in it or leave it a stub.
        """
        plain = next((form for form in forms if form.media_type == "text/plain"), None)
        rich = next((form for form in forms if form.media_type.startswith(("text/html", "multipart/"))), None)
        if rich is None:
            return self._lines_of(plain or forms[0], depth, is_body=True) if forms else []
        plain_lines = self._lines_of(plain, depth, is_body=True) if plain else []
        plain_fresh = self._fresh(plain_lines)
        try:
            rich_lines = self._lines_of(rich, depth, is_body=True)
            rich_fresh = self._fresh(rich_lines)
        except limits.Overgrown:
            if _is_stand_in(" ".join(plain_lines).strip()):
                raise
            return plain_lines
        said = _substance(plain_fresh)
        unseen = filter(None, (_substance([line]) for line in self._reply.unseen[:_MOST_COMPARED]))
        if said in ("", _substance(rich_fresh)) or any(line in said for line in unseen):
            return rich_lines
        quoted = _each_substance(plain_lines) - _each_substance(plain_fresh)
        if not _substance(rich_fresh) or quoted & _each_substance(rich_fresh):
            return plain_lines
        if not _each_substance(plain_fresh) & (_each_substance(rich_lines) - _each_substance(rich_fresh)):
            self._reply.other_form = "\n".join(plain_fresh).strip("\n")
        return rich_lines

    def _fresh(self, lines: list[str]) -> list[str]:
        """The form that is chosen has been through this already."""
        key = tuple(lines)
        if key not in self._fresh_of:
            self._fresh_of[key] = fresh_lines(lines, self._original)
        return self._fresh_of[key]

    def _from_html(self, part: Part) -> str:
        from pbem.mail.html_text import read_html

        declared = _META_CHARSET.search(part.body[:2000])
        html = part.text(declared[1].decode() if declared else "")
        self._tags += html.count("<")
        if self._tags > limits.MAX_HTML_TAGS:
            raise limits.too_many_tags()
        read = read_html(html)
        self._reply.unseen += map(tidy, map(_without_piled_accents, read.unseen))
        self._reply.signature += map(tidy, map(_without_piled_accents, read.signature))
        return read.text

    def _plain_lines(self, part: Part) -> list[str]:
        lines = self._split(part.text())
        if part.parameter("format").lower() == "flowed":
            lines = _unflow(lines, delete_space=part.parameter("delsp").lower() == "yes")
        bare = without_pgp_armour(lines)
        return lines if bare is lines else self._split("\n".join(bare))

    def _take_file(self, part: Part) -> None:
        kind, name = part.media_type, part.filename
        is_decoration = kind.startswith("image/") and part.has("content-id") and not _is_attached(part)
        if (
            is_decoration
            or name.lower().endswith(_SIGNATURE_SUFFIXES)
            or kind.endswith(("signature", "vcard"))
        ):
            return
        if kind != "text/plain" and not name.lower().endswith(_TEXT_SUFFIXES):
            self._reply.unread_files.append(name or kind)
            return
        opening = part.content()[:200]
        if format_ := next((each for each, start in _FORMATS.items() if start.match(opening)), None):
            self._reply.unread_files.append(f"{name[:60]} ({format_})")
            return
        lines = self._split(part.text())
        digest = text_digest("\n".join(lines))
        if all(digest != file.digest for file in self._reply.files):
            fresh = fresh_lines(lines, self._original, is_signed=False)
            self._reply.files.append(TextFile(name or kind, "\n".join(fresh), digest))
            self._reply.passed_over += passed_over(lines, fresh, self._original)

    def _split(self, text: str) -> list[str]:
        self._characters += len(text)
        if self._characters > limits.MAX_TEXT_LENGTH:
            raise limits.too_much_text()
        lines = tidy(_without_piled_accents(text)).split("\n")
        self._lines += len(lines)
        if self._lines > limits.MAX_LINES:
            raise limits.too_many_lines()
        return lines


def _is_attached(part: Part) -> bool:
    return part.header("content-disposition").lower().startswith("attachment")


def _substance(lines: list[str]) -> str:
    """The same for two forms of a text, however each is wrapped and decorated."""
    return _NOT_SUBSTANCE.sub("", "".join(lines))


def _each_substance(lines: list[str]) -> set[str]:
    return {_NOT_SUBSTANCE.sub("", line) for line in lines} - {""}


def _is_stand_in(plain: str) -> bool:
    """Whether the text is empty, or only a line such as "This mail needs a client that shows HTML"."""
    return not plain or (len(plain) < 200 and "HTML" in plain)


def _without_piled_accents(text: str) -> str:
    """Keeps at most eight accents on a letter, since normalising takes quadratic time in their number."""
    accents = "".join(
        mark for mark in set(text) if unicodedata.combining(unicodedata.normalize("NFD", mark)[0])
    )
    return re.sub(f"([{accents}]{{8}})[{accents}]+", r"\1", text) if accents else text


def _unflow(lines: list[str], *, delete_space: bool) -> list[str]:
    """Undo format=flowed (RFC 3676). Lines of different quote depths are never joined."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in lines:
        text = line.lstrip(">")
        depth = len(line) - len(text)
        text = text.removeprefix(" ")
        flows = text.endswith(" ") and text != "-- "
        if depth != open_depth or text == "-- ":
            paragraphs.append([">" * depth + " " if depth else ""])
        paragraphs[-1].append(text[:-1] if flows and delete_space else text)
        open_depth = depth if flows else None
    return ["".join(pieces) for pieces in paragraphs]
