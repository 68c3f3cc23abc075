"""Whatever a user hands in, as HTML."""

import gzip
import io
import os
import re
import zlib

from tuml.errors import InputError, LimitError
from tuml.limits import MAX_DOCUMENT_BYTES
from tuml.readers.convert import convert
from tuml.readers.encoding import decode

Source = str | bytes | os.PathLike[str]

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_SNIFFED = 4096


def _within_limit(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise LimitError(f"the document is larger than {MAX_DOCUMENT_BYTES >> 20} MB, which is the limit")


def unpacked(data: bytes) -> bytes:
    """The content of a gzip file, or the same bytes if they are not one."""
    if data.startswith(b"\x1f\x8b"):
        content = io.BytesIO()
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
                while content.write(file.read(1 << 20)):
                    _within_limit(content.tell())
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"the gzip file is broken ({error})") from error
        return content.getvalue()
    return data


def to_html(source: Source) -> tuple[str, bool]:
    """The HTML, and whether it was converted from another format. A `str` is HTML, never a path."""
    if isinstance(source, os.PathLike):
        _within_limit(os.path.getsize(source))
        with open(source, "rb") as file:
            source = file.read()
    if not isinstance(source, str | bytes):
        raise TypeError(
            f"a document is HTML as str, the bytes of a file, or a pathlib.Path, not {type(source).__name__}"
        )
    _within_limit(len(source))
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
