import pytest

from tests.bloodwar.rules.formats import mailed
from tests.bloodwar.table import Table, at, beside

# For each kind of news: a channel that carries it, and who truly causes it, by which order.
TRUTHS = [
    ("hunt", "police", "Cacciatori", "HUNT ALL {cell}"),
    ("fight", "police", "Cacciatori", "STANCE ALL HOSTILE"),
    ("fight", "media", "Cacciatori", "STANCE ALL HOSTILE"),
    ("scandal", "media", "Seduttori", "GATHER ALL"),
    ("werewolf", "occult", "Segugi", "SUMMON ALL"),
    ("shadow", "occult", "Oscurantisti", "SUMMON ALL"),
    ("demon", "occult", "Satanisti", "SUMMON ALL"),
    ("ghost", "occult", "Negromanti", "SUMMON ALL"),
    ("exorcist", "church", "Sacerdoti", "SUMMON ALL"),
]


@pytest.mark.parametrize(("kind", "channel", "culprit", "deed"), TRUTHS)
def test_b10_8_a_report_is_the_same_to_the_byte_whether_an_item_is_true_or_forged(
    kind, channel, culprit, deed
):
    def report(order):
        game = Table()
        reader, lucia = (
            game.prince("Reader", "Mafiosi", channel, pi=1),
            game.prince("Lucia", field=channel, pi=999),
        )
        scene = beside(reader.state.refuge, 2)
        game.paint(5000).paint(10_000, scene).roll = 0.22 if "SUMMON" in deed else 0.25
        lucia.unit(culprit, scene, stance="defensive")
        victim = game.prince("Ada", "Spie")
        if kind == "fight":
            victim.unit("exorcist", scene, stance="defensive")
        lucia.play(order.format(cell=at(scene)), hours=24)
        assert [(item.kind, item.cell) for item in reader.view.news] == [(kind, scene)]
        return reader.view, mailed(game.board, reader.view, "en")

    assert report(f"AT 3 {deed}") == report(f"INFLUENCE {channel} {{cell}} 100 FORGE {kind}")
