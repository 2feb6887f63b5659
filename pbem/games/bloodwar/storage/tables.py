"""BloodWar's tables, which `rows.py` fills. Columns marked JSON hold the small nested parts of a row."""

from pathlib import Path

from sqlmodel import Field

from pbem.games.bloodwar.storage.worship_table import Worship
from pbem.kit.rows import added
from pbem.kit.storage import Storage
from pbem.kit.tables import BulkTable, BulkTables


class WorldTable(BulkTable):
    __tablename__ = "bloodwar_world"

    turn: int = Field(primary_key=True)
    hour: int
    map_filled: int
    counters: str  # JSON
    throne: str  # JSON
    victory: str  # JSON


class MapTable(BulkTable):
    __tablename__ = "bloodwar_map"

    width: int = Field(primary_key=True)
    height: int
    density: bytes  # 16 bits a cell, little-endian, row by row


class CityTable(BulkTable):
    __tablename__ = "bloodwar_city"

    position: int = Field(primary_key=True)
    name: str
    x: int
    y: int
    urban: bytes


class HoldingTable(BulkTable):
    """Apart from the cities, which never change and so cost nothing to keep each turn."""

    __tablename__ = "bloodwar_holding"

    city: int = Field(primary_key=True)
    prince: str


class PrinceTable(BulkTable):
    __tablename__ = "bloodwar_prince"

    position: int = Field(primary_key=True)
    player: int
    name: str
    clan: str
    refuge_x: int
    refuge_y: int
    joined_hour: int
    fields: str  # JSON
    ps: int
    pi: int
    status: int
    alive: int
    cells: int
    wanted_fields: str  # JSON
    history: bytes
    seen: str  # JSON
    declared: str | None = added(None)  # JSON, like the three below
    pacts: str | None = added(None)
    pact_offers: str | None = added(None)
    betrayed: str | None = added(None)
    wants_draw: int = added(0)
    lost_from_sight: str | None = added(None)  # JSON


class UnitTable(BulkTable):
    __tablename__ = "bloodwar_unit"

    serial: int = Field(primary_key=True)
    id: int
    owner: str
    kind: str
    origin: str
    rank: int
    x: int
    y: int
    name: str | None
    stance: str
    task: str  # JSON
    on_map: int
    still_since: int
    carried: int
    ground_x: int | None
    ground_y: int | None
    hours_hunting: int
    homeward: int
    errands: str | None  # JSON, like the three below
    spells: str | None
    studies: str | None
    charms: str | None
    ripe_at: int = added(0)
    rank_goal: int = added(0)


class BidTable(BulkTable):
    __tablename__ = "bloodwar_bid"

    position: int = Field(primary_key=True)
    field: str
    x: int
    y: int
    odds: float
    prince: str
    pi: int
    hour: int
    action: str  # JSON


class HoldTable(BulkTable):
    __tablename__ = "bloodwar_hold"

    position: int = Field(primary_key=True)
    prince: str
    field: str
    x: int
    y: int
    reach: int
    action: str  # JSON
    until: int
    told: str  # JSON


class NewsTable(BulkTable):
    __tablename__ = "bloodwar_news"

    position: int = Field(primary_key=True)
    id: int
    channel: str
    kind: str
    hour: int
    x: int
    y: int
    text: str | None
    story: str | None = added(None)  # JSON


class OfferTable(BulkTable):
    __tablename__ = "bloodwar_offer"

    position: int = Field(primary_key=True)
    id: int
    sender: str
    receiver: str
    gives: str  # JSON
    asks: str  # JSON
    last_turn: int


class FavourTable(BulkTable):
    __tablename__ = "bloodwar_favour"

    position: int = Field(primary_key=True)
    debtor: str
    creditor: str
    text: str
    turn: int


class ClanTable(BulkTable):
    __tablename__ = "bloodwar_clan"

    position: int = Field(primary_key=True)
    clan: str
    head: str | None
    petitioners: str  # JSON
    electing: int
    rally: str | None = added(None)


class AssemblyTable(BulkTable):
    __tablename__ = "bloodwar_assembly"

    body: str = Field(primary_key=True)
    admitted: str  # JSON
    expelled: str  # JSON
    offices: str  # JSON
    one_vote_a_seat: int


class MotionTable(BulkTable):
    __tablename__ = "bloodwar_motion"

    position: int = Field(primary_key=True)
    id: int
    body: str
    mover: str
    kind: str
    prince: str | None
    text: str | None
    voting_turn: int


class DecreeTable(BulkTable):
    __tablename__ = "bloodwar_decree"

    position: int = Field(primary_key=True)
    body: str
    text: str
    turn: int


class DistrictTable(BulkTable):
    """Only the cities that are alarmed, or have passed to a claim."""

    __tablename__ = "bloodwar_district"

    city: int = Field(primary_key=True)
    alarm: int
    settled_until: int


class ClaimTable(BulkTable):
    __tablename__ = "bloodwar_claim"

    position: int = Field(primary_key=True)
    city: str
    prince: str
    parts: str  # JSON
    last_field: str | None
    signed: int
    shown: int


class GovernmentTable(BulkTable):
    __tablename__ = "bloodwar_government"

    position: int = Field(primary_key=True)
    faction: str
    treasury: int
    tithe: int
    outlaw: str | None
    outlaw_last_turn: int
    peaces: str  # JSON


class DailyCountTable(BulkTable):
    __tablename__ = "bloodwar_daily_count"

    position: int = Field(primary_key=True)
    prince: str
    what: str
    count: int


class LedgerTable(BulkTable):
    """Since the last report."""

    __tablename__ = "bloodwar_ledger"

    position: int = Field(primary_key=True)
    prince: str
    resource: str
    reason: str
    amount: int


class UntoldTable(BulkTable):
    """What happened between turns, for the next report. With no prince it is for the Gazette."""

    __tablename__ = "bloodwar_untold"

    position: int = Field(primary_key=True)
    prince: str | None
    event: str  # JSON


STORAGE = Storage(
    world_tables=BulkTables(
        WorldTable,
        MapTable,
        CityTable,
        HoldingTable,
        PrinceTable,
        UnitTable,
        BidTable,
        HoldTable,
        NewsTable,
        OfferTable,
        FavourTable,
        ClanTable,
        AssemblyTable,
        MotionTable,
        DecreeTable,
        DailyCountTable,
        LedgerTable,
        UntoldTable,
        DistrictTable,
        ClaimTable,
        GovernmentTable,
    ),
    side_tables=(Worship,),
    revision="0002",
    migrations=Path(__file__).parent / "migrations",
)
