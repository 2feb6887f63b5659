"""The tables of a game's world. The host moves their rows in bulk, and needs only their layout for it."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import get_annotations
from types import NoneType, new_class
from typing import Any, ClassVar, NamedTuple, get_args

from sqlalchemy import Table
from sqlmodel import SQLModel

ADDED = "added"
"""The key under which `pbem.kit.rows.added` leaves the default in a column's `info`."""

_COPIED = ("__module__", "__doc__", "__tablename__")
_DECLARED: dict[str, "Layout"] = {}


class Layout(NamedTuple):
    name: str
    columns: list[str]
    primary_key: list[str]
    nullable: frozenset[str]
    added: Mapping[str, Any]
    """The defaults of the columns that came after the table's release."""


class _Model:
    def __get__(self, _: None, table: type["BulkTable"]) -> type[SQLModel]:
        columns = get_annotations(table)
        body = {name: value for name, value in vars(table).items() if name in columns or name in _COPIED}
        model: type[SQLModel] = new_class(
            table.__name__,
            (SQLModel,),
            {"table": True},
            lambda namespace: namespace.update(body, __annotations__=columns),
        )
        table.model = model  # type: ignore[assignment]  # in place of this, so that it is made once
        return model


class BulkTable:
    """Declared as a SQLModel table is. That takes 4 ms a table to make, so it waits until it is asked for."""

    __tablename__: ClassVar[str]
    layout: ClassVar[Layout]
    model = _Model()

    def __init_subclass__(cls) -> None:
        hints = get_annotations(cls, eval_str=True)
        fields = {name: vars(cls)[name] for name in hints if name in vars(cls)}
        options = {name: getattr(field, "sa_column_kwargs", None) for name, field in fields.items()}
        infos = {name: each.get("info", {}) for name, each in options.items() if isinstance(each, dict)}
        cls.layout = _DECLARED[cls.__tablename__] = Layout(
            cls.__tablename__,
            list(hints),
            [name for name, field in fields.items() if getattr(field, "primary_key", None) is True],
            frozenset(name for name, hint in hints.items() if NoneType in get_args(hint)),
            {name: info[ADDED] for name, info in infos.items() if ADDED in info},
        )


class BulkTables(Sequence[type[SQLModel]]):
    """Their models, for `Storage.world_tables`."""

    def __init__(self, *declared: type[BulkTable]) -> None:
        self.declared = declared

    def __len__(self) -> int:
        return len(self.declared)

    def __getitem__(self, index: Any) -> Any:
        return [table.model for table in self.declared][index]


def layout_of(table: type[BulkTable] | type[SQLModel]) -> Layout:
    return table.layout if issubclass(table, BulkTable) else _reflected(vars(table)["__table__"])


def layouts_of(tables: Iterable[type[SQLModel]]) -> list[Layout]:
    return list(map(layout_of, tables.declared if isinstance(tables, BulkTables) else tables))


def layout_named(name: str) -> Layout | None:
    if name in _DECLARED:
        return _DECLARED[name]
    table = SQLModel.metadata.tables.get(name)
    return None if table is None else _reflected(table)


def _reflected(table: Table) -> Layout:
    return Layout(
        table.name,
        table.columns.keys(),
        table.primary_key.columns.keys(),
        frozenset(column.name for column in table.columns if column.nullable),
        {column.name: column.info[ADDED] for column in table.columns if ADDED in column.info},
    )
