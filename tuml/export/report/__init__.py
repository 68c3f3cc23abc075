"""One HTML file for looking at tables and correcting their roles. It opens offline and loads nothing."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import BinaryIO

from tuml.export.report.data import document_data
from tuml.files import PathLike, replacing
from tuml.schema import Result

__all__ = ["document_data", "write_page", "write_report"]

_SCRIPTS = ("tables.js", "labels.js", "grid.js", "inspector.js", "cards.js", "editor.js", "page.js")


def write_report(results: Result | Iterable[Result], path: PathLike) -> None:
    """Write the report of some results. Those enriched with `all_tables` can also show their layout tables."""
    with replacing(path) as file:
        write_page(map(document_data, [results] if isinstance(results, Result) else results), file)


def write_page(documents: Iterable[bytes], file: BinaryIO) -> None:
    """Write the page around what `document_data` gave for each document."""
    before, after = _frame()
    file.write(before)
    for document in documents:
        file.write(document)
    file.write(after)


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _source(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"


@cache
def _frame() -> tuple[bytes, bytes]:
    style, script = _read("page.css"), "\n".join(map(_read, _SCRIPTS))
    policy = (
        f"default-src 'none'; script-src {_source(script)}; style-src {_source(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    page = _read("page.html").format(policy=policy, style=style, script=script, documents="\0")
    before, after = page.split("\0")
    return before.encode(), after.encode()
