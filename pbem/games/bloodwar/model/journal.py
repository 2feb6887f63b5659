"""What has happened since the last reports."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from pbem.base.errors import Refusal
from pbem.games.bloodwar.model.claims import ClaimStep
from pbem.games.bloodwar.model.events import AnyEvent
from pbem.games.bloodwar.model.gazette import AnyItem
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.intrigue import Hold
from pbem.games.bloodwar.model.state import Errand, Prince, Reason, Resource, Stance, TaskKind, Unit
from pbem.games.bloodwar.model.zone import Zone
from pbem.kit.game import Outcome
from pbem.kit.letters import Post


class Clash(msgspec.Struct, frozen=True, array_like=True, gc=False):
    hour: int
    cell: Cell
    attacker: int
    defender: int
    destroyed: int | None


class WonZone(msgspec.Struct, frozen=True, omit_defaults=True):
    field: str
    cell: Cell
    zone: Zone
    folded_at: int = 0
    """Only in storage; see `views.folding`."""


class Glimpse(NamedTuple):
    hour: int
    slots: NDArray[np.int64]
    cell: Cell | None = None
    """The crowded cell that they were met in; None if the hourly roll showed them."""


@dataclass(slots=True)
class Journal:
    """The ledger, events and gazette are saved: joins and the game master write them between turns."""

    first_hour: int
    ledgers: defaultdict[str, dict[tuple[Resource, Reason], int]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    events: defaultdict[str, list[AnyEvent]] = field(default_factory=lambda: defaultdict(list))
    gazette: list[AnyItem] = field(default_factory=list)

    outcomes: dict[str, list[Outcome]] = field(default_factory=dict)
    zones: defaultdict[str, list[WonZone]] = field(default_factory=lambda: defaultdict(list))
    readings: defaultdict[str, list[tuple[Hold, Zone]]] = field(default_factory=lambda: defaultdict(list))
    said: set[tuple[str, int | str]] = field(default_factory=set)
    """Complaints that are made once a turn."""
    activity: Counter[str] = field(default_factory=Counter)
    clashes: list[Clash] = field(default_factory=list)

    roster: list[Unit] = field(default_factory=list)
    """Every unit that has been on the map this turn, by slot."""
    fallen: defaultdict[Prince, list[Unit]] = field(default_factory=lambda: defaultdict(list))
    frames: list[tuple[NDArray[np.int64], NDArray[np.int64]]] = field(default_factory=list)
    """For each hour from the turn's start: the slots on the map, and their cells."""
    sighted: defaultdict[Prince, list[Glimpse]] = field(default_factory=lambda: defaultdict(list))
    revealed: defaultdict[Prince, dict[tuple[int, int], Cell]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """By slot and hour: what fights, spies and spells showed."""
    kills: defaultdict[Prince, set[int]] = field(default_factory=lambda: defaultdict(set))
    spied: defaultdict[Prince, dict[int, tuple[int, Stance, TaskKind]]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """By unit id: rank, stance and order."""
    post: Post = field(default_factory=Post)
    """What the host says of this turn's letters."""
    dropped: list[tuple[Errand, Refusal]] = field(default_factory=list)
    """The summonings and castings that could not be done."""
    claim_steps: list[ClaimStep] = field(default_factory=list)
    claims_noted: dict[tuple[str, str], int] = field(default_factory=dict)
    """By city and prince: the points of the last step."""
