import io

import msgspec
import numpy as np
import pytest
from PIL import Image, ImageColor

from pbem.games.bloodwar.game import GAME
from pbem.games.bloodwar.present import canvas, maps
from pbem.games.bloodwar.present.atlas import Atlas
from tests.bloodwar.present.stage import TEMPLATES, beside, report
from tests.bloodwar.table import Table


def picture(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def ink_at(page, cell):
    colour = picture(page.images["near"]).getpixel(tuple(map(round, page.context["window"].centre(cell))))
    return next((name for name, ink in canvas.INKS.items() if ImageColor.getrgb(ink) == colour), None)


def test_own_and_seen_units_are_drawn_on_their_cells(game):
    gustav, ada = game.prince("Gustav"), game.prince("Ada", "Battitori")
    mine, hers = beside(gustav.state.refuge, 5, -2), beside(gustav.state.refuge, 4, -4)
    gustav.unit("Segugi", mine, rank=20, stance="peaceful")
    ada.unit("Battitori", hers, stance="peaceful")
    game.advance(hours=1)
    page = report(gustav)
    inks = [ink_at(page, cell) for cell in (mine, hers, gustav.state.refuge, beside(mine, 0, 5))]
    assert inks == ["own", "foe", "text", None]


def test_marks_that_mean_different_things_differ_in_shape():
    near = [
        maps.REFUGE,
        maps.PRINCE,
        maps.VAMPIRES,
        maps.CREATURES,
        maps.SEEN,
        maps.FIGHT,
        maps.BID,
        maps.ROUTE,
    ]
    world = [maps.REFUGE, maps.UNITS, maps.SEEN, maps.RANGE, *maps.FACTION_CITIES.values()]
    both = [maps.FREE_CITY, maps.OWN_CITY, canvas.ZONE]
    for marks in ([*near, maps.HELD_CITY, *both], [*world, *both]):
        assert len({mark.shape for mark in marks}) == len(marks)


def test_the_zone_of_a_won_bid_is_hatched_and_nothing_else_is(gustav):
    presenter, view = GAME.presenter(gustav.table.board), gustav.view
    pages = [
        presenter.report(each, TEMPLATES.translator("en"), None)
        for each in (view, msgspec.structs.replace(view, zones=[]))
    ]
    window, zone = pages[0].context["window"], view.zones[0].zone
    assert window == pages[1].context["window"]
    ground = (canvas.LEFT, canvas.TOP, canvas.LEFT + window.size[0], canvas.TOP + window.size[1])
    hatched, plain = (np.asarray(picture(page.images["near"]).crop(ground)) for page in pages)
    changed = np.argwhere((hatched != plain).any(axis=2)) // int(window.scale)
    cells = {(window.west + x, window.north + y) for y, x in changed.tolist()}
    assert len(cells) > 100
    assert all(cell in zone for cell in cells)


def test_the_near_map_widens_for_a_neighbour_but_not_for_the_far_side_of_the_world():
    game = Table(width=300, height=300)
    gustav = game.prince("Gustav")
    x, y = home = gustav.state.refuge
    close, far = (x + (30 if x < 150 else -30), y), (299 if x < 150 else 0, y)
    gustav.unit("Maghi", close)
    gustav.unit("Maghi", far)
    window = report(gustav).context["window"]
    assert [cell in window for cell in (home, close, far)] == [True, True, False]


@pytest.mark.parametrize(("width", "height"), [(20, 20), (20, 900), (900, 20)])
def test_a_world_of_any_shape_is_drawn_within_the_same_bounds(width, height):
    gustav = Table(seats=1, cities=1, width=width, height=height).prince("Gustav")
    for png in report(gustav).images.values():
        assert picture(png).width == canvas.WIDTH
        assert picture(png).height < 800


def test_reports_and_rules_agree_on_whose_district_a_cell_is_in(game):
    atlas, terrain = Atlas(game.board), game.world.terrain
    cells = [(x, y) for x in range(0, 80, 3) for y in range(80)]
    assert [atlas.district(cell).name for cell in cells] == [terrain.city_of(cell).name for cell in cells]
