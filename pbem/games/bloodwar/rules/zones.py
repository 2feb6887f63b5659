"""B10.5: the zone of a bid is its target and all that lies downhill of it, within range."""

import numpy as np

from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.terrain import LEAST_DENSITY, Terrain
from pbem.games.bloodwar.model.zone import Zone
from pbem.games.bloodwar.rules.flood import WALL, flood


def zone_of(terrain: Terrain, target: Cell, refuge: Cell, reach: int, urban_km: int = 0) -> Zone:
    """With `urban_km` it spreads no farther than that, and ends at the countryside."""
    if urban_km:
        return _urban_zone(terrain, target, refuge, reach, urban_km)
    key = (target, refuge, reach)
    if key not in terrain.zones:
        left, top = max(0, refuge[0] - reach), max(0, refuge[1] - reach)
        window = terrain.density[top : refuge[1] + reach + 1, left : refuge[0] + reach + 1]
        if terrain.routes:  # a zone ends at the coast
            window = np.where(window > 0, window, np.uint16(WALL))
        height, width = window.shape
        terrain.zones[key] = Zone(left, top, width, height, flood(window, target[0] - left, target[1] - top))
    return terrain.zones[key]


def _urban_zone(terrain: Terrain, target: Cell, refuge: Cell, reach: int, km: int) -> Zone:
    key = (target, refuge, -reach)
    if key not in terrain.zones:
        left, top = (max(0, here - km, home - reach) for here, home in zip(target, refuge, strict=True))
        right, bottom = (min(here + km, home + reach) + 1 for here, home in zip(target, refuge, strict=True))
        window, (x, y) = terrain.density[top:bottom, left:right], (target[0] - left, target[1] - top)
        walled = np.where(window > LEAST_DENSITY, window, np.uint16(WALL))
        walled[y, x] = window[y, x]
        terrain.zones[key] = Zone(left, top, window.shape[1], window.shape[0], flood(walled, x, y))
    return terrain.zones[key]
