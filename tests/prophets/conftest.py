import pytest

from tests.prophets.scenes import Scene


@pytest.fixture
def land():
    """The real map, with no piece on it."""
    return Scene()


@pytest.fixture
def plain():
    return Scene(flat=True)
