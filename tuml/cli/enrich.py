"""`tuml enrich`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Exit, Option

from tuml.cli import options
from tuml.cli.messages import FAILED
from tuml.cli.output import is_standard_output, protect_inputs


class Format(StrEnum):
    JSON = "json"
    FACTS = "facts"
    MARKDOWN = "markdown"
    CHUNKS = "chunks"
    XLSX = "xlsx"


_FORMAT_OF_SUFFIX = {".csv": Format.FACTS, ".md": Format.MARKDOWN, ".xlsx": Format.XLSX}

_FormatOption = Annotated[
    Format | None,
    Option(
        "--format", help="facts is CSV, one row a value. The default is json, unless -o ends in .csv, .md or .xlsx."
    ),
]
_ChunkSize = Annotated[
    int | None, Option("--chunk-size", metavar="N", help="The most characters in one of the chunks.")
]


def enrich(
    inputs: options.Inputs,
    output: options.Output = None,
    field: options.Field = "html",
    asked_format: _FormatOption = None,
    chunk_size: _ChunkSize = None,
    extended: Annotated[
        bool, Option("--extended", help="Add confidences, quantities and periods to the JSON.")
    ] = False,
    all_tables: options.AllTables = False,
    model: options.Model = None,
    spacy_model: options.SpacyModel = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    resume: Annotated[bool, Option("--resume", help="Go on from where a run with the same -o stopped.")] = False,
) -> None:
    """Find the tables of documents, in Watson's schema.

    \b
    tuml enrich page.html
    tuml enrich docs.jsonl --field html -o enriched.jsonl
    tuml enrich filings/ --jobs 8 -o filings.jsonl.gz
    """
    name = output.name.lower() if output else ""
    chosen = asked_format or _FORMAT_OF_SUFFIX.get(Path(name.removesuffix(".gz")).suffix, Format.JSON)
    if chosen is Format.XLSX and (name.endswith(".gz") or (is_standard_output(output) and sys.stdout.isatty())):
        raise BadParameter("a workbook needs a plain file; add -o FILE.xlsx", param_hint="--output")
    if chunk_size is not None:
        _check_chunk_size(chunk_size, chosen)

    from tuml.batch.task import lasting_objects

    with lasting_objects():
        from tuml.cli.enrich_run import Run
        from tuml.cli.rendering import Rendering
        from tuml.pipeline import Enricher

    enricher = Enricher(model, spacy_model, all_tables=all_tables)
    is_alone = len(inputs) == 1 and (inputs[0] == "-" or not Path(inputs[0]).is_dir())
    rendering = Rendering(chosen.value, field, extended, chunk_size, is_alone, name.endswith(".gz"))
    run = Run(enricher, inputs, rendering, jobs, scheduler, model, spacy_model)
    protect_inputs(output, [*filter(None, [model])])
    protect_inputs(output, (file.path for file in run.files()))
    if resume and (obstacle := run.obstacle_to_resuming(output)):
        raise BadParameter(obstacle, param_hint="--resume")
    if not run.write(output, resume=resume):
        raise Exit(FAILED)


def _check_chunk_size(size: int, chosen: Format) -> None:
    from tuml.export.chunks import SMALLEST_SIZE

    if chosen is not Format.CHUNKS:
        raise BadParameter("it applies only to --format chunks", param_hint="--chunk-size")
    if size < SMALLEST_SIZE:
        raise BadParameter(f"a chunk needs at least {SMALLEST_SIZE} characters", param_hint="--chunk-size")
