"""Keeps the database's tables in step with the code. The host and each game have a line of revisions.

Alembic is slow to import, so it is loaded only when there is something to migrate.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select
from sqlmodel import SQLModel

from pbem.base.errors import PbemError
from pbem.kit.storage import Storage
from pbem.store import letter_tables, mail_tables, tables
from pbem.store.world import tables_of

if TYPE_CHECKING:
    from alembic.script import ScriptDirectory

HOST = "pbem"
HOST_REVISION = "0003"


@dataclass(frozen=True, slots=True)
class Schema:
    owner: str
    tables: Sequence[Table]
    revision: str
    revisions: Path

    @property
    def version_table(self) -> Table:
        name = "alembic_version" if self.owner == HOST else f"{self.owner}_alembic_version"
        return Table(name, MetaData(), Column("version_num", String(32), primary_key=True))


def host_schema() -> Schema:
    models = [
        each
        for module in (tables, letter_tables, mail_tables)
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, SQLModel) and each.__module__ == module.__name__
    ]
    return Schema(HOST, tables_of(models), HOST_REVISION, Path(__file__).parent / "revisions")


def game_schema(name: str, storage: Storage) -> Schema:
    models = [*storage.world_tables, *storage.side_tables]
    return Schema(name, tables_of(models), storage.revision, storage.migrations)


def is_up_to_date(connection: Connection, name: str, storage: Storage) -> bool:
    """Of a game's tables. It makes none of their models."""
    schema = Schema(name, (), storage.revision, storage.migrations)
    return stored_revision(connection, schema) == schema.revision


def create(connection: Connection, schema: Schema) -> None:
    """Makes the newest tables in an empty database."""
    version = schema.version_table
    for table in (*schema.tables, version):
        table.create(connection)
    connection.execute(version.insert().values(version_num=schema.revision))


def stored_revision(connection: Connection, schema: Schema) -> str | None:
    version = schema.version_table
    return connection.scalar(select(version)) if inspect(connection).has_table(version.name) else None


def refuse_unknown(schema: Schema, revision: str | None) -> None:
    if revision is None:
        raise PbemError(f"world.db is not a {schema.owner} database; `pbem restore` puts a backup back.")
    if revision not in {script.revision for script in scripts(schema).walk_revisions()}:
        raise PbemError(
            f"world.db was made by a newer {schema.owner} (revision {revision}; this one knows up to "
            f"{schema.revision}). Upgrade it to open this game."
        )


def scripts(schema: Schema) -> ScriptDirectory:
    from alembic.script import ScriptDirectory

    return ScriptDirectory(schema.revisions, version_locations=[schema.revisions])


def upgrade(connection: Connection, schema: Schema) -> None:
    """Runs the revisions that the database lacks, inside the caller's transaction."""
    from alembic.operations import Operations
    from alembic.runtime.migration import MigrationContext

    stored, version = stored_revision(connection, schema), schema.version_table
    if stored is None:
        create(connection, schema)
        return
    newest_first = list(scripts(schema).iterate_revisions(schema.revision, stored))
    with Operations.context(MigrationContext.configure(connection)):
        for script in reversed(newest_first):
            script.module.upgrade()
    connection.execute(version.update().values(version_num=schema.revision))
