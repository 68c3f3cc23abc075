"""The work on one batch, which is the same in this process, in a local worker and on a cluster."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

import orjson

from tuml.batch.inputs import Item, Origin
from tuml.errors import TumlError
from tuml.memory import collector_paused
from tuml.readers.records import Record, json_bytes
from tuml.schema import Result

if TYPE_CHECKING:
    from tuml.pipeline import Enricher

T = TypeVar("T")


class Enriched(NamedTuple):
    """A result and where its document came from. If that could not be read, `result.notices` says why."""

    origin: Origin
    result: Result

    def to_json(self, field: str = "html", extended: bool = False, *, is_alone: bool = False) -> bytes:
        """A line of `tuml enrich`'s output. A file that `is_alone` gets the bare schema, without its name."""
        record, found = self.origin.record, self.result.to_dict(extended)
        if is_alone and not self.origin.number:
            if self.result.notices:
                return Record.of({}).with_fields({"tables": b"[]", "notices": self._notices()})
            return orjson.dumps(found, option=orjson.OPT_APPEND_NEWLINE)
        added = {"html": orjson.dumps(found.pop("html"))} if self.result.is_converted else {}
        added[f"enriched_{field}"] = orjson.dumps([] if self.result.notices else [found])
        if self.result.notices:
            added["notices"] = self._notices()
        return (record or Record.of({"source": self.origin.path})).with_fields(added)

    def _notices(self) -> bytes:
        """Notices in Discovery's form, after any that the record came with."""
        own = self.origin.record.raw("notices") if self.origin.record else None
        if own and own.startswith(b"["):
            own = own[1:-1].strip()
        ours = (
            json_bytes({"notice_id": "enrichment_failed", "severity": "error", "description": notice})
            for notice in self.result.notices
        )
        return b"[" + b",".join(filter(None, [own, *ours])) + b"]"


@dataclass(frozen=True)
class Task(Generic[T]):
    """Enrich each document of a batch and `render` it, so that only what is wanted leaves the worker."""

    enricher: Enricher
    render: Callable[[Enriched], T]

    def __call__(self, batch: Sequence[Item]) -> list[T]:
        with collector_paused():
            if not all(item.fault for item in batch):
                self.enricher.load()  # a bad model stops the run, and is not each document's fault
            try:
                return self._enrich(batch)
            except Exception as error:
                if len(batch) == 1:
                    return [self.failed(batch[0], _unexpected(error))]
        return [output for item in batch for output in self([item])]

    def failed(self, item: Item, cause: str) -> T:
        origin = item.origin
        return self.render(Enriched(origin, Result([], "", origin.name, notices=[f"{origin.place}: {cause}"])))

    def _enrich(self, batch: Sequence[Item]) -> list[T]:
        documents = [item.document for item in batch if not item.fault]
        results = iter(self.enricher.enrich_batch(documents) if documents else ())
        outputs = []
        for item in batch:
            result = item.fault or next(results)
            if isinstance(result, Result):
                result.source = item.origin.name
                outputs.append(self.render(Enriched(item.origin, result)))
            else:
                outputs.append(self.failed(item, str(result)))
        return outputs


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For loading libraries and models in a process of our own: the cycle collector never has to read them."""
    with collector_paused():
        yield
        gc.freeze()


def _unexpected(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory for this document"
    return str(error) if isinstance(error, TumlError) else f"tuml failed on it ({type(error).__name__}: {error})"
