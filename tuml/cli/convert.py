"""`tuml convert`."""

import codecs
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from tuml.cli import options
from tuml.cli.output import opened, protect_inputs
from tuml.errors import InputError


def convert(
    document: Annotated[str, Argument(metavar="FILE", help="A PDF, DOCX, XLSX or HTML file, or - for standard input.")],
    output: options.Output = None,
) -> None:
    """Print the HTML that tuml reads a file as, which its offsets index.

    \b
    tuml convert report.pdf -o report.html
    """
    from tuml.limits import MAX_DOCUMENT_BYTES
    from tuml.readers.encoding import decode
    from tuml.readers.sources import to_html

    protect_inputs(output, [document])
    try:
        html, _ = to_html(sys.stdin.buffer.read(MAX_DOCUMENT_BYTES + 1) if document == "-" else Path(document))
    except InputError as error:
        raise InputError(f"{'standard input' if document == '-' else document}: {error}") from error
    data = html.encode(errors="replace")
    with opened(output) as file:
        # A byte-order mark overrules a <meta charset> that no longer holds.
        file.write(data if decode(data) == html else codecs.BOM_UTF8 + data)
