"""A turn's positions, hour by hour, and the part of them that one prince saw."""

import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.journal import Journal
from pbem.games.bloodwar.model.state import Prince, Unit
from pbem.games.bloodwar.views.types import Dossier, Sighting, Tracks

_UNSEEN = -1


def _packed(cell: Cell | None) -> int:
    return _UNSEEN if cell is None else cell[0] | cell[1] << 16


class TurnTracks:
    """Where every unit was at each hour's sight roll. A cell is x and y packed into one number."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._ids = np.array([unit.id for unit in journal.roster], np.int64)
        self._cells = np.full((len(journal.roster), max(1, len(journal.frames))), _UNSEEN, "<i4")
        for frame, (slots, cells) in enumerate(journal.frames):
            self._cells[slots, frame] = cells[:, 0] | cells[:, 1] << 16
        self._dossiers: dict[tuple[object, ...], Dossier] = {}

    def of_everyone(self) -> Tracks:
        order = np.argsort(self._ids)
        return self._tracks(order, self._cells[order])

    def as_seen_by(self, prince: Prince, own: list[Unit]) -> tuple[list[Sighting], Tracks]:
        """Sorted by id, since any other order would tell which units are older."""
        slots, cells = self._glimpses(prince)
        own = [unit for unit in own if unit.slot >= 0]
        own_slots = np.array([unit.slot for unit in own], np.int64)
        own_cells = self._cells[own_slots]
        # Flight and magic can move a unit after the hour's roll.
        own_cells[:, -1] = [_packed(unit.cell if unit.on_map else None) for unit in own]
        tracks = self._tracks(np.concatenate([own_slots, slots]), np.concatenate([own_cells, cells]))
        return self._sightings(prince, slots, cells), tracks

    def _glimpses(self, prince: Prince) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The foreign slots that a prince saw, and a row of cells for each."""
        journal = self._journal
        # Within an hour crowds come before the roll, and fights after it. The latest place wins.
        glimpses = sorted(journal.sighted[prince], key=lambda glimpse: glimpse.cell is None)
        counts = [len(glimpse.slots) for glimpse in glimpses]
        hours = np.array([glimpse.hour for glimpse in glimpses], np.int64).repeat(counts)
        met_at = np.array([_packed(glimpse.cell) for glimpse in glimpses], np.int64).repeat(counts)
        revealed = [(*key, _packed(cell)) for key, cell in journal.revealed[prince].items()]
        shown = np.array(revealed, np.int64).reshape(-1, 3)
        slots = np.concatenate([*(glimpse.slots for glimpse in glimpses), shown[:, 0]])
        frames = np.concatenate([hours, shown[:, 1]]) - journal.first_hour
        places = np.concatenate([met_at, shown[:, 2]])

        known = np.flatnonzero(np.bincount(slots))
        known = known[np.argsort(self._ids[known])]
        row = np.empty(len(self._ids), np.int64)
        row[known] = np.arange(len(known))
        cells = np.full((len(known), self._cells.shape[1]), _UNSEEN, "<i4")
        cells[row[slots], frames] = np.where(places == _UNSEEN, self._cells[slots, frames], places)
        return known, cells

    def _sightings(
        self, prince: Prince, slots: NDArray[np.int64], cells: NDArray[np.int32]
    ) -> list[Sighting]:
        journal = self._journal
        frames = cells.shape[1] - 1 - np.argmax(cells[:, ::-1] != _UNSEEN, axis=1)
        last = cells[np.arange(len(slots)), frames]
        places = zip((last & 0xFFFF).tolist(), (last >> 16).tolist(), strict=True)
        units = map(journal.roster.__getitem__, slots.tolist())
        kills, spied = journal.kills[prince], journal.spied[prince]
        return [
            Sighting(
                unit.id,
                unit.kind.key,
                unit.owner.name,
                cell,
                hour,
                unit.id in kills,
                self._dossier(prince, unit) if unit.id in spied else None,
            )
            for unit, cell, hour in zip(units, places, (frames + journal.first_hour).tolist(), strict=True)
        ]

    def _dossier(self, prince: Prince, unit: Unit) -> Dossier:
        rank, stance, order = self._journal.spied[prince][unit.id]
        key = (unit.kind, rank, stance, order)
        if key not in self._dossiers:
            self._dossiers[key] = Dossier(rank, unit.kind.stats.at_rank(rank), stance, order)
        return self._dossiers[key]

    def _tracks(self, slots: NDArray[np.int64], cells: NDArray[np.int32]) -> Tracks:
        return Tracks(self._journal.first_hour, cells.shape[1], self._ids[slots].tolist(), cells.tobytes())
