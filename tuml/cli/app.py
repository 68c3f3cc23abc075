"""The list of commands, and the one place where an error becomes a line and an exit status."""

import os
import sys

import typer

from tuml.cli import enrich
from tuml.cli.messages import FAILED, say
from tuml.errors import TumlError

# Plain help, because importing rich would triple the time that `tuml --help` takes.
app = typer.Typer(
    name="tuml",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(enrich.enrich)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"tuml {version('tuml')}")
        raise typer.Exit


@app.callback()
def _tuml(
    version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Show the version."),
) -> None:
    """Know what each number in a table means."""


def main() -> None:
    try:
        app(prog_name="tuml")
    except TumlError as error:
        say(str(error))
        sys.exit(FAILED)
    except OSError as error:
        say(f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else error.strerror or str(error))
        sys.exit(FAILED)
