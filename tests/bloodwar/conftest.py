import pytest

from tests.bloodwar.table import Table


@pytest.fixture
def game():
    return Table()
