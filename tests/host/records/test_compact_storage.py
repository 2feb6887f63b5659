"""A turn's views and maps are stored beside what they resemble, and come back as they were."""

import msgspec
import pytest

from pbem.host.records import views
from pbem.host.turns import play
from pbem.store import parts
from pbem.store.tables import Role
from tests.host.helpers import sql

NAMES = ("Ada", "Bruno", "Carla")


@pytest.fixture
def wide(new_club):
    """Its map is large enough to have a base, and each prince is about to win a wide zone."""
    club = new_club("bloodwar", seats=3, size=(520, 500))
    for name in NAMES:
        club.join(name, influence="media")
        club.pbem("gm", "grant", name, "300", "pi")
        club.orders(name, "INFLUENCE Media {},{} 200".format(*club.view(name).prince.refuge))
    return club


def test_views_come_back_as_they_were_built_even_after_their_session(wide):
    players, built = [wide.player(name).id for name in NAMES], []
    play.play_turn(wide.host, witness=lambda world: built.extend(wide.host.game.views(world, players)))
    with wide.host.reading() as session:
        stored = [views.latest_stored(session, player) for player in players]
        assert "lowland 100" in parts.get(session, 1, Role.VIEWS)

    assert all(view.zones[0].zone.size > 9000 for view in built)
    unpacked = [views.unpack(wide.host.game, each) for each in stored]
    assert msgspec.msgpack.encode(unpacked) == msgspec.msgpack.encode(built)


def test_a_map_is_not_stored_twice_and_a_rollback_finds_it_and_leaves_nothing(wide):
    blobs = sql(wide, "SELECT digest FROM blob")
    wide.turn()
    sizes = dict(sql(wide, "SELECT name, length(data) FROM part JOIN blob USING (digest) WHERE turn = 1"))
    assert sizes["bloodwar_map"] < sizes["density_bytes"] / 4
    wide.pbem("verify")

    wide.pbem("rollback", "1")

    assert sql(wide, "SELECT role FROM part WHERE turn > 0") == []
    assert len(sql(wide, "SELECT digest FROM blob")) == len(blobs)
    wide.turn()
    wide.pbem("verify")


@pytest.mark.parametrize("role", ["VIEWS", "BASE"])
def test_the_loss_of_what_others_were_stored_beside_is_told_as_damage(wide, role):
    wide.turn()
    sql(wide, "DELETE FROM blob WHERE digest IN (SELECT digest FROM part WHERE role = ?)", role)
    with pytest.raises(parts.Damaged, match="pbem restore"), wide.host.reading() as session:
        parts.get(session, 1, Role.OPENING)
        wide.view("Ada")
