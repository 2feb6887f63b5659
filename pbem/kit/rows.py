"""Converts a game's dataclasses to and from the rows of its tables, by column name."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import repeat
from operator import attrgetter, itemgetter
from types import NoneType, UnionType
from typing import (
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec
from sqlmodel import Field, SQLModel

from pbem.kit.tables import ADDED, BulkTable, layout_of

T = TypeVar("T")
Row: TypeAlias = Sequence[Any]
_OverColumn: TypeAlias = Callable[[Iterable[Any]], Iterable[Any]]
_NO_DEFAULT = (dataclasses.MISSING, msgspec.NODEFAULT)


def added(default: int | float | str | bytes | None) -> Any:
    """Declares a column at the end of a released table. It stays out of snapshots and hashes while every
    row holds `default`, so stored games keep theirs."""
    return Field(default=default, sa_column_kwargs={"info": {ADDED: default}})


class Codec(NamedTuple):
    """How a field's value becomes its column's, and back. None leaves it as it is."""

    encode: Callable[[Any], Any] | None = None
    decode: Callable[[Any], Any] | None = None
    column: str | None = None
    """The column's name, if it is not the field's."""


class _Converter(NamedTuple):
    column: str
    encode: _OverColumn
    decode: _OverColumn


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class RowMap(Generic[T]):
    """Stores each field of a dataclass or Struct in the column of the same name.

    Numbers, text and bytes go as they are, a bool as 0 or 1, and anything else as JSON (NULL if it is empty
    and the column allows). A keyword gives a field a `Codec`, or two columns for a pair. `elsewhere` names,
    with spaces between, the fields that this table does not hold; any other field without a column is an
    error. A column called `position` numbers the rows.

    It converts a column at a time, which keeps the loops out of Python.
    """

    def __init__(
        self,
        table: type[BulkTable] | type[SQLModel],
        record: type[T],
        /,
        elsewhere: str = "",
        **special: Codec | tuple[str, str],
    ) -> None:
        self._table = layout_of(table)
        self._record, self._names = record, self._table.columns
        self._fields = _fields_of(record)
        self._converters: dict[str, _Converter] = {}
        self._pairs: dict[str, tuple[str, str]] = {}
        hints = get_type_hints(record)
        for name in self._fields.keys() - elsewhere.split():
            how = special.get(name)
            if isinstance(how, Codec):
                self._converters[name] = _Converter(how.column or name, _each(how.encode), _each(how.decode))
            elif how:
                self._pairs[name] = how
            elif name in self._names:
                self._converters[name] = self._converter_for(name, hints[name])
            else:
                raise TypeError(
                    f"{record.__name__}.{name} needs a column in {self._table.name}, or `elsewhere`."
                )

    def columns(self, records: Collection[T]) -> dict[str, Iterable[Any]]:
        """The records' values by column, for a table that holds two records in a row."""
        columns: dict[str, Iterable[Any]] = {}
        for name, (column, encode, _) in self._converters.items():
            columns[column] = encode(map(attrgetter(name), records))
        for name, (first, second) in self._pairs.items():
            pairs = [pair or (None, None) for pair in map(attrgetter(name), records)]
            columns[first], columns[second] = map(itemgetter(0), pairs), map(itemgetter(1), pairs)
        return columns

    def rows(self, records: Collection[T], /, **given: Iterable[Any]) -> list[tuple[Any, ...]]:
        """`given` has the values of the columns that no field fills."""
        columns = {"position": range(len(records)), **self.columns(records), **given}
        return list(zip(*(columns[name] for name in self._names), strict=True))

    def records(self, rows: Sequence[Row], /, **given: Iterable[Any]) -> list[T]:
        """`given` has the values of fields that are held elsewhere; the others take their defaults."""
        values = (given[name] if name in given else self._values(rows, name) for name in self._fields)
        return list(map(self._record, *values))

    def records_by(self, column: str, rows: Sequence[Row]) -> dict[Any, T]:
        return dict(zip(self.column(column, rows), self.records(rows), strict=True))

    def column(self, name: str, rows: Sequence[Row]) -> Iterable[Any]:
        return map(itemgetter(self._names.index(name)), rows)

    def _values(self, rows: Sequence[Row], name: str) -> Iterable[Any]:
        if converter := self._converters.get(name):
            return converter.decode(self.column(converter.column, rows))
        if name in self._pairs:
            pairs = map(itemgetter(*map(self._names.index, self._pairs[name])), rows)
            nullable = self._pairs[name][0] in self._table.nullable
            return [None if pair[0] is None else pair for pair in pairs] if nullable else pairs
        field = self._fields[name]
        if field.default_factory not in _NO_DEFAULT:
            return [field.default_factory() for _ in rows]
        if field.default in _NO_DEFAULT:
            raise TypeError(f"{self._record.__name__}.{name} has no column and no default.")
        return repeat(field.default)

    def _converter_for(self, name: str, hint: Any) -> _Converter:
        if hint is bool:
            return _Converter(name, lambda flags: [1 if flag else 0 for flag in flags], _each(bool))
        if _is_plain(hint):
            return _Converter(name, iter, iter)
        encode, decode = msgspec.json.Encoder().encode, msgspec.json.Decoder(hint).decode
        if name not in self._table.nullable:
            return _Converter(name, _each(to_json), _each(decode))
        empty = NoneType if NoneType in get_args(hint) else get_origin(hint) or hint
        return _Converter(
            name,
            lambda values: [encode(value).decode() if value else None for value in values],
            lambda texts: [decode(text) if text else empty() for text in texts],
        )


def _fields_of(record: Any) -> dict[str, Any]:
    """Those that its constructor takes, in order."""
    if issubclass(record, msgspec.Struct):
        return {field.name: field for field in msgspec.structs.fields(record)}
    return {field.name: field for field in dataclasses.fields(record) if field.init}


def _each(convert: Callable[[Any], Any] | None) -> _OverColumn:
    if convert is to_json:
        return lambda values: map(bytes.decode, map(msgspec.json.encode, values))
    return partial(map, convert) if convert else iter


def _is_plain(hint: Any) -> bool:
    if get_origin(hint) in (Union, UnionType):
        return all(map(_is_plain, get_args(hint)))
    return hint in (int, float, str, bytes, NoneType) or get_origin(hint) is Literal
