"""What the site lends to a game's own routes."""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from sqlalchemy import Connection


@dataclass(frozen=True, slots=True)
class LinkOwner:
    player: int
    name: str
    language: str
    playing: bool


class Site(Protocol):
    """A game's routes are mounted under `/w/<public token>`."""

    def owner(self, token: str) -> LinkOwner | None:
        """Whose public link this is."""

    def visitor(self) -> str:
        """A keyed hash of the address that the present request came from."""

    def now(self) -> datetime: ...

    def rule_settings(self) -> Any: ...

    def transaction(self) -> AbstractContextManager[Connection]: ...

    def render(self, template: str, language: str, **context: Any) -> str: ...
