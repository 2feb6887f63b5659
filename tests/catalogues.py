"""Compares the sentences in the source with the Italian catalogues.

`python -m tests.catalogues [PATH...]` prints the entries that are missing, ready to fill in.
"""

import sys
from functools import cache
from pathlib import Path

from babel.messages import pofile
from babel.messages.extract import extract

ROOT = Path(__file__).parent.parent
GAMES = sorted(path.parent.name for path in ROOT.glob("pbem/games/*/game.py"))
KEYWORDS = {"msg": None, "_": None, "gettext": None, "nmsg": (1, 2), "ngettext": (1, 2)}


def game_of(path):
    """The game that a source file belongs to; None for the host."""
    parts = path.relative_to(ROOT).parts
    if parts[:2] == ("pbem", "games") and len(parts) > 3:
        return parts[2]
    return parts[1] if parts[0] == "templates" and parts[1] != "host" else None


def sources():
    return sorted([*ROOT.glob("pbem/**/*.py"), *ROOT.glob("templates/**/*.j2")])


@cache
def sentences(path):
    method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
    with path.open("rb") as file:
        found = extract(method, file, KEYWORDS, options={"silent": "false"})
        return [message for _, message, _, _ in found]


@cache
def entries(game):
    folder = ROOT / "pbem" / (f"games/{game}" if game else "") / "locale" / "it"
    found = {}
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            found |= {each.id: each.string for each in pofile.read_po(file, abort_invalid=True) if each.id}
    return found


def missing(paths):
    return list(
        dict.fromkeys(
            sentence
            for path in paths
            for sentence in sentences(path)
            if sentence not in entries(game_of(path)) and sentence not in entries(None)
        )
    )


def unused(game):
    in_reach = (path for path in sources() if game is None or game_of(path) == game)
    used = {sentence for path in in_reach for sentence in sentences(path)}
    return [sentence for sentence in entries(game) if sentence not in used]


if __name__ == "__main__":
    roots = [Path(argument).resolve() for argument in sys.argv[1:]] or [ROOT]
    for sentence in missing(path for path in sources() if any(map(path.is_relative_to, roots))):
        if isinstance(sentence, tuple):
            singular, plural = map(pofile.escape, sentence)
            print(f'msgid {singular}\nmsgid_plural {plural}\nmsgstr[0] ""\nmsgstr[1] ""\n')
        else:
            print(f'msgid {pofile.escape(sentence)}\nmsgstr ""\n')
