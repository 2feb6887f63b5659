import pytest

from tests.bloodwar.table import Table


@pytest.fixture
def town():
    """A world that is all city centre, with loaded dice: stats alone decide sight and blows."""
    game = Table(inhabitants_per_victim=0, victory_share=1).paint(10_000)
    game.roll = 0.0
    return game
