"""Spreading a stream of documents over workers, in order and in constant memory."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from threading import Lock
from typing import Any, Protocol

from tuml.batch.inputs import Item, loaded
from tuml.batch.task import T, Task

# Enough for the fixed cost of a prediction not to count. The sizes never depend on the number of workers.
_BATCH_BYTES = 1 << 19
_BATCH_DOCUMENTS = 256
_GZIP_RATIO = 8
_BATCHES_AHEAD = 4  # for each worker, so that one long document does not leave the others idle


class WorkerDiedError(Exception):
    """The process that had a batch was killed, or crashed."""


class Workers(Protocol):
    """Somewhere to run a task: local processes or a cluster."""

    max_calls: int  # how many calls of `run` may be under way at once

    def count(self) -> int:
        """How many workers there are now."""

    def run(self, batch: Sequence[Item]) -> list[Any]:
        """The task's outputs, or WorkerDiedError."""

    def close(self) -> None:
        """Stop all work, and with it the calls of `run`."""


def run(task: Task[T], items: Iterable[Item], jobs: int, scheduler: str | None) -> Generator[T, None, None]:
    """The task's output for each item, in the items' order."""
    if jobs == 0:
        raise ValueError("jobs is 0; give the number of workers, or -1 for one on each core")
    batches = _batches(items)
    if scheduler is not None:
        from tuml.batch.cluster import Cluster

        yield from _in_order(task, batches, Cluster(task, scheduler))
    elif jobs == 1:
        yield from chain.from_iterable(map(task, batches))
    else:
        from tuml.batch.processes import Processes

        yield from _in_order(task, batches, Processes(task, jobs))


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in map(loaded, items):
        batch.append(item)
        size += _weight(item)
        if size >= _BATCH_BYTES or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _weight(item: Item) -> int:
    if item.origin.record:
        return len(item.origin.record.json)
    if isinstance(item.document, bytes):
        return len(item.document) * (_GZIP_RATIO if item.document.startswith(b"\x1f\x8b") else 1)
    return len(str(item.document))


def _in_order(task: Task[T], batches: Iterator[list[Item]], workers: Workers) -> Iterator[T]:
    one_at_a_time = Lock()

    def outputs(batch: list[Item]) -> list[T]:
        try:
            return workers.run(batch)
        except WorkerDiedError:
            # Alone, a document that kills workers takes no other with it, and one that was merely unlucky gets through.
            with one_at_a_time:
                return [alone(item) for item in batch]

    def alone(item: Item) -> T:
        try:
            return workers.run([item])[0]
        except WorkerDiedError:
            return task.failed(item, "the worker died on this document, perhaps for lack of memory")

    threads = ThreadPoolExecutor(workers.max_calls)
    pending: deque[Future[list[T]]] = deque()
    try:
        while True:
            room = max(_BATCHES_AHEAD * workers.count() - len(pending), 0)
            pending.extend(threads.submit(outputs, batch) for batch in islice(batches, room))
            if not pending:
                return
            yield from pending.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        workers.close()
