"""docs/bloodwar-rules.md stays true to the files."""

import re
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
PAGE = (ROOT / "docs" / "bloodwar-rules.md").read_text(encoding="utf-8")
MAP = [
    line.split("|")[2:5] for line in PAGE.split("## Rulings")[0].splitlines() if re.search(r"\| B\d", line)
]
PARTS = {1: 4, 2: 3, 3: 3, 4: 0, 5: 4, 6: 3, 7: 3, 8: 7, 9: 5, 10: 9, 11: 3, 12: 7, 13: 0, 14: 0, 15: 0}


def paths(cell, folder):
    return [(ROOT if name.startswith("tests/") else folder) / name for name in re.findall("`(.+?)`", cell)]


def test_the_page_maps_every_numbered_rule():
    rules = {f"B{rule}.{part}" for rule, parts in PARTS.items() for part in range(1, parts + 1)}
    rules |= {f"B{rule}" for rule, parts in PARTS.items() if not parts}
    assert {rule for cell, _, _ in MAP for rule in cell.replace(",", " ").split()} == rules


def test_the_code_that_it_names_exists():
    named = [path for _, code, _ in MAP for path in paths(code, ROOT / "pbem" / "games" / "bloodwar")]
    assert named and [path for path in named if not path.exists()] == []


def test_each_rule_has_a_test_in_a_file_that_its_row_names():
    for rules, _, tests in MAP:
        source = "".join(path.read_text(encoding="utf-8") for path in paths(tests, HERE))
        for rule in rules.replace(",", " ").split():
            assert f"def test_{rule.lower().replace('.', '_')}_" in source, rule
