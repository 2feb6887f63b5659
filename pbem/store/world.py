"""A game's world as rows: to and from its tables in bulk, and to and from the bytes that are hashed."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, insert, select
from sqlmodel import SQLModel

from pbem.kit.storage import Rows, Storage
from pbem.store.parts import Parts

_ROWS = msgspec.msgpack.Decoder(list[tuple[Any, ...]])


def tables_of(models: Sequence[type[SQLModel]]) -> list[Table]:
    return [model.__table__ for model in models]  # type: ignore[attr-defined]


def load(connection: Connection, storage: Storage) -> Rows:
    # Values are plain SQLite ones, so the driver's rows need none of SQLAlchemy's conversions.
    rows: Rows = {}
    cursor = connection.connection.cursor()
    for table in tables_of(storage.world_tables):
        cursor.execute(str(select(table).order_by(*table.primary_key).compile(connection)))
        rows[table.name] = cursor.fetchall()
    cursor.close()
    return rows


def save(connection: Connection, storage: Storage, rows: Rows, before: Parts | None = None) -> Parts:
    """Replaces the tables that differ from `before`, and returns the new snapshot."""
    after = snapshot(rows)
    for table in tables_of(storage.world_tables):
        if before is not None and before.get(table.name) == after.get(table.name):
            continue
        connection.execute(table.delete())
        if values := [tuple(row) for row in rows.get(table.name, ())]:
            connection.exec_driver_sql(str(insert(table).compile(connection)), values)
    return after


def snapshot(rows: Rows) -> Parts:
    """The canonical form: MessagePack, a part for each table. Empty tables, old or new, leave no trace."""
    return {name: msgspec.msgpack.encode(table) for name, table in rows.items() if table}


def rows_of(parts: Parts, storage: Storage) -> Rows:
    """A snapshot's rows, as `load` would give them."""
    names = (table.name for table in tables_of(storage.world_tables))
    return {name: _ROWS.decode(parts[name]) if name in parts else [] for name in names}
