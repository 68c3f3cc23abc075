"""`tuml show`."""

import os
import shutil
import sys
from typing import Annotated

from typer import Exit, Option

from tuml.cli import options
from tuml.cli.messages import FAILED, say
from tuml.cli.output import opened, protect_inputs
from tuml.cli.progress import Tally
from tuml.errors import TableNotFoundError

_WIDTH_OF_A_PIPE = 200


def show(
    inputs: options.Inputs,
    find: Annotated[
        str | None, Option("--find", metavar="WORDS", help="Show only each document's best table with these words.")
    ] = None,
    field: options.Field = "html",
    all_tables: options.AllTables = False,
    model: options.Model = None,
) -> None:
    """Draw the tables of documents in the terminal, coloured by role.

    \b
    tuml show page.html
    tuml show filing.html --find "revenue by region"
    """
    from tuml.batch.task import lasting_objects

    with lasting_objects():
        from tuml.batch import enrich_paths
        from tuml.batch.inputs import find_files
        from tuml.export.terminal import legend, table_text
        from tuml.pipeline import Enricher

    protect_inputs(None, (file.path for file in find_files(inputs, field)))
    shown = not_found = 0
    with Tally(has_bar=False) as tally, opened(None) as file:
        has_colour = not os.environ.get("NO_COLOR") and (file.isatty() or bool(os.environ.get("FORCE_COLOR")))
        width = shutil.get_terminal_size((_WIDTH_OF_A_PIPE, 0)).columns
        for origin, result in enrich_paths(Enricher(model, all_tables=all_tables), inputs, field=field):
            tally.add(result.notices, result.left_out, origin.bytes_read)
            try:
                tables = [result.find(find)] if find is not None and not result.notices else result.tables
            except TableNotFoundError as error:
                tables, not_found = [], not_found + 1
                for line in str(error).splitlines():
                    say(line)
            for table in tables:
                text = ("\n" if shown else legend() if has_colour else "") + table_text(table, width, has_colour)
                file.write(text.encode(sys.stdout.encoding, "replace"))
                shown += 1
            file.flush()
    if tally.failed or not_found:
        raise Exit(FAILED)
    if not shown:
        say("no tables of data were found")
