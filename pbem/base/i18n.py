"""Sentences that wait to be translated, and the gettext catalogues that translate them.

Catalogues are the `.po` files of a `locale/<language>/` folder: the host's, and the game's own.
They are compiled when first needed, so there is no build step to forget.
"""

from __future__ import annotations

import gettext
import hashlib
import io
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

import msgspec

LANGUAGES = ("en", "it")
HOST_LOCALE = Path(__file__).parent.parent / "locale"


class Msg(msgspec.Struct, frozen=True, omit_defaults=True):
    """An English sentence with `{named}` gaps and what fills them. It can be stored as JSON."""

    text: str
    args: dict[str, str | int | float | Msg | list[str | Msg]] = {}
    plural: str | None = None
    spellings: dict[str, str] | None = None


Argument: TypeAlias = str | int | float | Msg | list[str | Msg]


def msg(text: str, /, **args: Argument) -> Msg:
    """A sentence to translate later. A list among the arguments reads "a, b and c"."""
    return Msg(text, args)


def nmsg(singular: str, plural: str, n: int, /, **args: Argument) -> Msg:
    """A sentence whose form depends on the count, which fills `{n}`."""
    return Msg(singular, {"n": n, **args}, plural)


def term(english: str, italian: str) -> Msg:
    """A word that brings its own translation, as keywords and the names in data files do."""
    return Msg(english, spellings={"it": italian})


class Translator:
    """Words sentences in one language. The result is plain text, never markup."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue
        self._pattern = lru_cache(maxsize=4096)(catalogue.gettext)

    def __call__(self, message: Msg) -> str:
        if message.spellings is not None:
            return message.spellings.get(self.language, message.text)
        if message.plural is None:
            return self._fill(self._pattern(message.text), message.args)
        count = message.args["n"]
        assert isinstance(count, int)
        return self._fill(self._catalogue.ngettext(message.text, message.plural, count), message.args)

    def gettext(self, text: str, /, **args: Argument) -> str:
        return self._fill(self._pattern(text), args)

    def ngettext(self, singular: str, plural: str, n: int, /, **args: Argument) -> str:
        return self(Msg(singular, {"n": n, **args}, plural))

    def _fill(self, pattern: str, args: Mapping[str, Argument]) -> str:
        if not args:
            return pattern
        for value in args.values():
            if type(value) is not str and type(value) is not int:
                return pattern.format_map({name: self.word(value) for name, value in args.items()})
        return pattern.format_map(args)

    def word(self, value: Argument) -> str:
        """Any argument as text."""
        if type(value) is str:
            return value
        if isinstance(value, Msg):
            return self(value)
        if isinstance(value, list):
            words = [self.word(item) for item in value]
            return words[0] if len(words) == 1 else _listed(self.language, words)
        if isinstance(value, float):
            from babel.numbers import format_decimal

            return format_decimal(value, locale=self.language)
        return str(value)


def _listed(language: str, items: list[str]) -> str:
    text = _list_pattern(language, len(items)).format(*items)
    # Italian writes "Ada ed Ezio", which CLDR's patterns do not know.
    if language == "it" and items and items[-1].startswith(("e", "E")):
        return f"{text.removesuffix(f' e {items[-1]}')} ed {items[-1]}"
    return text


@lru_cache(maxsize=256)
def _list_pattern(language: str, count: int) -> str:
    from babel.lists import format_list

    # British English puts no comma before the "and".
    return format_list(["{}"] * count, locale="en_GB" if language == "en" else language)


@cache
def translator(language: str, game_locale: Path | None = None) -> Translator:
    """The translator for a language. A game's wording wins over the host's."""
    if language == "en":
        return Translator(language, gettext.NullTranslations())
    folders = [folder / language for folder in (game_locale, HOST_LOCALE) if folder]
    paths = [path for folder in folders for path in sorted(folder.glob("*.po"))]
    return Translator(language, _translations(language, paths, folders[0].parent / "__pycache__"))


def _translations(language: str, paths: list[Path], cache_folder: Path) -> gettext.GNUTranslations:
    """Compiled once, and kept. A damaged copy, a read-only install or a full disk costs only time."""
    sources = b"\0".join(path.read_bytes() for path in (Path(__file__), *paths))
    kept = cache_folder / f"{language}.catalogue"
    with suppress(OSError):
        seal, _, compiled = kept.read_bytes().partition(b"\n")
        if seal == _seal(sources, compiled):
            return gettext.GNUTranslations(io.BytesIO(compiled))
    compiled = _compile(language, paths)
    with suppress(OSError):
        cache_folder.mkdir(exist_ok=True)
        kept.write_bytes(_seal(sources, compiled) + b"\n" + compiled)
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _seal(sources: bytes, compiled: bytes) -> bytes:
    return hashlib.sha256(sources + compiled).hexdigest().encode()


def _compile(language: str, paths: list[Path]) -> bytes:
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(locale=language, fuzzy=False)
    # Babel gives Italian a third form, for millions, which the catalogues do not have.
    merged.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    for path in paths:
        with path.open("rb") as file:
            for message in pofile.read_po(file):
                if message.id and message.id not in merged:
                    merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    return compiled.getvalue()
