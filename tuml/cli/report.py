"""`tuml report`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from tuml.cli import options
from tuml.cli.messages import FAILED
from tuml.cli.output import opened, protect_inputs
from tuml.cli.progress import Tally
from tuml.errors import TumlError

if TYPE_CHECKING:
    from tuml.batch import Enriched


def report(
    inputs: options.Inputs,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", readable=False, help="The HTML file to write.")],
    field: options.Field = "html",
    model: options.Model = None,
    spacy_model: options.SpacyModel = None,
    jobs: options.Jobs = 1,
) -> None:
    """Write a page for looking at tables and correcting their roles.

    \b
    tuml report page.html -o report.html
    """
    from tuml.batch.task import lasting_objects

    with lasting_objects():
        from tuml.batch import enrich_paths
        from tuml.batch.inputs import find_files
        from tuml.export.report import write_page
        from tuml.pipeline import Enricher

    protect_inputs(output, [*filter(None, [model]), *(file.path for file in find_files(inputs, field))])
    enricher = Enricher(model, spacy_model, all_tables=True)

    def documents(tally: Tally) -> Iterator[bytes]:
        for data, notices, bytes_read in enrich_paths(enricher, inputs, field=field, jobs=jobs, render=_rendered):
            tally.add(notices, 0, bytes_read)
            yield data
        if 0 < tally.documents == tally.failed:
            raise TumlError(f"no document could be read, so {output} was not written")

    with Tally() as tally, opened(output) as file:
        tally.expect(find_files(inputs, field, tally.skip))
        write_page(documents(tally), file)
    if tally.failed:
        raise Exit(FAILED)


def _rendered(enriched: Enriched) -> tuple[bytes, list[str], int]:
    from tuml.export.report import document_data

    return document_data(enriched.result), enriched.result.notices, enriched.origin.bytes_read
