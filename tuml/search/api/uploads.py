"""Uploaded documents are parsed and enriched in worker processes, so that they never hold up the server."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, cast

import orjson

from tuml.batch.processes import Processes
from tuml.batch.scheduling import WorkerDiedError
from tuml.batch.task import Task
from tuml.errors import InputError, TumlError
from tuml.memory import collector_paused
from tuml.pipeline import Enricher
from tuml.readers.csv_records import looks_like_csv, read_csv
from tuml.readers.json_records import looks_like_json, read_json
from tuml.readers.records import MissingFieldError, Record, json_bytes
from tuml.readers.sources import Source, unpacked
from tuml.search.api.bodies import Form
from tuml.search.entries import Entry, entry_of, with_html

_SNIFFED = 4096


class _Upload(NamedTuple):
    data: bytes
    filename: str
    metadata: bytes | None
    field: str
    document_id: str | None  # None is for analysis alone


class Uploads:
    """A queue of documents in front of `jobs` workers."""

    def __init__(self, enricher: Enricher, jobs: int) -> None:
        self._workers = Processes(cast(Task[Any], _Work(enricher)), jobs)
        self._threads = ThreadPoolExecutor(self._workers.max_calls)

    async def analysis(self, form: Form, field: str) -> bytes:
        """The JSON of the enriched document."""
        return await asyncio.wrap_future(self._threads.submit(self._run, form, field, None))

    async def entry(self, form: Form, field: str, document_id: str) -> Entry:
        return await asyncio.wrap_future(self._threads.submit(self._run, form, field, document_id))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()

    def _run(self, form: Form, field: str, document_id: str | None) -> Any:
        with form.file:
            batch: list[Any] = [_Upload(form.file.read(), form.filename, form.metadata, field, document_id)]
        for _ in range(2):  # the worker may have been killed while it was idle
            try:
                return self._workers.run(batch)[0]
            except WorkerDiedError:
                continue
        raise TumlError("the worker died on this document, perhaps for lack of memory")


@dataclass(frozen=True)
class _Work:
    """What a worker runs, in place of a batch's task."""

    enricher: Enricher

    def __call__(self, batch: Sequence[_Upload]) -> list[Entry | bytes]:
        with collector_paused():
            return [self._output(upload) for upload in batch]

    def _output(self, upload: _Upload) -> Entry | bytes:
        metadata = _checked(upload.metadata) if upload.metadata else None
        record, document, field = _read(upload)
        result = self.enricher.enrich(document)
        added = {"metadata": metadata or b"{}"} if metadata or "metadata" not in record.names else {}
        if upload.document_id is not None:
            return entry_of(upload.document_id, result, record, field, added)
        tables = [table.to_dict() for table in result.tables]
        return with_html(record, result, field, added | {f"enriched_{field}": orjson.dumps([{"tables": tables}])}).json


def _checked(metadata: bytes) -> bytes:
    try:
        if isinstance(orjson.loads(metadata), dict):
            return metadata.strip()
    except orjson.JSONDecodeError as error:
        raise InputError(f"the part 'metadata' is not JSON ({error})") from error
    raise InputError("the part 'metadata' must be a JSON object")


def _read(upload: _Upload) -> tuple[Record, Source, str]:
    """A file's own fields, its document, and the field that holds that."""
    data, field = unpacked(upload.data), upload.field
    head, name = data[:_SNIFFED], upload.filename.lower()
    if name.endswith(".json") or looks_like_json(head):
        reader = read_json
    elif name.endswith(".csv") or looks_like_csv(head, field):
        reader = read_csv
    else:
        about = {"extracted_metadata": {"filename": upload.filename}}
        return Record(json_bytes(about), tuple(about)), data, "html"
    entries = list(islice(reader(iter([data]), field), 2))
    if entries and isinstance(entries[0].error, MissingFieldError):
        raise InputError(f"the document has no field '{field}', which is the one that this collection enriches")
    if entries and entries[0].error:
        raise entries[0].error
    if len(entries) != 1 or entries[0].record is None:
        raise InputError("the file must hold one record. Send each in a request of its own, or use `tuml index`")
    return entries[0].record, entries[0].html, field
