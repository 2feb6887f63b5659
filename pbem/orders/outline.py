"""The order language as plain data, from which a page completes what a player types."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, Literal, TypeAlias

import msgspec

from pbem.base.i18n import Translator
from pbem.orders.combinators import After, Many, Maybe, OneOf, Row
from pbem.orders.cursor import Kind
from pbem.orders.kinds import Choice, NewName, Number, Pair, Rest, Text
from pbem.orders.language import AnyOrder, Language
from pbem.orders.words import Word

MOST_NAMES = 300
"""Of one sort, on one page."""

Shape: TypeAlias = Literal[
    "row", "either", "maybe", "many", "words", "number", "pair", "text", "rest", "new", "known", "order"
]
_SHAPES: dict[type[Kind[Any]], Shape] = {
    Row: "row",
    After: "row",
    OneOf: "either",
    Maybe: "maybe",
    Many: "many",
    Choice: "words",
    Number: "number",
    Pair: "pair",
    Text: "text",
    Rest: "rest",
    NewName: "new",
    AnyOrder: "order",
}


class Node(msgspec.Struct, frozen=True, omit_defaults=True):
    """A kind of argument. One of a game's own making is taken for a name that the scope knows."""

    shape: Shape
    label: str = ""
    parts: tuple[int, ...] = ()
    """Places in `Outline.nodes`, since orders share most of their arguments."""
    words: tuple[tuple[str, ...], ...] = ()
    """Each word's spellings, the reader's first."""
    joiner: str | None = None
    sort: str = ""
    """Which of the page's lists of names fits here: the kind's label, in English."""


class Verb(msgspec.Struct, frozen=True):
    key: str
    spellings: tuple[str, ...]
    parts: tuple[int, ...]
    syntax: str
    help: str
    example: str


class Outline(msgspec.Struct, frozen=True):
    verbs: list[Verb]
    nodes: list[Node]


def outline(language: Language, tr: Translator) -> Outline:
    places: dict[Node, int] = {}

    def place(kind: Kind[Any]) -> int:
        return places.setdefault(_node(kind, tuple(map(place, _parts(kind))), tr), len(places))

    verbs = [
        Verb(
            key=each.word.en,
            spellings=_spellings(each.word, tr),
            parts=tuple(map(place, each.arguments)),
            syntax=each.syntax(tr),
            help=tr(each.help),
            example=tr(each.example),
        )
        for each in language.declarations
    ]
    return Outline(verbs, list(places))


def known_names(language: Language, scope: Any) -> dict[str, list[str]]:
    """The names that this player may use, by `Node.sort`."""
    names: dict[str, list[str]] = {}
    for kind in _name_kinds(language):
        names.setdefault(kind.label.text, []).extend(islice(kind.candidates(scope), MOST_NAMES))
    return {sort: list(dict.fromkeys(found)) for sort, found in names.items()}


def _node(kind: Kind[Any], parts: tuple[int, ...], tr: Translator) -> Node:
    shape = _shape(kind)
    if isinstance(kind, Choice):
        return Node(shape, words=tuple(_spellings(word, tr) for word in kind.words))
    if parts:
        return Node(shape, parts=parts, joiner=kind.joiner if isinstance(kind, Many) else None)
    return Node(shape, tr(kind.label), sort=kind.label.text if shape == "known" else "")


def _shape(kind: Kind[Any]) -> Shape:
    return next((shape for base, shape in _SHAPES.items() if isinstance(kind, base)), "known")


def _parts(kind: Kind[Any]) -> tuple[Kind[Any], ...]:
    return kind.parts if isinstance(kind, Row | After | OneOf | Maybe | Many) else ()


def _spellings(word: Word, tr: Translator) -> tuple[str, ...]:
    return tuple(dict.fromkeys((word.spelt(tr.language), *word.spellings)))


@cache
def _name_kinds(language: Language) -> list[Kind[Any]]:
    def within(kind: Kind[Any]) -> Iterator[Kind[Any]]:
        yield kind
        for part in _parts(kind):
            yield from within(part)

    kinds = (kind for each in language.declarations for top in each.arguments for kind in within(top))
    return [kind for kind in dict.fromkeys(kinds) if _shape(kind) == "known"]
