"""Finds games by their entry points."""

from functools import cache
from importlib.metadata import entry_points

from pbem.base.errors import PbemError
from pbem.kit.game import AnyGame

GROUP = "pbem.games"
DEFAULT_GAME = "bloodwar"


def installed() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@cache
def find(name: str) -> AnyGame:
    for entry in entry_points(group=GROUP, name=name):
        game: AnyGame = entry.load()
        return game
    raise PbemError(f"No game called {name!r} is installed; there are: {', '.join(installed())}.")
