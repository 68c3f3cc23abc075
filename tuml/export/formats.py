"""The formats of `tuml enrich --format`, other than Watson's JSON."""

from collections.abc import Callable, Iterable
from typing import Any, BinaryIO, NamedTuple

from tuml.export import chunks, facts, markdown, xlsx
from tuml.schema import Result


class Streamed(NamedTuple):
    """A file that is its header followed by each document's bytes."""

    header: bytes
    render: Callable[[Result], bytes]


class Whole(NamedTuple):
    """A file that cannot be appended to. `render` may run in a worker; `write` takes all that it returned."""

    render: Callable[[Result], Any]
    write: Callable[[Iterable[Any], BinaryIO], None]


FORMATS: dict[str, Streamed | Whole] = {
    "facts": Streamed(facts.CSV_HEADER, facts.csv_rows),
    "markdown": Streamed(b"", markdown.document_bytes),
    "chunks": Streamed(b"", chunks.json_lines),  # also takes `max_chars`
    "xlsx": Whole(xlsx.sheets_of, xlsx.write_sheets),
}
