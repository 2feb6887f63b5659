"""Finds games by their entry points."""

from functools import cache
from importlib.metadata import entry_points
from types import FunctionType, MethodType
from typing import Any, cast

from pbem.base.errors import PbemError
from pbem.kit.game import AnyGame, Game

GROUP = "pbem.games"
DEFAULT_GROUP = "pbem.default_game"


class _WithDefaults:
    """A game that follows the protocol without inheriting from it lacks what later releases have added."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._game, name):
            return getattr(self._game, name)
        default = getattr(Game, name)
        return MethodType(default, self) if isinstance(default, FunctionType) else default


def installed() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def default() -> AnyGame:
    """The game named by the default entry point, or else the first installed."""
    names = sorted(entry_points(group=DEFAULT_GROUP).names) or installed()
    if not names:
        raise PbemError("No game is installed; install pbem with pip, which registers its games.")
    return find(names[0])


@cache
def find(name: str) -> AnyGame:
    for entry in entry_points(group=GROUP, name=name):
        game: AnyGame = entry.load()
        return game if Game in type(game).__mro__ else cast(AnyGame, _WithDefaults(game))
    raise PbemError(f"No game called {name!r} is installed; there are: {', '.join(installed())}.")
