"""`python -m tests.saved` stores a game of each kind as this version writes it. Run it once for a release."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.saved.interface import listing
from tests.saved.playing_on import play_on

TURNS = 8
GAMES = {
    "bloodwar": (["--seats", 4, "--size", "80x80"], 'PROMOTE PRINCE\nSAY GAZETTE "È notte."\n'),
    "bloodwar-italy": (
        ["--seats", 4, "--edition", 2, "--map", "italy", "--name", "Notte"],
        'ALWAYS PROMOTE PRINCE\nSAY FACTION "È notte."\n',
    ),
    "bloodwar-wide": (["--seats", 4, "--size", "520x500"], "PROMOTE PRINCE\n"),
    "prophets": ([], "PASS\n"),
}
"""By the sample's name, which starts with the game's: the flags of `init`, and a sheet left waiting."""


def save(game, directory, target):
    def pbem(*arguments, input=None):
        command = [sys.executable, "-m", "pbem", "--dir", directory, *map(str, arguments)]
        subprocess.run(command, input=input, text=True, check=True)

    flags, sheet = GAMES[game]
    pbem("init", "--game", game.partition("-")[0], "--address", "host@example.org", "--seed", 1, *flags)
    pbem("player", "add", "--email", "ada@example.org", "--name", "Ada", "--lang", "it")
    for _ in range(3):
        pbem("player", "add", "--bot")
    pbem("player", "set", "Ada", "--away", TURNS)
    for turn in range(1, TURNS + 1):
        pbem("gm", "announce", f"Turn {turn} is near.")
        pbem("turn")
    pbem("send")
    pbem("orders", "Ada", "-", input=sheet)
    pbem("backup", target / f"{game}.db.gz")
    shutil.copy(directory / f"turns/{TURNS:04d}/reports/ada.json", target / f"{game}.json")
    further = play_on(target / f"{game}.db.gz")
    (target / f"{game}.next.json").write_text(json.dumps(further, indent=0) + "\n")


if __name__ == "__main__":
    folder = Path(__file__).parent / version("pbem")
    if folder.exists():
        sys.exit(f"{folder} holds released games, which are never replaced. Raise the version first.")
    folder.mkdir()
    (folder / "interface.txt").write_text(listing(Path(__file__).parents[2]))
    for name in GAMES:
        with TemporaryDirectory() as scratch:
            save(name, Path(scratch), folder)
