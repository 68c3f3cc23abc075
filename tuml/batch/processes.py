"""Workers on this machine, started by joblib's loky.

Each has a pipe of its own. On the shared queues of a pool, a worker that is killed while it sends a large result blocks
the others for ever, and the workers outlive a parent that is killed.
"""

import pickle
import signal
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from threading import Lock, local
from typing import Any

import cloudpickle
from joblib import effective_n_jobs
from joblib.externals.loky import backend
from joblib.externals.loky.backend import resource_tracker as loky_tracker

from tuml.batch.inputs import Item
from tuml.batch.scheduling import WorkerDiedError
from tuml.batch.task import Task, lasting_objects
from tuml.errors import TumlError

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Processes:
    """A process for each thread that calls `run`, started when it is first needed and again if it dies."""

    def __init__(self, task: Task[Any], jobs: int) -> None:
        self.max_calls: int = effective_n_jobs(jobs)
        self._task = cloudpickle.dumps(task)
        self._own = local()
        self._processes: list[Any] = []
        self._lock = Lock()
        self._is_closed = False

    def count(self) -> int:
        return self.max_calls

    def run(self, batch: Sequence[Item]) -> list[Any]:
        try:
            if getattr(self._own, "pipe", None) is None:
                self._own.pipe = self._start()
                self._own.pipe.send_bytes(self._task)
            self._own.pipe.send(batch)
            reply = self._own.pipe.recv()
        except (EOFError, OSError) as error:
            self._own.pipe = None
            raise WorkerDiedError from error
        if isinstance(reply, Exception):
            raise reply
        return reply

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.join()

    def _start(self) -> Connection:
        with self._lock:
            if self._is_closed:
                raise TumlError("the workers have been stopped")
            try:
                ours, theirs = Pipe()
                process = backend.get_context("loky").Process(
                    target=_serve, args=(theirs,), env=_ONE_THREAD, daemon=True
                )
                with theirs, _interrupts_blocked():
                    process.start()
            except OSError as error:
                raise TumlError(f"cannot start a worker ({error.strerror}). Ask for fewer jobs") from error
            self._processes = [*(earlier for earlier in self._processes if earlier.is_alive()), process]
        return ours


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Ctrl-C is for the parent to handle. A worker inherits the block, which covers its imports too."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    for tracker in (resource_tracker, loky_tracker):
        tracker.ensure_running()  # their first start lifts any block
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _serve(pipe: Connection) -> None:
    """A worker's life, which ends when the parent's end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pickled, task = pipe.recv_bytes(), None
        while True:
            batch = pipe.recv()
            try:
                if task is None:
                    with lasting_objects():
                        task = pickle.loads(pickled)
                        task.enricher.load()
                reply = pickle.dumps(task(batch))
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = pickle.dumps(error)
            pipe.send_bytes(reply)
