"""Whatever a user hands in, as HTML."""

import io
import os
import re
from collections.abc import Iterable

from tuml.errors import InputError, LimitError
from tuml.limits import MAX_DOCUMENT_BYTES
from tuml.readers.convert import convert
from tuml.readers.encoding import decode
from tuml.readers.streams import read_blocks

Source = str | bytes | os.PathLike[str]

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_SNIFFED = 4096


def within_limit(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise LimitError(f"the document is larger than {MAX_DOCUMENT_BYTES >> 20} MB, which is the limit")


def joined(blocks: Iterable[bytes]) -> bytes:
    """One document from its blocks, refused as soon as it is past the limit."""
    content = io.BytesIO()
    for block in blocks:
        content.write(block)
        within_limit(content.tell())
    return content.getvalue()


def unpacked(data: bytes) -> bytes:
    """The content of a gzip file, or the same bytes if they are not one."""
    return joined(read_blocks(io.BufferedReader(io.BytesIO(data))))


def to_html(source: Source) -> tuple[str, bool]:
    """The HTML, and whether it was converted from another format. A `str` is HTML, never a path."""
    if isinstance(source, os.PathLike):
        within_limit(os.path.getsize(source))
        with open(source, "rb") as file:
            source = file.read()
    if not isinstance(source, str | bytes):
        raise TypeError(
            f"a document is HTML as str, the bytes of a file, or a pathlib.Path, not {type(source).__name__}"
        )
    within_limit(len(source))
    if isinstance(source, str):
        return source, False
    data = unpacked(source)
    if (converted := convert(data)) is not None:
        return converted, True
    html = decode(data)
    if not html or html.isspace():
        raise InputError("the file is empty")
    start = html[:_SNIFFED]
    if len(_CONTROL.findall(start)) > len(start) / 50:
        raise InputError("the file is binary; tuml reads HTML, PDF, DOCX and XLSX")
    return html, False
