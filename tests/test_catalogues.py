from string import Formatter

import pytest

from pbem.base.i18n import msg, nmsg, translator
from tests import catalogues

DOMAINS = [None, *catalogues.GAMES]


def gaps(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} - {"n"}


def test_every_sentence_has_an_italian_translation():
    assert catalogues.missing(catalogues.sources()) == []


@pytest.mark.parametrize("game", DOMAINS)
def test_no_translation_is_left_over(game):
    assert catalogues.unused(game) == []


@pytest.mark.parametrize("game", DOMAINS)
def test_translations_are_filled_in_and_keep_the_gaps(game):
    for english, italian in catalogues.entries(game).items():
        forms = zip(english, italian, strict=True) if isinstance(english, tuple) else [(english, italian)]
        for source, translation in forms:
            assert translation, source
            assert gaps(translation) == gaps(source), source


def test_lists_and_decimals_follow_the_language():
    sentence = msg("{one} or {other}", one=["a", "b", "c"], other=1.5)
    assert translator("en")(sentence) == "a, b and c or 1.5"
    assert translator("it")(sentence) == "a, b e c o 1,5"


def test_what_fills_a_gap_is_never_read_as_a_pattern():
    assert translator("en")(nmsg("{n} {who}", "{n} × {who}", 2, who="{n.real}")) == "2 × {n.real}"


@pytest.mark.parametrize(
    ("n", "italian"),
    [(1, "1 unità difende."), (2, "2 unità difendono."), (10**6, "1000000 unità difendono.")],
)
def test_italian_plurals(n, italian):
    tr = translator("it", catalogues.ROOT / "pbem/games/bloodwar/locale")
    assert tr(nmsg("{n} unit defends.", "{n} units defend.", n)) == italian
