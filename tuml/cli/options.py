"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option


def _checked_jobs(jobs: int) -> int:
    if jobs < 1 and jobs != -1:
        raise BadParameter("give the number of workers, or -1 for one on each core")
    return jobs


def _with_quiet_dask(address: str | None) -> str | None:
    """Dask logs tracebacks for faults that tuml reports in a line."""
    if address is not None:
        import logging

        logging.disable()
    return address


Inputs = Annotated[
    list[str],
    Argument(
        metavar="INPUT...",
        show_default=False,
        help="HTML, PDF, DOCX or XLSX files, collections (JSON, JSON Lines, CSV), folders, or - for standard input."
        " Any may be gzipped.",
    ),
]
Output = Annotated[
    Path | None,
    Option(
        "--output", "-o", metavar="FILE", readable=False, help="Write here, replacing the file only once it is whole."
    ),
]
Field = Annotated[str, Option("--field", metavar="NAME", help="The field of a collection's records that holds HTML.")]
Model = Annotated[Path | None, Option("--model", metavar="FILE", help="A model from `tuml train`.")]
SpacyModel = Annotated[
    str | None,
    Option("--spacy-model", metavar="NAME", help="Your own spaCy pipeline, by name or path, for attributes."),
]
AllTables = Annotated[bool, Option("--all-tables", help="Keep the tables judged to be page layout.")]
Jobs = Annotated[
    int, Option("--jobs", "-j", metavar="N", callback=_checked_jobs, help="Worker processes; -1 is one for each core.")
]
Scheduler = Annotated[
    str | None,
    Option(
        "--scheduler", metavar="ADDRESS", callback=_with_quiet_dask, help="Run on the Dask cluster at this address."
    ),
]
