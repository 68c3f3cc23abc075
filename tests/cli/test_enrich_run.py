"""Runs that are stopped, in real processes."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from archives import write_records
from commands import tuml

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and devices")

COMMAND = [sys.executable, "-m", "tuml", "enrich", "docs.jsonl"]


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def start(*arguments, **streams):
    # A shell starts background jobs with Ctrl-C ignored, which they would pass on.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, start_new_session=True, **streams)
    finally:
        signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (9, -9)])
def test_a_stopped_run_is_resumed_with_nothing_lost_or_repeated(number, status):
    records = write_records(Path("docs.jsonl"), 1500)
    Path("out").write_text("earlier")
    process = start("-o", "out", "--jobs", "2")
    while not Path("out.tuml-resume").exists() and process.poll() is None:
        time.sleep(0.005)
    # Ctrl-C reaches the workers too; a kill does not. The pipe closes only when all of them have ended.
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    _, messages = process.communicate(timeout=60)
    assert process.returncode == status
    assert b"Traceback" not in messages
    assert Path("out").read_text() == "earlier"

    resume = ("enrich", "docs.jsonl", "-o", "out", "--resume")
    assert "the options changed" in tuml(*resume, "--extended").messages[-1]
    assert "the model changed" in tuml(*resume, "--spacy-model", "other").messages[-1]
    written = records.stat().st_mtime_ns
    os.utime(records, ns=(0, 0))
    assert "the inputs changed" in tuml(*resume).messages[-1]
    os.utime(records, ns=(written, written))

    status, _, messages = tuml(*resume)
    assert (status, messages[0].split()[1]) == (0, "resuming")
    assert Path("out").read_bytes() == tuml("enrich", "docs.jsonl").out
    assert sorted(os.listdir()) == ["docs.jsonl", "out"]


def test_a_disk_that_fills_leaves_a_run_to_resume():
    import resource

    write_records(Path("docs.jsonl"), 50)
    Path("out").write_text("earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))
    try:
        status, _, messages = tuml("enrich", "docs.jsonl", "-o", "out")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, messages[-1]) == (1, "tuml: out: File too large")
    assert Path("out").read_text() == "earlier"
    assert tuml("enrich", "docs.jsonl", "-o", "out", "--resume").status == 0
    assert Path("out").read_bytes() == tuml("enrich", "docs.jsonl").out


def test_a_full_or_closed_standard_output_ends_cleanly():
    write_records(Path("docs.jsonl"), 1)
    with open("/dev/full", "wb") as device:
        full, closed = start(stdout=device), start(stdout=subprocess.PIPE)
    closed.stdout.close()
    assert (full.stderr.read(), full.wait()) == (b"tuml: standard output: No space left on device\n", 1)
    assert (closed.stderr.read(), closed.wait()) == (b"", 1)


def test_dev_stdout_appends_where_the_shell_does():
    write_records(Path("docs.jsonl"), 1)
    Path("log").write_text("earlier\n")
    with open("log", "ab") as log:
        assert start("-o", "/dev/stdout", stdout=log).wait() == 0
    assert Path("log").read_bytes() == b"earlier\n" + tuml("enrich", "docs.jsonl").out
