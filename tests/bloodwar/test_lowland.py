import numpy as np
import pytest

from pbem.games.bloodwar.model import lowland
from pbem.games.bloodwar.model.zone import Zone


@pytest.mark.parametrize("left", range(9))
@pytest.mark.parametrize("width", [1, 7, 8, 63, 64])
def test_a_zone_at_any_place_differs_from_the_lowland_cell_by_cell(left, width):
    dice = np.random.default_rng([left, width])
    density = dice.choice(np.array([0, 100, 120, 900], np.uint16), (9, left + width))
    cells = dice.random((6, width)) < 0.5
    padded = np.pad(cells, ((0, 0), (0, 64 - width % 64)))
    zone = Zone(left, 2, width, 6, np.packbits(padded, bitorder="little").tobytes())
    low = lowland.up_to(density, 120)

    differences = lowland.toggled(zone, low)

    expected = cells ^ np.isin(density[zone.window], (100, 120))
    assert np.array_equal(differences.mask(), expected)
    assert differences.size == expected.sum()
    assert lowland.toggled(differences, low) == zone
