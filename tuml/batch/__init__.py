"""Many documents at once: lazily, in input order, and the same with any number of workers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, overload

from tuml.batch.inputs import Item, Origin, find_files, read_items
from tuml.batch.scheduling import run
from tuml.batch.task import Enriched, T, Task
from tuml.readers.sources import Source
from tuml.schema import Result

if TYPE_CHECKING:
    from tuml.pipeline import Enricher

__all__ = ["Enriched", "Origin", "enrich_many", "enrich_paths"]

Paths = Iterable[str | os.PathLike[str]]


@overload
def enrich_paths(
    enricher: Enricher, paths: Paths, *, field: str = ..., jobs: int = ..., scheduler: str | None = ...
) -> Iterator[Enriched]: ...
@overload
def enrich_paths(
    enricher: Enricher,
    paths: Paths,
    *,
    field: str = ...,
    jobs: int = ...,
    scheduler: str | None = ...,
    render: Callable[[Enriched], T],
) -> Iterator[T]: ...
def enrich_paths(
    enricher: Enricher,
    paths: Paths,
    *,
    field: str = "html",
    jobs: int = 1,
    scheduler: str | None = None,
    render: Callable[[Enriched], Any] = lambda enriched: enriched,
) -> Iterator[Any]:
    """Each document of files, folders, collections (whose `field` holds HTML) and `-`, as `(origin, result)`.

    `result.source` names the document. One that cannot be read keeps its place, with `result.notices` and no tables.
    `render` is applied to each inside the workers, and what it returns is yielded instead.
    """
    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    return run(Task(enricher, render), read_items(find_files(named, field), field), jobs, scheduler)


def enrich_many(
    enricher: Enricher, documents: Iterable[Source], *, jobs: int = 1, scheduler: str | None = None
) -> Iterator[Result]:
    """A result for each document. One that cannot be read keeps its place, with `notices` and no tables."""
    if isinstance(documents, str | bytes):
        raise TypeError("enrich_many takes several documents; for one, call enrich")
    items = (_item(number, document) for number, document in enumerate(documents, 1))
    return run(Task(enricher, attrgetter("result")), items, jobs, scheduler)


def _item(number: int, document: Source) -> Item:
    origin = Origin(os.fspath(document) if isinstance(document, os.PathLike) else f"document {number}")
    if isinstance(document, str | bytes | os.PathLike):
        return Item(origin, document)
    return Item(origin, fault=f"it is a {type(document).__name__}, and not HTML, bytes or a pathlib.Path")
