import os
import shutil
import socket
import subprocess
import sys

import pytest
from archives import write_records

from tuml import Enricher, TumlError
from tuml.batch import Enriched, cluster, enrich_paths, scheduling
from tuml.model.storage import DEFAULT_MODEL

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A scheduler's address on loopback, and its two worker processes by id."""
    folder = tmp_path_factory.mktemp("workers")
    with distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as local:
        command = [sys.executable, "-m", "dask", "worker", local.scheduler_address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        workers = [subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local.scheduler_address, {worker.pid: worker for worker in workers}
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


@pytest.fixture
def records(tmp_path, monkeypatch):
    """A path that means nothing in the workers' folder."""
    monkeypatch.setattr(scheduling, "_BATCH_DOCUMENTS", 3)
    monkeypatch.chdir(tmp_path)
    return write_records(tmp_path / "a.jsonl", 90).name


def test_a_custom_model_reaches_the_workers(dask, records):
    shutil.copy(DEFAULT_MODEL, "mine.npz")
    lines = enrich_paths(Enricher("mine.npz"), [records], scheduler=dask[0], render=Enriched.to_json)
    assert list(lines) == list(enrich_paths(Enricher(), [records], render=Enriched.to_json))


def test_another_version_on_the_workers_is_refused(dask, records, monkeypatch):
    monkeypatch.setattr(cluster, "edition", lambda: "tuml 0.0")
    with pytest.raises(TumlError, match="Install the same"):
        list(enrich_paths(Enricher(), [records], scheduler=dask[0]))


def test_the_output_is_the_same_when_a_worker_is_killed(dask, records):
    address, workers = dask
    outputs = enrich_paths(Enricher(), [records], scheduler=address, render=lambda one: (os.getpid(), one.to_json()))
    process_id, first = next(outputs)
    workers[process_id].kill()
    lines = [first, *(line for _, line in outputs)]
    assert lines == list(enrich_paths(Enricher(), [records], render=Enriched.to_json))


def test_an_unreachable_scheduler_gets_a_clear_error(records):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(TumlError, match=f"no Dask scheduler answers at {address}"):
            list(enrich_paths(Enricher(), [records], scheduler=address))
