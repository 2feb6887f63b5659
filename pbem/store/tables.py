"""The host's own tables. Those of correspondence are in `mail_tables`; a game brings its own."""

from datetime import datetime
from enum import StrEnum

from sqlmodel import Field, SQLModel


class State(StrEnum):
    RECRUITING = "recruiting"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Joining(StrEnum):
    OPEN = "open"
    BY_INVITATION = "invitation"
    CLOSED = "closed"


class GameRow(SQLModel, table=True):
    """The one row that says how the game stands."""

    __tablename__ = "game"

    id: int = Field(default=1, primary_key=True)
    name: str  # of the game's entry point
    tag: str  # public; tells this game's mail from another's
    seed: str  # in decimal, as it is too long for an SQLite integer
    secret: str  # for keyed hashes; unlike the seed it is never revealed
    rule_settings: str  # JSON
    created_at: datetime
    state: State = State.RECRUITING
    joining: Joining = Joining.BY_INVITATION
    turn: int = 0  # the last one played
    highest_turn: int = 0  # ever played; up to this one, a turn is being run again
    deadline: datetime | None = None
    restored_at: datetime | None = None  # when a backup was last put back
    held: str = ""  # why a turn that is due has not run
    # What follows a turn is noted step by step, so that a run can finish what a killed one left.
    gap_checked: bool = True
    backed_up: bool = True
    rule_book_archived: bool = False
    starts_at: datetime | None = None
    starts_when_full: bool = False
    resumes_at: datetime | None = None
    remind_gm_at: datetime | None = None  # that the game stands still; set once the players know it

    @property
    def joining_open(self) -> bool:
        """Whether a stranger may join uninvited."""
        return self.joining == Joining.OPEN


class Status(StrEnum):
    ACTIVE = "active"
    OUT = "out"  # by the game's rules
    QUIT = "quit"  # by choice, or removed by the GM


class Player(SQLModel, table=True):
    __tablename__ = "player"

    id: int = Field(primary_key=True)
    name: str
    slug: str = Field(unique=True)
    email: str | None = Field(default=None, index=True)  # a bot needs none
    bot: bool = False
    language: str
    key: str = Field(unique=True)  # gives orders
    site_token: str = Field(unique=True)  # reads the player's pages
    public_token: str = Field(unique=True)  # leads to the game's own route; made to be shared
    status: Status = Status.ACTIVE
    joined_at: datetime
    missed: int = 0  # turns in a row
    away_until: int = 0  # the last turn for which the bot was asked to mind the position
    full_report: bool = False  # the mail has every line, in place of the briefing


class SheetRow(SQLModel, table=True):
    """A player's orders for a turn. That the row exists means that the player has been heard from."""

    __tablename__ = "sheet"

    turn: int = Field(primary_key=True)
    player_id: int = Field(primary_key=True)
    version: int = 0  # whose lines count; the earlier ones are kept for UNDO, and 0 has none
    ready: bool = False
    late: bool = False
    changed_at: datetime


class SheetLine(SQLModel, table=True):
    __tablename__ = "sheet_line"

    turn: int = Field(primary_key=True)
    player_id: int = Field(primary_key=True)
    version: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    text: str


class Turn(SQLModel, table=True):
    """A turn that was played. Turn 0 is the making of the world."""

    __tablename__ = "turn"

    number: int = Field(primary_key=True)
    played_at: datetime
    next_deadline: datetime | None = None  # as this turn's reports give it
    rules_version: int
    rule_settings: str
    opening_hash: str
    result_hash: str
    revision: bool = False  # it was run again after a rollback
    archived: bool = Field(default=False, index=True)


class Role(StrEnum):
    """What a turn's parts make up."""

    OPENING = "opening"  # the world before the turn, a part for each table
    INPUTS = "inputs"
    BOARD = "board"  # a part for each field
    INTERIM_BOARD = "interim-board"  # the board again, after something changed between turns
    CHRONICLE = "chronicle"
    BASE = "base"  # what some of the turn's blobs were compressed beside
    VIEWS = "views"  # what the turn's views have in common; see pbem.host.records.view_packing


class Part(SQLModel, table=True):
    __tablename__ = "part"

    turn: int = Field(primary_key=True)
    role: Role = Field(primary_key=True)
    name: str = Field(primary_key=True)
    digest: str = Field(index=True)


class Blob(SQLModel, table=True):
    """Data under its hash, so that what does not change from turn to turn, such as a map, is kept once."""

    __tablename__ = "blob"

    digest: str = Field(primary_key=True)  # of the data before it was compressed
    data: bytes


class StoredView(SQLModel, table=True):
    __tablename__ = "view"

    player_id: int = Field(primary_key=True)
    turn: int = Field(primary_key=True, index=True)
    welcome: bool = Field(primary_key=True)  # made on joining, after that turn
    last: bool = False  # the turn put the player out of the game
    rules_version: int
    archived: bool = False
    data: bytes


class LoggedAction(SQLModel, table=True):
    """Something done between turns. Turns and actions together lead from the seed to the present world."""

    __tablename__ = "act"

    id: int | None = Field(default=None, primary_key=True)
    before_turn: int = Field(index=True)
    at: datetime
    by_gm: bool
    deed: str  # JSON; see pbem.host.records.action_log
    rules_version: int
    world_hash: str = ""  # once it and the actions done with it were applied; empty if it changes no world
    undone: bool = False  # by a rollback
