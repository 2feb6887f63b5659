"""What the site lends to a game's own routes, and what a report's page can chart."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from sqlalchemy import Connection


@dataclass(frozen=True, slots=True)
class Charts:
    """As `charts` in `Report.viewer`, it gives the page a small chart for each label."""

    labels: Sequence[str]
    points: Sequence[Sequence[int]]
    """The turn, and then a figure for each label. Turns may be left out."""


@dataclass(frozen=True, slots=True)
class LinkOwner:
    player: int
    name: str
    language: str
    playing: bool


class Site(Protocol):
    """A game's routes are mounted under `/w/<token>`, and each takes `token` as an argument.

    The site refuses a POST that another site's page made, so a route need not.
    """

    def owner(self, token: str) -> LinkOwner | None:
        """Whose public link this is."""

    def visitor(self) -> str:
        """A keyed hash of the address that the present request came from."""

    def now(self) -> datetime: ...

    def rule_settings(self) -> Any: ...

    def transaction(self) -> AbstractContextManager[Connection]: ...

    def render(self, template: str, language: str, **context: Any) -> str:
        """The template also gets `root`, the link to the site's front page."""
