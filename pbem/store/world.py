"""A game's world as rows: to and from its tables in bulk, and to and from the bytes that are hashed."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, Table
from sqlmodel import SQLModel

from pbem.kit.rows import Row
from pbem.kit.storage import Rows, Storage
from pbem.kit.tables import Layout, layout_named, layouts_of
from pbem.store.parts import Parts

_ROWS = msgspec.msgpack.Decoder(list[tuple[Any, ...]])


def tables_of(models: Sequence[type[SQLModel]]) -> list[Table]:
    return [model.__table__ for model in models]  # type: ignore[attr-defined]


def load(connection: Connection, storage: Storage) -> Rows:
    # Values are plain SQLite ones, so the driver's rows need none of SQLAlchemy's conversions.
    rows: Rows = {}
    cursor = connection.connection.cursor()
    for table in layouts_of(storage.world_tables):
        columns, key = _quoted(*table.columns), _quoted(*table.primary_key)
        cursor.execute(f"SELECT {columns} FROM {_quoted(table.name)} ORDER BY {key}")
        rows[table.name] = cursor.fetchall()
    cursor.close()
    return rows


def save(connection: Connection, storage: Storage, rows: Rows, before: Parts | None = None) -> Parts:
    """Replaces the tables that differ from `before`, and returns the new snapshot."""
    after = snapshot(rows)
    for table in layouts_of(storage.world_tables):
        if before is not None and before.get(table.name) == after.get(table.name):
            continue
        name, gaps = _quoted(table.name), ", ".join("?" * len(table.columns))
        connection.exec_driver_sql(f"DELETE FROM {name}")
        if values := [tuple(row) for row in rows.get(table.name, ())]:
            connection.exec_driver_sql(
                f"INSERT INTO {name} ({_quoted(*table.columns)}) VALUES ({gaps})", values
            )
    return after


def _quoted(*names: str) -> str:
    # SQLite would take an unknown column in double quotes for a string.
    return ", ".join(f"`{name}`" for name in names)


def snapshot(rows: Rows) -> Parts:
    """The canonical form: MessagePack, a part for each table.

    Empty tables and unused `added` columns leave no trace, so adding either changes no stored game's hash.
    """
    return {name: msgspec.msgpack.encode(_trimmed(name, table)) for name, table in rows.items() if table}


def rows_of(parts: Parts, storage: Storage) -> Rows:
    """A snapshot's rows, as `load` would give them."""
    return {
        table.name: _padded(table, _ROWS.decode(parts[table.name])) if table.name in parts else []
        for table in layouts_of(storage.world_tables)
    }


def _trimmed(name: str, rows: Sequence[Row]) -> Sequence[Row]:
    """Without the last columns, as far as they are `added` ones in which every row has the default."""
    if (table := layout_named(name)) is None:
        return rows
    width = len(rows[0])
    for column in reversed(table.columns[:width]):
        if column not in table.added or any(row[width - 1] != table.added[column] for row in rows):
            break
        width -= 1
    return rows if width == len(rows[0]) else [row[:width] for row in rows]


def _padded(table: Layout, rows: list[tuple[Any, ...]]) -> Sequence[Row]:
    defaults = tuple(table.added[column] for column in table.columns[len(rows[0]) :] if column in table.added)
    return [row + defaults for row in rows] if defaults else rows
