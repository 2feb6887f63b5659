"""Games that bots play: `demo` and `simulate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from pbem.cli.setup import game_named
from pbem.cli.shared import adopt, counted, invocation, pass_host, start_log

if TYPE_CHECKING:
    from pbem.host.context import Host


@click.command()
@click.option("--game", metavar="NAME", help="Which installed game to show.")
@click.option("--turns", type=click.IntRange(1, 20), help="By default the game decides.")
@click.option("--seed", type=click.IntRange(0), default=1, help="Another seed, another story.")
def demo(game: str | None, turns: int | None, seed: int) -> None:
    """Play a sample game end to end, in demo/.

    Bots read their mailed reports and reply by SMTP on loopback. It replaces an earlier demo, and
    nothing else. With --dir it plays there.
    """
    from pbem.host import demo as show

    # PBEM_DIR names the GM's real game.
    named = (
        click.get_current_context().find_root().get_parameter_source("directory")
        is ParameterSource.COMMANDLINE
    )
    chosen = game_named(game)
    host = adopt(show.set_up(invocation().directory if named else Path("demo"), chosen, seed))
    start_log(host.directory)
    turns = turns or show.plan_of(chosen).turns
    click.echo(f"Bots play {counted(turns, 'turn')} of {chosen.title} by mail, in {host.directory}")
    for done in show.play(host, turns):
        click.echo(f"Turn {done.turn}: {counted(done.answered, 'mail')} in, {done.mail.delivered} out")
    click.echo(f"\nEvery page:  {host.archive / 'index.html'}")
    click.echo(f"Every mail:  {host.directory / 'mail'}")
    click.echo(f"Open this report in a browser:  {show.best_report(host)}")


@click.command()
@click.option("--turns", type=click.IntRange(1), required=True, help="At most so many.")
@click.option("--no-archive", is_flag=True, help="Leave the rendering to `pbem render`.")
@pass_host
def simulate(host: Host, turns: int, no_archive: bool) -> None:
    """Let bots fill the seats and play this game. Refused if it has a human player."""
    from pbem.host import archiving, roster, simulation
    from pbem.host.acts import Interlude

    for turn in simulation.simulate(host, turns):
        if not no_archive:
            archiving.catch_up(host)
        click.echo(f"Turn {turn} played.")
    with host.reading() as session:
        standing = host.game.standing(Interlude(host, session).play.world)
        winners = [player.name for player in roster.everyone(session) if player.id in standing.winners]
    if standing.ended:
        click.echo(f"The game has ended. Won by: {', '.join(winners) or 'nobody'}.")
    if not no_archive:
        click.echo(host.archive / "index.html")
