import pytest

from tests.bloodwar.present import stage


@pytest.fixture(scope="session")
def gustav():
    """After a stormy night. He is shared, so play no further turn with him."""
    return stage.stormy_night()[1]


@pytest.fixture(scope="session", params=["en", "it"])
def mail(gustav, request):
    return stage.letter(gustav, language=request.param)
