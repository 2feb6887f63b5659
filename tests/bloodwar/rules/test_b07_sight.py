import random

import numpy as np
import pytest

from pbem.games.bloodwar.rules.scent_field import Places, best_scents
from tests.bloodwar.rules.ground import ARENA
from tests.bloodwar.table import Table, at, beside, km


@pytest.mark.parametrize(("away", "seen"), [(0, True), (2, True), (3, False)])
def test_b7_1_scent_less_distance_must_beat_obfuscation(town, away, seen):
    gustav, lucia = town.prince("Gustav"), town.prince("Lucia")
    gustav.unit("Segugi", ARENA)  # Scent 8
    beast = lucia.unit("Animalisti", beside(ARENA, away, -away))  # Obfuscation 5
    town.advance(1)
    assert (beast in gustav.sees) is seen


def test_b7_1_the_keenest_nose_reaches_only_5_km(town):
    gustav, lucia = town.prince("Gustav"), town.prince("Lucia")
    gustav.unit("Segugi", ARENA, rank=50)
    near = lucia.unit("Cacciatori", beside(ARENA, -5, 5))
    lucia.unit("Cacciatori", beside(ARENA, 6))
    town.advance(1)
    assert gustav.sees == {near}


def test_b7_1_the_prince_watches_from_the_refuge_only_while_off_the_map(town):
    gustav, lucia = town.prince("Gustav"), town.prince("Lucia")  # Scent 7
    near = lucia.unit("Cacciatori", beside(gustav.state.refuge, 4))  # Obfuscation 2
    lucia.unit("Cacciatori", beside(gustav.state.refuge, 5))
    town.advance(1)
    assert gustav.sees == {near}
    gustav.play("EMERGE", f"MOVE PRINCE {at(beside(gustav.state.refuge, 0, 6))}")
    assert gustav.sees == set()


@pytest.mark.parametrize(("kind", "chance"), [("Spie", 0.45), ("Animalisti", 0.72), ("shadow", 0)])
def test_b7_1_a_prince_rolls_one_d10_against_another_once_an_hour_however_many_watch(town, kind, chance):
    town.roll = None
    gustav, lucia = town.prince("Gustav"), town.prince("Lucia")
    for _ in range(10):
        gustav.unit("Segugi", ARENA)
    for _ in range(80):
        lucia.unit(kind, ARENA)
    town.advance(50)
    glimpses = (gustav.view.tracks.array()[10:, 1:, 0] >= 0).sum()
    assert glimpses / (80 * 50) == pytest.approx(chance, abs=0.025)


def test_b7_1_an_attacker_is_always_seen(town):
    gustav, ada = town.prince("Gustav"), town.prince("Ada", "Assassini")
    gustav.unit("Cacciatori", ARENA)
    shadow = ada.unit("shadow", ARENA, rank=20)
    town.advance(1)
    assert gustav.sees == {shadow}


def test_b7_1_whoever_fills_a_cell_that_bars_the_way_is_seen(game):
    gustav, lucia = game.prince("Gustav"), game.prince("Lucia")
    gustav.unit("Cacciatori", ARENA)
    in_the_way = lucia.unit("shadow", beside(ARENA, 1))
    lucia.unit("shadow", beside(ARENA, -1))
    gustav.play(f"MOVE ALL {at(beside(ARENA, 3))}")
    assert gustav.sees == {in_the_way}


@pytest.mark.parametrize("seed", range(25))
def test_b7_1_the_scent_field_agrees_with_trying_every_pair(seed):
    rng = random.Random(seed)
    side, owners = rng.choice([3, 13, 30, 70]), rng.randint(1, 5)
    watchers = [
        ((rng.randrange(side), rng.randrange(side)), rng.randrange(owners), rng.randint(1, 25))
        for _ in range(rng.randint(2, 90))
    ]
    targets = watchers[: rng.randint(1, len(watchers))]
    expected = {}
    for cell, owner, scent in watchers:
        for index, (there, other, _) in enumerate(targets):
            if other != owner and km(cell, there) <= 5:
                expected[owner, index] = max(scent - km(cell, there), expected.get((owner, index), -99))

    def places(units):
        return Places(np.array([unit[0] for unit in units]), np.array([unit[1] for unit in units]))

    found = best_scents(places(watchers), places(targets), lambda wanted: [watchers[i][2] for i in wanted])
    assert sorted(zip(*(column.tolist() for column in found), strict=True)) == sorted(
        (*key, value) for key, value in expected.items()
    )


def test_b7_2_a_unit_is_listed_once_where_last_seen_and_its_track_has_only_the_hours_seen(town):
    gustav, lucia = town.prince("Gustav"), town.prince("Lucia")
    gustav.unit("Segugi", (20, 70), rank=20)
    walker = lucia.unit("Seduttori", (10, 70), name="Secret")
    lucia.play("MOVE ALL 79,70", hours=5)
    [seen] = gustav.view.sightings
    assert (seen.id, seen.kind, seen.owner, seen.cell, seen.hour) == (
        walker,
        "Seduttori",
        "Lucia",
        (22, 70),
        3,
    )
    assert seen.dossier is None
    assert gustav.view.tracks.array()[1, :, 0].tolist() == [-1, -1, 18, 22, -1, -1]


def test_b7_2_sightings_and_ids_do_not_tell_which_unit_is_older(town):
    gustav, lucia = town.prince("Gustav"), town.prince("Lucia")
    gustav.unit("Segugi", ARENA)
    by_age = [lucia.unit("Cacciatori", ARENA) for _ in range(20)]
    town.advance(1)
    assert [seen.id for seen in gustav.view.sightings] == gustav.view.in_sight == sorted(by_age) != by_age


ABOUT_A_UNIT = [
    "FOLLOW Mage {}",
    "MOVE Mage 50,62 THEN FOLLOW {}",
    "CAST Mage Forces ON {}",
    "MOVE {} Verona",
    "PROMOTE {}",
    "DISMISS Mage+{}",
    "HONOUR Ada {}",
    "EXECUTE {}",
]


@pytest.mark.parametrize("line", ABOUT_A_UNIT)
def test_b7_3_an_unseen_unit_and_one_that_does_not_exist_get_the_same_answer(line):
    def answers(it_exists):
        game = Table().paint(10_000)
        orlok, ada = game.prince("Orlok", "Nephandi"), game.prince("Ada", "Assassini")
        game.gm("proclaim", "Orlok")
        orlok.unit("Nephandi", ARENA, rank=3, name="Mage")
        hidden = ada.unit("Oscurantisti", ARENA, rank=30, stance="peaceful")
        ada.play(*([] if it_exists else ["DISMISS ALL"]))
        receipt = orlok.dry_run(line.format(hidden))
        orlok.play(line.format(hidden), hours=3)
        return receipt, orlok.view, game.board

    assert answers(it_exists=True) == answers(it_exists=False)


def test_b7_3_the_chance_quoted_for_a_summoning_does_not_betray_an_unseen_aura(town):
    gustav, orlok = town.prince("Gustav"), town.prince("Orlok", "Nobili")
    gustav.unit("Segugi", ARENA)
    orlok.unit("Nobili", ARENA, rank=30, stance="defensive")
    orlok.orders("USE ALL")
    gustav.play("AT 3 SUMMON ALL", hours=3)
    assert not gustav.sees
    assert "45%" in gustav.outcomes()[0][1]


def test_b7_3_a_bids_outcome_does_not_betray_a_rival(town):
    gustav, lucia = town.prince("Gustav", pi=50), town.prince("Lucia", pi=50)
    lucia.orders("INFLUENCE Media 50,62 30")
    gustav.play("AT 2 INFLUENCE Media 50,62 10", "AT 2 INFLUENCE Media 50,63 10", hours=2)
    contested, alone = (text for _, text in gustav.outcomes())
    assert contested.replace("50,62", "50,63") == alone
