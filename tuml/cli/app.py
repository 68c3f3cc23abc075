"""The list of commands, and the one place where an error becomes a line and an exit status."""

import os
import signal
import sys

import typer

from tuml.cli import convert, enrich, index, report, search, serve, show, train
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
app.command()(show.show)
app.command()(report.report)
app.command()(convert.convert)
app.command()(train.train)
app.command()(train.evaluate)
app.command()(index.index)
app.command()(search.search)
app.command()(index.delete)
app.command()(serve.serve)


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
    # Like Ctrl-C, a polite kill lets drafts be removed and progress be saved.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="tuml")
    except (TumlError, OSError, MemoryError) as error:
        say(_cause(error))
        _drop_unwritten_output()
        sys.exit(FAILED)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "there is not enough memory" if isinstance(error, MemoryError) else str(error)


def _drop_unwritten_output() -> None:
    """Otherwise Python would report a full disk a second time as it exits."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
