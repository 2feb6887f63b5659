"""Kinds of argument that are made of other kinds."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pbem.base.i18n import Msg, Translator
from pbem.orders.cursor import Cursor, Kind, Mismatch
from pbem.orders.kinds import Keyword
from pbem.orders.words import Word

T = TypeVar("T")


class _Compound(Kind[T]):
    def __init__(self, *parts: Kind[Any], label: Msg | None = None) -> None:
        self.parts = parts
        self.label = label or parts[0].label
        self._named = label is not None

    def syntax(self, tr: Translator) -> str:
        return tr(self.label) if self._named else self._compose([part.syntax(tr) for part in self.parts])

    def _compose(self, parts: list[str]) -> str:
        return " ".join(parts)

    def keywords(self) -> Iterable[Word]:
        return (word for part in self.parts for word in part.keywords())


class Maybe(_Compound[Any]):
    """An argument that may be left out."""

    def __init__(self, kind: Kind[Any], default: object = None) -> None:
        super().__init__(kind)
        self._default = default

    def read(self, cursor: Cursor) -> Any:
        start = cursor.position
        try:
            return self.parts[0].read(cursor)
        except Mismatch:
            cursor.position = start
            return self._default

    def _compose(self, parts: list[str]) -> str:
        return f"[{parts[0]}]"


class After(_Compound[Any]):
    """A keyword and then an argument, such as `TO 3`; read as the argument."""

    def __init__(self, word: Word, kind: Kind[Any]) -> None:
        super().__init__(Keyword(word), kind)

    def read(self, cursor: Cursor) -> Any:
        self.parts[0].read(cursor)
        return self.parts[1].read(cursor)


class Row(_Compound[T]):
    """Several arguments in a row, which `build` makes into one value."""

    def __init__(self, build: Callable[..., T], *parts: Kind[Any], label: Msg | None = None) -> None:
        super().__init__(*parts, label=label)
        self._build = build

    def read(self, cursor: Cursor) -> T:
        return self._build(*[part.read(cursor) for part in self.parts])


class OneOf(_Compound[Any]):
    """The first alternative that fits. With a label, the syntax and the errors use it alone."""

    def read(self, cursor: Cursor) -> Any:
        start = cursor.position
        earlier = len(cursor.wanted) if cursor.farthest == start else 0
        for part in self.parts:
            try:
                return part.read(cursor)
            except Mismatch:
                cursor.position = start
        if self._named and cursor.farthest == start:
            cursor.wanted[earlier:] = [self]
        raise Mismatch

    def _compose(self, parts: list[str]) -> str:
        return (" | " if any(" " in part for part in parts) else "|").join(parts)

    def candidates(self, scope: Any) -> Iterable[str]:
        return (candidate for part in self.parts for candidate in _openers(part, scope))


class Many(_Compound[tuple[Any, ...]]):
    """One or more of an argument, side by side or joined by a mark."""

    def __init__(self, kind: Kind[Any], joined_by: str | None = None, label: Msg | None = None) -> None:
        super().__init__(kind, label=label)
        self.joiner = joined_by

    def read(self, cursor: Cursor) -> tuple[Any, ...]:
        values = [self.parts[0].read(cursor)]
        if self.joiner is not None:
            while cursor.skip(self.joiner):
                values.append(self.parts[0].read(cursor))
            return tuple(values)
        while True:
            start = cursor.position
            try:
                values.append(self.parts[0].read(cursor))
            except Mismatch:
                cursor.position = start
                return tuple(values)

    def _compose(self, parts: list[str]) -> str:
        return f"{parts[0]} {self.joiner} ..." if self.joiner else f"{parts[0]} ..."


def _openers(kind: Kind[Any], scope: Any) -> Iterable[str]:
    while isinstance(kind, _Compound) and not isinstance(kind, OneOf):
        kind = kind.parts[0]
    return kind.candidates(scope)
