"""The world's tables. Flags are 0 or 1, and short lists are words with spaces between them."""

from pathlib import Path

from sqlmodel import Field

from pbem.kit.storage import Storage
from pbem.kit.tables import BulkTable, BulkTables


class RealmTable(BulkTable):
    __tablename__ = "prophets_realm"

    turn: int = Field(primary_key=True)
    seat_order: str
    next_id: int
    doom: int
    pit: int
    dark_side: int
    true_prophet: int | None
    tonhl_ally: int | None
    queen_lives: int | None
    winners: str
    pouch: str
    spent: str
    sisters: str


class PlayerTable(BulkTable):
    __tablename__ = "prophets_player"

    seat: int = Field(primary_key=True)
    leader: str
    name: str
    host_id: int | None
    shown_heart: str | None
    initiative: int
    marks: int
    outcast: int
    seals: int
    dark_kills: int
    path: str
    heart: str
    gold: int
    offers: str
    yields: int


class ScoreTable(BulkTable):
    __tablename__ = "prophets_score"

    seat: int = Field(primary_key=True)
    deed: str = Field(primary_key=True)
    points: int


class PieceTable(BulkTable):
    __tablename__ = "prophets_piece"

    id: int = Field(primary_key=True)
    kind: str
    side: int
    on_map: int
    col: int
    row: int
    facing: int
    ammo: int
    barrels: int
    items: str
    follower: int
    spawned: int
    home_col: int
    home_row: int
    returns_on: int
    mana: str
    discards: str
    stands_fast: int


class HexTable(BulkTable):
    """A hex that is not as the map file has it."""

    __tablename__ = "prophets_hex"

    col: int = Field(primary_key=True)
    row: int = Field(primary_key=True)
    terrain: str
    shut_until: int | None


class SettlementTable(BulkTable):
    """Known by its first hex. A razed village has no row."""

    __tablename__ = "prophets_settlement"

    col: int = Field(primary_key=True)
    row: int = Field(primary_key=True)
    owner: int | None
    seals: int


class CardTable(BulkTable):
    __tablename__ = "prophets_card"

    pile: str = Field(primary_key=True)
    position: int = Field(primary_key=True)
    number: int


class RelationTable(BulkTable):
    __tablename__ = "prophets_relation"

    side: int = Field(primary_key=True)
    other: int = Field(primary_key=True)
    allied: int
    last_attack: int | None


class EventTable(BulkTable):
    """The last turn's log; `event` is JSON."""

    __tablename__ = "prophets_event"

    position: int = Field(primary_key=True)
    phase: int
    only_seat: int | None
    event: str


class OutcomeTable(BulkTable):
    """What became of the last turn's orders; `message` is JSON."""

    __tablename__ = "prophets_outcome"

    seat: int = Field(primary_key=True)
    position: int = Field(primary_key=True)
    line: str
    ok: int
    message: str


STORAGE = Storage(
    BulkTables(
        RealmTable,
        PlayerTable,
        ScoreTable,
        PieceTable,
        HexTable,
        SettlementTable,
        CardTable,
        RelationTable,
        EventTable,
        OutcomeTable,
    ),
    revision="0001",
    migrations=Path(__file__).parent / "migrations",
)
