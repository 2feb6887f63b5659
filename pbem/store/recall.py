"""Spares a transaction from asking the database the same thing again."""

from collections.abc import Callable
from functools import wraps
from itertools import chain
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, event
from sqlmodel import Session, SQLModel

P = ParamSpec("P")
R = TypeVar("R")
Row = TypeVar("Row", bound=SQLModel)

_ANSWERS = "answers by table"


def watch_writes(engine: Engine) -> None:
    @event.listens_for(engine, "after_cursor_execute")
    def forget(
        connection: Connection, _cursor: Any, sql: str, _values: Any, context: Any, _many: bool
    ) -> None:
        if context.isinsert or context.isupdate or context.isdelete:
            connection.info.get(_ANSWERS, {}).pop(context.compiled.statement.table.name, None)
        elif not sql.startswith("SELECT"):  # BEGIN is among these
            connection.info[_ANSWERS] = {}


def until_changed(
    table: type[SQLModel],
) -> Callable[[Callable[Concatenate[Session, P], R]], Callable[Concatenate[Session, P], R]]:
    """For a function that reads this table and nothing else. Callers share its result."""

    def decorate(read: Callable[Concatenate[Session, P], R]) -> Callable[Concatenate[Session, P], R]:
        @wraps(read)
        def recall(session: Session, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if table in map(type, chain(session.new, session.dirty, session.deleted)):
                session.flush()
            by_table = session.connection().info.get(_ANSWERS, {})
            answers: dict[object, R] = by_table.setdefault(table.__tablename__, {})
            key = (read, args, *kwargs.items())
            if key not in answers:
                with session.no_autoflush:  # its own table has been flushed
                    answers[key] = read(session, *args, **kwargs)
            return answers[key]

        return recall

    return decorate


def get(session: Session, table: type[Row], key: object) -> Row | None:
    """As `session.get`. A session holds its objects weakly, and would fetch this one again and again."""
    row = session.get(table, key)
    session.info.setdefault("held", {})[table, key] = row
    return row
