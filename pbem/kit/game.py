"""What the host asks of a game.

A game has three types of its own. The *world* is the whole truth. The *board* is what everyone may
know. A *view* is what one player may know besides. Reports, receipts and bots get a board and a view,
never the world. Boards and views are stored as JSON, so they are msgspec structs.

Everything here but `claim_inputs` and `routes` must be a pure function of its arguments, or turns
will not replay. A game says no by raising `Refusal`, before it has changed anything.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import msgspec

from pbem.base.dice import Dice
from pbem.base.i18n import Msg
from pbem.kit.letters import Letters, Post
from pbem.orders import Language, Order, Word

if TYPE_CHECKING:
    from flask import Blueprint
    from pydantic import BaseModel
    from sqlalchemy import Connection

    from pbem.kit.presenter import Presenter
    from pbem.kit.site import Site
    from pbem.kit.storage import Rows, Storage
    from pbem.kit.trials import Trials

World = TypeVar("World")
Board = TypeVar("Board")
View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class Setup:
    """The flags of `pbem init`. None means the game's default; a game refuses a flag it has no use for."""

    seats: int | None = None
    size: tuple[int, int] | None = None
    classic: bool = False
    folder: Path | None = None
    """The game directory, where a game master may have put data files. They must end up in the settings."""
    edition: int | None = None
    """Which of the game's sets of rule settings; None for the first."""
    map: str | None = None
    """A real map: the name of one that the game ships, or a file. It too must end up in the settings."""


@dataclass(frozen=True, slots=True)
class JoinArgument:
    """A choice made on joining: a word after `JOIN name`, a flag of `player add`, a column of a roster."""

    name: str
    label: Msg
    choices: Mapping[str, Word]
    notes: Mapping[str, Msg] = field(default_factory=dict)
    """A few words on each choice, for a newcomer."""


class Seat(msgspec.Struct, frozen=True):
    """Who is joining. `choices` holds keys of the join arguments; the game draws those left out."""

    player: int
    name: str
    choices: dict[str, str] = {}


class TurnInputs(msgspec.Struct, frozen=True):
    """All that enters a turn from outside. It is stored, so that the turn can be replayed."""

    turn: int
    sheets: dict[int, list[str]]
    """Each player's lines, bots' too."""
    hours: int | None = None
    """`pbem turn --hours`; None for the game's own length."""
    joining_open: bool = True
    """False once the game master has closed joining. Joining by invitation counts as open."""
    notices: list[str] = []
    """The game master's announcements since the last turn."""
    outside: dict[int, int] = {}
    """What `claim_inputs` gave: a count for each player."""
    minded: list[int] = []
    """The players whose lines the bot wrote."""
    post: Post = Post()


class Outcome(msgspec.Struct, frozen=True):
    """What became, or would become, of one line."""

    line: str
    ok: bool
    message: Msg
    partly: bool = False
    """It was done, but not all of it. A briefing shows it beside those that failed."""


@dataclass(frozen=True, slots=True)
class DryRun:
    outcomes: list[Outcome]
    """One an order, in the sheet's order."""
    notes: list[Msg]
    """About the whole sheet: what it costs, what it leaves."""


@dataclass(frozen=True, slots=True)
class Standing:
    playing: frozenset[int]
    """The players still in the game. One who drops out of it gets this turn's report and no more."""
    has_room: bool
    ended: bool = False
    winners: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class GmCommand:
    """`pbem gm NAME ARGUMENTS...`. `run` takes the world and the arguments as text.

    It returns what to print, or a PNG to save. One that changes the world is logged, and replayed by
    `verify`. An argument named in brackets may be left out.
    """

    name: str
    arguments: tuple[str, ...]
    help: str
    run: Callable[..., str | bytes]
    changes_world: bool = True


class Game(Protocol[World, Board, View]):
    name: str
    title: str
    rules_version: int
    """Raise it whenever the same inputs would give another world."""
    oldest_replayed_version: int | None = None
    """The oldest rules version whose turns this code plays alike, given their stored settings.

    `verify` replays turns from that version on. None stands for `rules_version`.
    """
    board_type: type[Board]
    view_type: type[View]
    language: Language
    join_arguments: Sequence[JoinArgument] = ()
    gm_commands: Sequence[GmCommand] = ()
    locale: Path | None = None
    templates: Path | None = None
    """A folder that holds `<name>/`, for a game whose templates do not ship with the host."""
    editions: int = 1
    """How many `Setup.edition` can choose from."""
    real_maps: bool = False
    """Whether it takes `Setup.map`."""
    fixed_seats: bool = False
    """Bots take the empty seats when the game starts, and then nobody joins."""
    bots_mind_silent: bool = False
    """The bot writes for a player who sent nothing, every turn."""

    @property
    def storage(self) -> Storage: ...

    @property
    def settings_type(self) -> type[BaseModel]:
        """The rule settings. They include `seats`; a frozen field cannot change once the world is made."""

    def settings(self, setup: Setup) -> BaseModel: ...

    def setup_advice(self, setup: Setup) -> str | None:
        """A line for the game master who has just made a game with these flags."""
        return None

    def map_notes(self, settings: Any) -> list[str]:
        """What the game master should know of the map that `Setup.map` gave."""
        return []

    def join_arguments_under(self, settings: Any) -> Sequence[JoinArgument]:
        """The same `join_arguments`, with notes that suit these settings."""
        return self.join_arguments

    def new_world(self, seed: int, settings: Any) -> World: ...

    def to_rows(self, world: World) -> Rows:
        """The world as its tables' rows: what is saved, snapshotted and hashed."""

    def from_rows(self, rows: Rows, seed: int, settings: Any) -> World: ...

    def add_player(self, world: World, seat: Seat) -> None:
        """Also seats anew a player who is out of the game."""

    def remove_player(self, world: World, player: int) -> None: ...

    def bot_seat(self, world: World, player: int, dice: Dice) -> Seat:
        """A free name, and choices, for a bot."""

    def advance(self, world: World, inputs: TurnInputs) -> None:
        """Plays one turn. The world keeps that turn's events until the next, for the views."""

    def standing(self, world: World) -> Standing: ...

    def board(self, world: World) -> Board: ...

    def view(self, world: World, player: int) -> View:
        """Also called between turns, on a freshly loaded world, for a newcomer's welcome."""

    def views(self, world: World, players: Iterable[int]) -> Iterator[View]:
        """One view a player. A game whose views share costly work does it here, once."""
        return (self.view(world, player) for player in players)

    def fold_view(self, world: World, view: View, shared: dict[str, bytes]) -> View:
        """A view as it is stored. What a turn's views would repeat can go to `shared`, which is kept once."""
        return view

    def unfold_view(self, folded: View, shared: Mapping[str, bytes]) -> View:
        """The view that was folded."""
        return folded

    def chronicle(self, world: World) -> msgspec.Struct | None:
        """The turn with nothing hidden: for the game master, and for all once the game has ended."""
        return None

    def scope(self, board: Board, view: View) -> Any:
        """A fresh scope for `language.read`: the names that this player knows."""

    def dry_run(self, board: Board, view: View, orders: Sequence[Order]) -> DryRun: ...

    def bot(self, board: Board, view: View, dice: Dice) -> str:
        """Ordinary order text."""

    def bot_keeping(self, board: Board, view: View, dice: Dice, promised: Sequence[str]) -> str:
        """The sheet of a bot that has promised these orders in its letters."""
        return "\n".join([*promised, self.bot(board, view, dice)])

    def bot_minding(self, board: Board, view: View, dice: Dice) -> str:
        """The sheet for a person who is away. It should not bind them to anything."""
        return self.bot(board, view, dice)

    def letters(self) -> Letters[Board, View] | None:
        """What the host needs to mail letters between turns."""
        return None

    def presenter(self, board: Board) -> Presenter[View]: ...

    def trials(self) -> Trials[World] | None:
        """What `demo`, `bench` and `simulate --games` need beyond the above."""
        return None

    def routes(self, site: Site) -> Blueprint | None:
        """The game's own pages on the site."""
        return None

    def claim_inputs(self, connection: Connection, turn: int, settings: Any) -> dict[int, int]:
        """Marks what the routes have collected as this turn's, and returns all that is so marked.

        It is called again if the turn is interrupted or rolled back.
        """
        return {}


AnyGame = Game[Any, Any, Any]
