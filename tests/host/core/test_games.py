import re
from pathlib import Path
from types import SimpleNamespace

import pbem
from pbem.host.core import games
from pbem.kit.game import Game


def test_no_source_of_the_host_names_a_game():
    package = Path(pbem.__file__).parent
    names = re.compile("|".join(set(games.installed()) - {"toy"}), re.IGNORECASE)
    ours = (path for path in package.rglob("*.py") if not path.is_relative_to(package / "games"))
    sources = [path for path in ours if not path.is_relative_to(package / "compat")]
    sources += (package.parent / "templates/host").rglob("*.*")
    assert len(sources) > 100 and names.search("BloodWar")
    assert [path for path in sources if names.search(path.read_text(encoding="utf-8"))] == []


def test_the_default_game_is_the_one_that_its_package_puts_forward(tmp_path, monkeypatch):
    assert games.default().name == "bloodwar"
    metadata = tmp_path / "pbem-0.1.0.dist-info"
    metadata.mkdir()
    (metadata / "entry_points.txt").write_text("[pbem.default_game]\ntoy = toygame.game:GAME\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert games.default().name == "toy"


def test_a_game_with_only_what_the_first_release_asked_for_is_played_and_mailed(new_club, monkeypatch):
    released = (Path(pbem.__file__).parents[1] / "tests/saved/0.1.0/interface.txt").read_text()
    toy = games.find("toy")
    added = {name for name in vars(Game) if not name.startswith("_") and f"game:Game.{name}" not in released}
    first = {"join_arguments", "gm_commands", "locale", "templates", "fixed_seats", "bots_mind_silent"}
    plain = SimpleNamespace(
        **{name: getattr(toy, name) for name in {*dir(toy)} - (added - first) if name[0] != "_"}
    )
    assert not hasattr(plain, "fold_view") and not hasattr(plain, "letters")
    monkeypatch.setattr(games, "entry_points", lambda **_: [SimpleNamespace(load=lambda: plain)])
    monkeypatch.setattr(games, "find", games.find.__wrapped__)

    club = new_club()
    club.join("Ada")
    club.pbem("turn")
    club.pbem("send")

    assert any("turn 1" in mail["Subject"] for mail in club.delivered())
