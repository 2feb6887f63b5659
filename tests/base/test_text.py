import pytest

from pbem.base.text import decode, slug, tidy


@pytest.mark.parametrize(
    ("encoding", "label"),
    [
        ("utf-8", "iso-8859-1"),
        ("utf-8-sig", None),
        ("utf-16", "us-ascii"),
        ("utf-16-le", None),
        ("utf-16-be", None),
        ("cp1252", "iso-8859-1"),
        ("cp1252", "x-unknown"),
        ("cp1252", "rot13"),
        ("mac-roman", "macintosh"),
        ("utf-7", "utf-7"),
    ],
)
def test_text_is_decoded_whatever_its_label_says(encoding, label):
    assert decode("EMBRACE “Niccolò”".encode(encoding), label) == "EMBRACE “Niccolò”"


def test_tidy_text_has_nothing_invisible():
    assert tidy("a\u202e\x00b\u00a0\tc\r\nd\u2028o\u0300") == "ab  c\nd\nò"


@pytest.mark.parametrize(
    ("name", "expected"), [("Niccolò il Nero", "niccolo-il-nero"), ("../x", "x"), ("東京", "player")]
)
def test_a_slug_is_a_safe_file_name(name, expected):
    assert slug(name) == expected
