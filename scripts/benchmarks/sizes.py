"""How time and memory grow with the input, and what the largest inputs cost."""

import base64
import random
from collections.abc import Callable
from pathlib import Path

import tuml
from scripts.benchmarks.core import time_pages
from scripts.benchmarks.timing import (
    Rows,
    cpu_seconds,
    fresh,
    heading,
    peak_megabytes,
    plain_table,
    read_pages,
    write_lines,
)


def _prose(count: int) -> str:
    return "".join(
        f"<p>Shipment {n} left the northern depot early. Nothing in it was damaged.</p>" for n in range(count)
    )


_SHAPES: dict[str, Callable[[int], str]] = {
    "Rows": lambda count: plain_table(count, 4),
    "Columns": lambda count: plain_table(3, count),
    "Tables in a page": lambda count: "".join(f"<h2>Depot {n}</h2>{plain_table(2, 2, n)}" for n in range(count)),
    "Paragraphs around a table": lambda count: (
        f"{_prose(count // 2)}<p>Table 1: Parts</p>{plain_table(5, 3)}{_prose(count // 2)}"
    ),
}


def _least_cost(html: str) -> tuple[float, float]:
    """Memory varies between runs too, with whether the allocator could hand back the freed tree."""
    runs = [fresh(time_pages, "tuml", [html.encode()]) for _ in range(3)]
    return min(times[0] for times, _ in runs), min(memory for _, memory in runs)


def growth(pages: Path, scratch: Path) -> Rows:
    yield from heading("Growing", "10,000", "100,000", "Time", "Memory")
    for label, shape in _SHAPES.items():
        (few, few_bytes), (many, many_bytes) = _least_cost(shape(10_000)), _least_cost(shape(100_000))
        figures = f"{few:.2f} s, {few_bytes:.0f} MB", f"{many:.2f} s, {many_bytes:.0f} MB"
        yield label, *figures, f"{many / few:.1f}×", f"{many_bytes / max(few_bytes, 1):.1f}×"


def _cost_of(page: bytes) -> tuple[float, float]:
    return cpu_seconds(lambda: tuml.enrich(page).to_dict()), peak_megabytes()


def _cost_of_records(path: Path) -> tuple[float, float]:
    from tuml.batch import enrich_paths

    results = (item.result.to_dict() for item in enrich_paths(tuml.Enricher(), [path]))
    return cpu_seconds(sum, map(len, results)), peak_megabytes()


def large(pages: Path, scratch: Path) -> Rows:
    yield from heading("Input", "Time", "Peak memory")
    filings = b"".join(read_pages(pages / "sec"))
    image = base64.b64encode(random.Random(0).randbytes(15_000_000)).decode()
    unclosed = "".join(f"<tr><td><font size=2><b>Part {n}<td><font size=2><div>{n * 7:,}" for n in range(10_000))
    for label, page in (
        ("100 MB of filings as one page", filings * -(-100_000_000 // len(filings))),
        ("A page with a 20 MB inline image", f'<img src="data:image/png;base64,{image}">{plain_table(9, 4)}'.encode()),
        ("10,000 rows with unclosed tags", f"<table>{unclosed}".encode()),
    ):
        seconds, peak = fresh(_cost_of, page)
        yield label, f"{seconds:.1f} s", f"{peak:.0f} MB"
    for count in (10_000, 1_000_000):
        path = write_lines(scratch / "records.jsonl", ({"html": plain_table(2, 2, 2 * n)} for n in range(count)))
        seconds, peak = fresh(_cost_of_records, path)
        yield f"{count:,} records of JSON Lines", f"{seconds:.1f} s", f"{peak:.0f} MB"
