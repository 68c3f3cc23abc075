"""From the paths that a user names to a stream of documents: files, folders, collections and standard input."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

from tuml.errors import InputError
from tuml.readers.csv_records import looks_like_csv, read_csv
from tuml.readers.json_records import looks_like_json, read_json
from tuml.readers.records import Entry, MissingFieldError, Record
from tuml.readers.sources import Source, joined, within_limit
from tuml.readers.streams import peek, read_blocks

STANDARD_INPUT = "-"

_Reader = Callable[[Iterator[bytes], str], Iterator[Entry]]
_DOCUMENTS = {".html", ".htm", ".xhtml", ".pdf", ".docx", ".xlsx"}
_COLLECTIONS: dict[str, _Reader] = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".csv", ".tsv"), read_csv),
}
_RECORDS_PROBED = 100


class Origin(NamedTuple):
    """Where a document came from."""

    path: str
    line: int = 0  # in a collection, where the record starts
    number: int = 0  # in a collection, which record it is, from 1
    document_id: str | None = None
    record: Record | None = None
    bytes_read: int = 0  # of all the inputs, up to about here

    @property
    def name(self) -> str:
        """A record's `document_id`, else the path, with the number of a record after `#`."""
        return self.document_id or (f"{self.path}#{self.number}" if self.number else self.path)

    @property
    def place(self) -> str:
        """Where a person would look for it."""
        path = "standard input" if self.path == STANDARD_INPUT else self.path
        if self.number > self.line > 0:  # several records share a line
            return f"{path}, line {self.line}, record {self.number}"
        return f"{path}, line {self.line}" if self.line else path


class Item(NamedTuple):
    """A document on its way to a worker, or the reason why there is none."""

    origin: Origin
    document: Source = ""
    fault: str = ""


class File(NamedTuple):
    path: str
    fault: str = ""


def cause_of(error: Exception) -> str:
    """An error's words, without the path that the system's errors repeat."""
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


def find_files(
    paths: Iterable[str | os.PathLike[str]], field: str, on_skip: Callable[[str], None] = lambda path: None
) -> Iterator[File]:
    """Each path that is not a folder, and the documents and collections under each folder, in the order of names."""
    for path in (os.fspath(path) for path in paths):
        if path == STANDARD_INPUT or not os.path.isdir(path):
            yield File(path)
            continue
        files = _walk(path, field, on_skip)
        yield next(files, File(path, f"the folder has no documents, and no collections with the field '{field}'"))
        yield from files


def _walk(folder: str, field: str, on_skip: Callable[[str], None]) -> Iterator[File]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield File(folder, cause_of(error))
        return
    for name in names:
        # Hidden files, Office's lock on an open file, and an output that is being written.
        if name.startswith((".", "~$")) or name.endswith((".tuml-partial", ".tuml-resume")):
            continue
        path = os.path.join(folder, name)
        if os.path.isdir(path) and not os.path.islink(path):
            yield from _walk(path, field, on_skip)
        elif _suffix(path) in _DOCUMENTS or (_suffix(path) in _COLLECTIONS and _awaits_enriching(path, field)):
            yield File(path)
        else:
            on_skip(path)


def _awaits_enriching(path: str, field: str) -> bool:
    """False for other data that lies beside the documents, and for tuml's own output, which may be this run's."""
    try:
        if not os.path.getsize(path):
            return False
        with open(path, "rb") as file:
            for entry in islice(_COLLECTIONS[_suffix(path)](read_blocks(file), field), _RECORDS_PROBED):
                if entry.record and f"enriched_{field}" in entry.record.names:
                    return False
                if not isinstance(entry.error, MissingFieldError):
                    return True
    except OSError:
        return True  # reading it will report the cause
    return False


def _suffix(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]


def size_of(path: str) -> int | None:
    """A file's size; None for a pipe and the like, which can be read only once."""
    try:
        status = None if path == STANDARD_INPUT else os.stat(path)
    except OSError:
        return 0
    return status.st_size if status and stat.S_ISREG(status.st_mode) else None


def read_items(files: Iterable[File], field: str) -> Iterator[Item]:
    """Every document of the files. One that is a whole file stays a path, for `loaded` to read if it is needed."""
    before = 0
    for path, fault in files:
        size = size_of(path)
        whole = Origin(path, bytes_read=before + (size or 0))
        if fault:
            yield Item(whole, fault=fault)
        elif size is not None and _suffix(path) in _DOCUMENTS:
            yield Item(whole, Path(path))
        else:
            try:
                with _opened(path) as file:
                    yield from _items(file, whole, field, before)
            except (OSError, InputError) as error:
                yield Item(whole, fault=cause_of(error))
        before = whole.bytes_read


def _opened(path: str) -> AbstractContextManager[BufferedReader]:
    if path != STANDARD_INPUT:
        return open(path, "rb")
    if sys.stdin is None:
        raise InputError("it is closed")
    return nullcontext(cast(BufferedReader, sys.stdin.buffer))


def _items(file: BufferedReader, whole: Origin, field: str, before: int) -> Iterator[Item]:
    head, blocks = peek(read_blocks(file))
    reader = _COLLECTIONS.get(_suffix(whole.path)) or _reader_by_content(head, field)
    if reader is None:
        yield Item(whole, joined(blocks))
        return
    is_seekable = file.seekable()
    for number, entry in enumerate(reader(blocks, field), 1):
        position = before + (file.tell() if is_seekable else 0)
        origin = Origin(whole.path, entry.line, number, entry.document_id, entry.record, position)
        yield Item(origin, entry.html, str(entry.error or ""))


def _reader_by_content(head: bytes, field: str) -> _Reader | None:
    return read_json if looks_like_json(head) else read_csv if looks_like_csv(head, field) else None


def loaded(item: Item) -> Item:
    """The item with its file's bytes in place of a path, since a worker may be on a machine without the file."""
    if not isinstance(item.document, os.PathLike):
        return item
    try:
        within_limit(os.path.getsize(item.document))
        return Item(item.origin, Path(item.document).read_bytes())
    except (OSError, InputError) as error:
        return Item(item.origin, fault=cause_of(error))
