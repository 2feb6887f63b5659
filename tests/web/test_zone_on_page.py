"""The page's script puts a wide zone together from the lowland and its differences."""

from tests.bloodwar.present import stage
from tests.bloodwar.table import Table, at

CELLS = """async (script) => {
  const { Zone } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  const zone = new Zone(JSON.parse(document.getElementById("viewer-data").textContent).zones[0]);
  const across = (y) => Array.from({ length: zone.width }, (_, x) => zone.has(zone.left + x, zone.top + y));
  return [zone.left, zone.top, Array.from({ length: zone.height }, (_, y) => across(y).map(Number).join(""))];
}"""


def test_a_page_has_every_cell_of_a_wide_zone(visit, tmp_path):
    game = Table(cities=12, width=300, height=290)
    gustav = game.prince("Gustav", pi=300)
    gustav.play(f"INFLUENCE Media {at(gustav.state.refuge)} 200", hours=3)
    [won] = gustav.view.zones
    assert stage.report(gustav).viewer.zones[0].lowland
    (tmp_path / "page.html").write_text(stage.press(game).copy(gustav.view, stage.frame_for(gustav)).html)
    script = stage.TEMPLATES.environment("en").globals["scripts"]("bloodwar/viewer/unpack.js")

    shown = visit(tmp_path / "page.html").evaluate(CELLS, f"{script}\nexport {{ Zone }};")

    rows = ["".join(map(str, row)) for row in won.zone.mask().astype(int)]
    assert shown == [won.zone.left, won.zone.top, rows]
