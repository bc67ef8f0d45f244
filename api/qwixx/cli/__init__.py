"""The `qwixx` command."""

import gc
import pkgutil
from typing import Any

import click

from qwixx.config import SettingError
from qwixx.problems import Problem

# A command's module is imported only to run it, so `check` and `--help` load no web or SQL code.
COMMANDS = {
    "serve": ("qwixx.cli.serve:serve", "Migrate the database, then serve the API and the pages."),
    "keys": ("qwixx.cli.keys:keys", "Create, list and revoke keys."),
    "check": ("qwixx.cli.check:check", "Judge a sheet, a table or a game in a JSON file."),
    "rebuild": ("qwixx.cli.rebuild:rebuild", "Recompute leaderboards, ratings and final ranks."),
    "import": ("qwixx.cli.imports:import_", "Import results or entrants from a file."),
    "export": ("qwixx.cli.archives:export", "Write a whole tournament to one JSON archive."),
    "restore": ("qwixx.cli.archives:restore", "Restore a tournament from its archive."),
    "backup": ("qwixx.cli.backup:backup", "Copy the SQLite database, even while it is served."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(COMMANDS[cmd_name][0]) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        # At the default of 700, collecting garbage takes a tenth of the time to start.
        gc.set_threshold(50_000)
        try:
            return super().invoke(ctx)
        except (SettingError, Problem) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="qwixx-referee", prog_name="qwixx")
def main() -> None:
    """A referee for the dice game Qwixx: judges moves and scoresheets, and runs tournaments."""
