"""What may be known: by everyone (`Board`), by one prince (`View`), and at the end (`Chronicle`)."""

from functools import cached_property
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.data.catalog import Stats
from pbem.games.bloodwar.model import terrain
from pbem.games.bloodwar.model.chart import Chart, chart_of
from pbem.games.bloodwar.model.claims import ClaimStep, Means
from pbem.games.bloodwar.model.directory import Directory, other_names
from pbem.games.bloodwar.model.events import AnyEvent
from pbem.games.bloodwar.model.gazette import AnyItem, Victory
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.intrigue import Action, NewsItem
from pbem.games.bloodwar.model.journal import Clash, WonZone
from pbem.games.bloodwar.model.offices import Government
from pbem.games.bloodwar.model.society import Assembly, Body, Decree, Favour, Motion, Offer
from pbem.games.bloodwar.model.state import (
    Attitude,
    Charm,
    Errand,
    Origin,
    Reason,
    Resource,
    Spell,
    Stance,
    Task,
    TaskKind,
)
from pbem.games.bloodwar.settings import Settings
from pbem.kit.game import Outcome


class CityView(msgspec.Struct, frozen=True, gc=False):
    name: str
    centre: Cell
    holder: str | None
    prey: int | None
    """The PS that its district feeds a day; None without that brake."""
    alarm: int = 0
    grip: int = 0
    """The points of claim at which it passes; 0 where a headcount decides."""
    settled_until: int = 0
    """The last hour in which nobody can claim it."""


class PrinceCard(msgspec.Struct, frozen=True, gc=False):
    name: str
    clan: str
    alive: bool
    cities: int
    truce_until: int
    """The last hour of this prince's truce."""
    betrayed: tuple[str, ...] = ()
    """The partners whom this prince has betrayed."""
    rank: int | None = None
    """As the day began; None without `open_ranks`."""


class Board(msgspec.Struct, dict=True):
    turn: int
    hour: int
    rules: dict[str, int | float | str]
    density_bytes: bytes
    cities: list[CityView]
    princes: list[PrinceCard]
    """The longest in the game first."""
    gazette: list[AnyItem]
    heads: dict[str, str | None]
    elections: list[str]
    """The clans that vote next turn."""
    assemblies: dict[Body, Assembly]
    members: dict[Body, list[str]]
    decrees: list[Decree]
    grand_master: str | None
    victory: Victory | None
    governments: dict[str, Government] = {}
    """By faction; one that has never used a power has no entry."""

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.rules)

    @cached_property
    def density(self) -> NDArray[np.uint16]:
        """Indexed [y, x]."""
        return np.frombuffer(self.density_bytes, "<u2").reshape(self.settings.height, self.settings.width)

    @cached_property
    def empty_room(self) -> bytes:
        """Each dry run starts from it."""
        return terrain.empty_room(self.density)

    @cached_property
    def chart(self) -> Chart | None:
        """None on a generated map."""
        return chart_of(self.settings.chart)

    @cached_property
    def directory(self) -> Directory:
        cities = ((city.name, city.centre) for city in self.cities)
        return Directory.of(
            self.settings.width, self.settings.height, cities, self.prince_named, other_names(self.chart)
        )

    @cached_property
    def prince_named(self) -> dict[str, PrinceCard]:
        return {prince.name: prince for prince in self.princes}


class UnitView(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    id: int
    kind: str
    """A key of `data.KINDS`."""
    name: str | None
    origin: Origin
    rank: int
    stats: Stats
    """By rank, without bonuses."""
    movement: int
    cell: Cell
    task: Task
    stance: Stance
    carried: int = 0
    errands: tuple[Errand, ...] = ()
    spells: tuple[Spell, ...] = ()
    owed: tuple[Spell, ...] = ()
    """What it will learn at the day's end, or on casting, unless STUDY says otherwise."""
    studies: tuple[Spell, ...] = ()
    charms: tuple[Charm, ...] = ()
    ripe_at: int = 0
    """The hour from which seniority allows its next rank."""
    rank_goal: int = 0


class Dossier(msgspec.Struct, frozen=True, gc=False):
    """What a spy has learnt of a unit."""

    rank: int
    stats: Stats
    stance: Stance
    order: TaskKind


class Sighting(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A foreign unit, where it was last seen."""

    id: int
    kind: str
    owner: str
    cell: Cell
    hour: int
    destroyed: bool = False
    """Known only of this prince's own kills."""
    dossier: Dossier | None = None


class Tracks(msgspec.Struct, frozen=True):
    """Where units were, hour by hour. Frame 0 is the turn's start, at `first_hour`."""

    first_hour: int
    frames: int
    ids: list[int]
    cells: bytes

    def array(self) -> NDArray[np.int16]:
        """Indexed [unit, frame], giving (x, y); -1 where it was not seen or not on the map."""
        return np.frombuffer(self.cells, "<i2").reshape(len(self.ids), self.frames, 2)


class LedgerEntry(msgspec.Struct, frozen=True, gc=False):
    """A line of the ledger. A resource's lines, its opening among them, add up to what is left."""

    resource: Resource
    reason: Reason
    amount: int


class Channel(msgspec.Struct, frozen=True):
    key: str
    home: Literal["open", "no_field", "no_pi"]
    """Whether it can be read in the refuge's district, or why not."""
    bought: list[Cell]
    """The targets of the won READ bids that open it for this report."""


class BidView(msgspec.Struct, frozen=True):
    field: str
    cell: Cell
    pi: int
    hour: int
    """Of this prince's last bid. If it is still open two hours on, a rival has prolonged it."""
    action: Action
    chance: float


class PactView(msgspec.Struct, frozen=True):
    """A notice is the last turn that it leaves the pact, or 0 if that side has given none."""

    partner: str
    own_notice: int = 0
    their_notice: int = 0

    @property
    def last_turn(self) -> int | None:
        return min(filter(None, (self.own_notice, self.their_notice)), default=None)


class OwnPrince(msgspec.Struct, frozen=True):
    name: str
    clan: str
    rank: int
    ps: int
    pi: int
    status: int
    alive: bool
    refuge: Cell
    home: str
    """The refuge's city."""
    fields: list[str]
    wanted_fields: list[str]
    cells: int
    slots: int
    upkeep: int
    """PS due at the next day's end."""
    tribute: int
    """PS that come in just before."""
    joined_hour: int
    on_map: bool
    body: UnitView
    petitioning: bool
    dies_at_turn: int | None
    dues: int = 0
    """PI that come in at each day's end."""
    rally: str | None = None
    """The city to which the clan is rallied."""
    declared: dict[str, Attitude] = {}
    pacts: list[PactView] = []
    pacts_offered: dict[str, int] = {}
    """By the prince who offers one: the last turn in which to accept."""
    pacts_asked: dict[str, int] = {}
    """Likewise, this prince's own offers."""
    wants_draw: bool = False

    @property
    def partners(self) -> list[str]:
        return [pact.partner for pact in self.pacts]


class ClaimView(msgspec.Struct, frozen=True, gc=False):
    city: str
    prince: str | None
    """None while the holder does not know whose it is."""
    points: int
    by: Means
    """How most of it was won."""
    field: str | None = None
    """That of the last contest which added to it."""


class View(msgspec.Struct, frozen=True):
    prince: OwnPrince
    units: list[UnitView]
    """The oldest first; the prince is among them only while on the map."""
    fallen: list[UnitView]
    """Own units that left the map this turn, as they last were."""
    sightings: list[Sighting]
    in_sight: list[int]
    """The ids seen in the last hour: those that FOLLOW can name."""
    tracks: Tracks
    ledger: list[LedgerEntry]
    events: list[AnyEvent]
    orders: list[Outcome]
    channels: list[Channel]
    news: list[NewsItem]
    bids: list[BidView]
    zones: list[WonZone]
    offers: list[Offer]
    favours: list[Favour]
    motions: list[Motion]
    """Those this prince can vote on next turn."""
    condemned: list[str]
    """For the Grand Master: the princes under sentence."""
    spent_today: dict[str, int]
    """This prince's counts against the daily limits."""
    history: bytes
    claims: list[ClaimView] = []
    """This prince's own, and those on this prince's cities; the greatest first."""


class Figure(msgspec.Struct, frozen=True, array_like=True, gc=False):
    id: int
    kind: str
    owner: str
    name: str | None
    rank: int


class Fortune(msgspec.Struct, frozen=True):
    name: str
    refuge: Cell
    rank: int
    ps: int
    pi: int
    status: int
    units: int


class Chronicle(msgspec.Struct, frozen=True):
    """A turn with nothing hidden."""

    princes: list[Fortune]
    units: list[Figure]
    tracks: Tracks
    clashes: list[Clash]
    claims: list[ClaimView] = []
    claim_steps: list[ClaimStep] = []
