"""A world's tables are read and written by their layout, and their models are made only when asked for."""

import subprocess
import sys

import pytest

from pbem.host.core import games
from pbem.kit.tables import layout_of, layouts_of

TURN = """
import sys
from pbem.cli import main
from sqlmodel import SQLModel

main(["--dir", sys.argv[1], "turn"], standalone_mode=False)
print(*SQLModel.metadata.tables)
"""
each_game = pytest.mark.parametrize("name", ["bloodwar", "prophets"])


@each_game
def test_a_layout_is_that_of_the_model_made_from_it(name):
    tables = games.find(name).storage.world_tables
    assert layouts_of(tables) == [layout_of(model) for model in tables]


def test_a_turn_makes_no_model_of_a_worlds_table(tmp_path):
    for arguments in (["init", "--seats", "2"], ["simulate", "--turns", "1"]):
        subprocess.run([sys.executable, "-m", "pbem", "--dir", tmp_path, *arguments], check=True)

    printed = subprocess.check_output([sys.executable, "-c", TURN, tmp_path], text=True)

    assert "Turn 2 played" in printed
    assert [each for each in printed.split() if each.startswith("bloodwar_")] == ["bloodwar_worship"]
