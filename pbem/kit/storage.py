"""How a game's world lies in the database."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sqlmodel import SQLModel

Rows: TypeAlias = "dict[str, Sequence[Sequence[Any]]]"
"""Each table's rows by its name, in primary key order, with values in the order of its columns.

Values are what SQLite holds as they are: None, int, float, str or bytes (no bool).
"""


@dataclass(frozen=True, slots=True)
class Storage:
    """Table names start with the game's name and an underscore."""

    world_tables: Sequence[type[SQLModel]]
    """Replaced whole each time the world is saved. `pbem.kit.rows` fills them, and adds columns safely.
    `pbem.kit.tables.BulkTables` makes the models only when they are needed."""
    revision: str
    """The newest of the game's alembic revisions."""
    migrations: Path
    """The folder of those revisions."""
    side_tables: Sequence[type[SQLModel]] = ()
    """Written by the game's routes. No snapshot or rollback touches them."""
