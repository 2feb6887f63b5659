from itertools import combinations, product

import pytest

from pbem.base.errors import WrongUsage
from pbem.games.bloodwar.game import GAME
from pbem.kit.game import Setup
from tests.bloodwar.rules.ground import ARENA
from tests.bloodwar.table import Table, at, beside, km


@pytest.fixture(scope="module")
def board():
    return GAME.board(GAME.new_world(7, GAME.settings(Setup(seats=12))))


def test_b2_1_density_falls_from_10000_in_a_city_to_100_in_the_country(board):
    density = board.density.astype(int)
    assert (density.min(), density.max()) == (100, 10_000)
    assert {(x, y) for y, x in zip(*(density == 10_000).nonzero(), strict=True)} == {
        city.centre for city in board.cities
    }


def test_b2_1_each_other_cell_is_a_neighbour_less_300_to_2300():
    density = Table(cities=1).board.density.astype(int)
    for y, x in zip(*((density > 100) & (density < 10_000)).nonzero(), strict=True):
        drops = density[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] - density[y, x]
        assert ((drops >= 300) & (drops <= 2300)).any()


def test_b2_1_a_city_has_about_250_urban_cells(board):
    assert 200 <= (board.density > 100).sum() / len(board.cities) <= 300


def test_b2_2_two_named_cities_a_seat_20_km_apart_with_2500_cells_each(board):
    assert len({city.name for city in board.cities}) == 24
    assert min(km(one.centre, other.centre) for one, other in combinations(board.cities, 2)) >= 20
    assert board.density.size / 24 == pytest.approx(2500, rel=0.02)


def test_b2_2_a_large_world_never_repeats_a_name():
    cities = GAME.board(GAME.new_world(1, GAME.settings(Setup(seats=60, size=(260, 260))))).cities
    assert len({city.name.casefold() for city in cities}) == 120


def test_b2_2_a_map_too_small_for_its_cities_is_refused_with_a_size_that_fits():
    with pytest.raises(WrongUsage, match="at least 97x97"):
        GAME.new_world(1, GAME.settings(Setup(seats=12, size=(40, 40))))
    assert len(GAME.board(GAME.new_world(1, GAME.settings(Setup(seats=12, size=(97, 97))))).cities) == 24


def test_b2_2_a_district_is_the_cells_nearest_one_city(game):
    for cell in product(range(0, 80, 3), repeat=2):
        nearest = min(km(cell, city.centre) for city in game.board.cities)
        assert km(cell, game.world.terrain.city_of(cell).centre) == nearest


def test_b2_2_the_map_is_bounded(game):
    gustav = game.prince("Gustav")
    scout = gustav.unit("shadow")
    assert gustav.play("MOVE ALL 80,0", "MOVE ALL 0,80", "MOVE ALL 79,79", hours=3) == [False, False, True]
    assert gustav[scout].cell == (79, 79)


@pytest.mark.parametrize(("density", "room"), [(100, 1), (199, 1), (350, 3), (10_000, 100)])
def test_b2_3_a_cell_holds_a_unit_for_100_inhabitants_of_all_owners_together(town, density, room):
    town.paint(density, ARENA)
    princes = town.prince("Gustav"), town.prince("Lucia")
    for prince, side in zip(princes, (-1, 1), strict=True):
        for _ in range(room):
            prince.unit("Spie", beside(ARENA, side))
        prince.orders(f"MOVE ALL {at(ARENA)}")
    town.advance(2)
    assert sum(unit.cell == ARENA for prince in princes for unit in prince.view.units) == room


def test_b2_3_nobody_is_thrown_out_when_density_falls(town):
    gustav = town.prince("Gustav")
    for _ in range(5):
        gustav.unit("Spie", ARENA)
    town.paint(100, ARENA).advance()
    assert [unit.cell for unit in gustav.view.units] == [ARENA] * 5
