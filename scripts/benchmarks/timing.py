"""Measuring in fresh processes, so that no cache has seen the input before."""

import gzip
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

Rows = Iterator[tuple[str, ...]]

TUML = Path(sys.executable).with_name("tuml")
SAMPLE = Path(__file__).parents[2] / "docs" / "samples" / "annual-report.html"


def fresh(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def cpu_seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def peak_megabytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # Linux's getrusage also counts what the parent held when this process started
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def wall_seconds(*command: object, runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(
            [str(word) for word in command], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        times.append(time.perf_counter() - start)
    return min(times)


def read_pages(folder: Path) -> list[bytes]:
    paths = sorted(folder.glob("*.htm*"))
    return [gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in paths]


def plain_table(rows: int, columns: int, first: int = 0) -> str:
    head = "<tr><th>Item" + "".join(f"<th>Site {column}" for column in range(columns))
    lines = (
        f"<tr><td>Part {row}"
        + "".join(f"<td>{(row * 7919 + column * 104729) % 100_003:,}" for column in range(columns))
        for row in range(first, first + rows)
    )
    return f"<table>{head}{''.join(lines)}</table>"


def write_lines(path: Path, records: Iterable[dict[str, Any]]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def heading(*names: str) -> Rows:
    yield names
    yield ("---",) * len(names)
