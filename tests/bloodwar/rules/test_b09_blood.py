from collections import defaultdict
from itertools import pairwise, product
from statistics import mean

import pytest

from pbem.games.bloodwar.model.events import BloodDelivered, Worshipped
from tests.bloodwar.table import Table, beside, km


def test_b9_1_a_rank_5_hunter_brings_5_ps_home_again_and_again(town):
    gustav = town.prince("Gustav")
    gustav.unit("Cacciatori", rank=5)
    gustav.play("HUNT ALL", hours=12)
    loads = [event.ps for event in gustav.events(BloodDelivered)]
    assert len(loads) >= 3 and set(loads) == {5}
    assert gustav.state.ps == 20 + sum(loads)


def test_b9_1_blood_counts_only_once_it_is_delivered(town):
    gustav = town.prince("Gustav")
    far = max(town.board.cities, key=lambda city: km(city.centre, gustav.state.refuge))
    hunter = gustav.unit("Cacciatori", far.centre, rank=2)
    gustav.play(f"HUNT ALL {far.name}", hours=2)
    assert (gustav[hunter].carried, gustav.state.ps) == (2, 20)
    town.advance(5)
    assert gustav.state.ps == 22


def test_b9_1_a_hunter_picks_a_dense_uncrowded_cell(town):
    gustav = town.prince("Gustav")
    home = gustav.state.refuge
    crowded, quiet = beside(home, 1), beside(home, 2)
    town.paint(3000).paint(10_000, crowded).paint(9000, quiet).roll = 0.99
    gustav.unit("Spie", crowded)
    hunter = gustav.unit("Cacciatori")
    gustav.play("HUNT Cacciatori")
    assert gustav[hunter].cell == quiet


def test_b9_1_a_full_refuge_takes_its_blood_from_the_next_cell(town):
    gustav = town.prince("Gustav")
    town.paint(100, gustav.state.refuge)
    gustav.unit("Spie")
    gustav.unit("Cacciatori", beside(gustav.state.refuge, 3))
    gustav.play("HUNT Cacciatori", hours=4)
    assert gustav.events(BloodDelivered)


def test_b9_1_other_clans_cannot_hunt(game):
    gustav = game.prince("Gustav")
    gustav.unit("Spie")
    gustav.unit("wolf")
    assert gustav.play("HUNT Spie", "HUNT Wolf") == [False, False]


@pytest.mark.parametrize(
    ("density", "others", "chance"),
    [
        (10_000, 0, 6 / 8 * 0.60 * 10 / 12),
        (4000, 0, 6 / 8 * 0.45 * 10 / 12),
        (10_000, 5, 6 / 8 * 0.60 / 1.5 * 10 / 12),
    ],
)
@pytest.mark.parametrize(("luck", "carried"), [(-0.001, 3), (0.001, 0)])
def test_b9_2_scent_density_crowd_and_attack_set_the_chance_of_each_try(
    town, density, others, chance, luck, carried
):
    gustav = town.prince("Gustav")
    ground = beside(gustav.state.refuge, 1)
    town.paint(100).paint(density, ground).roll = chance + luck
    hunter = gustav.unit("Cacciatori", ground, rank=3)  # Scent 6; Attack 9, and 1 for its stance
    for _ in range(others):
        gustav.unit("Spie", ground)
    gustav.play("HUNT Cacciatori")
    assert gustav[hunter].carried == carried


def test_b9_2_what_is_missing_in_the_sixth_hour_is_found(town):
    town.roll = 0.99
    gustav = town.prince("Gustav")
    hunter = gustav.unit("Cacciatori", rank=4)
    gustav.play("HUNT ALL", hours=5)
    assert gustav[hunter].carried == 0
    gustav.play("HUNT ALL")
    assert gustav[hunter].carried == 4


def test_b9_2_ten_thousand_hunts_take_1_to_6_hours_and_about_3_on_average():
    game = Table(inhabitants_per_victim=0)
    gustav = game.prince("Gustav")
    home = gustav.state.refuge
    # Sixty lone hunters, each on a ground within an hour of home: a round trip is the hunt and one hour.
    game.paint(100)
    for across, down in product(range(-4, 5), repeat=2):
        game.world.terrain.density[home[1] + down, home[0] + across] = 10_000 - 250 * (
            abs(across) + abs(down)
        )
    game.paint(7000, home)
    for clan, rank, _ in product(["Cacciatori", "Assassini", "Battitori"], range(1, 11), range(2)):
        gustav.unit(clan, rank=rank)
    gustav.orders("HUNT ALL")
    deliveries = defaultdict(list)
    for _ in range(3):
        game.advance(240)
        for event in gustav.events(BloodDelivered):
            deliveries[event.ps, event.unit.id].append(event.hour)
    hours_by_rank = defaultdict(list)
    for (rank, _), hours in deliveries.items():
        hours_by_rank[rank] += [later - earlier - 1 for earlier, later in pairwise(hours)]
    hunts = [hours for each in hours_by_rank.values() for hours in each]
    assert len(hunts) >= 10_000
    assert (min(hunts), max(hunts)) == (1, 6)
    assert mean(hunts) == pytest.approx(3, abs=0.3)
    assert all(2.4 <= mean(each) <= 3.4 for each in hours_by_rank.values())


@pytest.mark.parametrize(("roll", "items"), [(0.28, 0), (0.29, 1)])
def test_b9_3_a_hunt_that_is_noticed_makes_one_police_item_a_cell_a_day(town, roll, items):
    gustav = town.prince("Gustav", field="police", pi=1)
    ground = beside(gustav.state.refuge, 1)
    town.paint(100).paint(10_000, ground).roll = roll  # 4 / (4 + 9.9) is 0.288
    gustav.unit("Cacciatori", ground, rank=3)
    gustav.play("HUNT ALL", hours=48)
    assert len(gustav.events(BloodDelivered)) > 4
    assert [(item.channel, item.kind, item.cell) for item in gustav.view.news] == [
        ("police", "hunt", ground)
    ] * (2 * items)


def test_b9_4_worshippers_blood_arrives_as_the_turn_starts(game):
    gustav, ada = game.prince("Gustav", ps=0), game.prince("Ada")
    gustav.orders("BIND Spie 5")
    game.advance(1, outside={gustav.state.player: 3})
    assert [event.ps for event in gustav.events(Worshipped)] == [3]
    assert (len(gustav.view.units), ada.state.ps) == (3, 20)


def test_b9_5_health_magic_and_trade_bring_blood_too(town):
    gustav, ada = town.prince("Gustav", field="health", pi=2), town.prince("Ada")
    gustav.unit("Maghi")
    ada.orders("GIVE Gustav 7 PS")
    gustav.play("INFLUENCE Health Verona 1", "CAST ALL Blood", hours=3)
    ledger = {entry.reason: entry.amount for entry in gustav.view.ledger if entry.resource == "ps"}
    assert ledger == {"opening": 20, "trade": 7, "cast": -1, "magic": 2, "health": 10}


def test_b9_hunters_can_choose_from_every_urban_cell_the_densest_first(game):
    terrain = game.world.terrain
    city = terrain.cities[0]
    cells = [(index % terrain.width, index // terrain.width) for index in terrain.urban_cells(city).tolist()]
    expected = sorted(((cell, terrain.density_at(cell)) for cell in cells), key=lambda ground: -ground[1])
    assert len(expected) > 100
    assert next(terrain.each_ground(city)) == expected[0]
    assert list(terrain.each_ground(city)) == list(terrain.each_ground(city)) == expected
