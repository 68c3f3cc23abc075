"""Workers on a Dask cluster."""

import pickle
import warnings
from collections.abc import Sequence
from concurrent.futures import CancelledError
from functools import lru_cache
from threading import Lock
from time import monotonic
from typing import Any

import cloudpickle

from tuml.batch.edition import edition
from tuml.batch.inputs import Item
from tuml.batch.scheduling import WorkerDiedError
from tuml.batch.task import Task
from tuml.errors import TumlError
from tuml.extras import require

_CONNECT_SECONDS = 3
_SECONDS_WITHOUT_WORKERS = 60
_SECONDS_BETWEEN_COUNTS = 2
# Threads in one process would gain nothing, and spaCy's pipeline is not theirs to share.
_one_thread = Lock()


class Cluster:
    max_calls = 4096

    def __init__(self, task: Task[Any], address: str) -> None:
        self._dask, self._address = require("distributed", "dask"), address
        pickled = cloudpickle.dumps(task)
        # Dask's advice, to load data on the workers, is not for a user who sends them a long document.
        warnings.filterwarnings("ignore", "Sending large graph", module="distributed")
        try:
            self._dask.comm.get_address_host(address)  # a client with a malformed address hangs as it closes
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise TumlError(
                f"no Dask scheduler answers at {address} ({error}). Check the address, or start one: dask scheduler"
            ) from error
        # As a task's result, and not scattered data, the model is made again when the workers that held it die.
        self._task = self._client.submit(bytes, pickled)
        self._count, self._counted_at = 0, float("-inf")

    def count(self) -> int:
        if monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            try:
                self._count, self._counted_at = len(self._client.nthreads()), monotonic()
            except (OSError, AttributeError, RuntimeError) as error:
                raise self._lost() from error
        return max(self._count, 1)

    def run(self, batch: Sequence[Item]) -> list[Any]:
        try:
            # As bytes, since Dask would search lists and tuples for tasks, and take a text for the key of one.
            future = self._client.submit(_run, self._task, pickle.dumps(batch), edition(), pure=False)
            while True:
                try:
                    return pickle.loads(future.result(timeout=_SECONDS_WITHOUT_WORKERS))
                except TimeoutError:
                    if not self._client.nthreads():
                        raise TumlError(
                            f"the scheduler at {self._address} has no workers. Start one: dask worker {self._address}"
                        ) from None
        except self._dask.KilledWorker as error:
            raise WorkerDiedError from error
        except (CancelledError, OSError, self._dask.client.ClosedClientError) as error:
            raise self._lost() from error
        except ModuleNotFoundError as error:
            raise TumlError(f"install tuml on the scheduler and on every worker ({error})") from error

    def close(self) -> None:
        self._client.close()

    def _lost(self) -> TumlError:
        return TumlError(f"the connection to the scheduler at {self._address} was lost")


@lru_cache(maxsize=2)
def _unpickled(task: bytes) -> Task[Any]:
    return pickle.loads(task)


def _run(task: bytes, batch: bytes, client_edition: str) -> bytes:
    if edition() != client_edition:
        raise TumlError(f"a worker has {edition()} and this machine {client_edition}. Install the same on both")
    with _one_thread:
        return pickle.dumps(_unpickled(task)(pickle.loads(batch)))
