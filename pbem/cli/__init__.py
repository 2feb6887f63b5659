"""The `pbem` command. Each subcommand's module is imported only when it is used."""

from pbem.cli.root import main

__all__ = ["main"]
