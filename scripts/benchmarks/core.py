"""Enriching: beside the peers, on small inputs, from a cold start, as inputs grow, and on two cores."""

import io
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median

import tuml
from scripts.benchmarks.timing import (
    SAMPLE,
    TUML,
    Rows,
    cpu_seconds,
    fresh,
    heading,
    peak_megabytes,
    read_pages,
    wall_seconds,
    write_lines,
)
from training_data.generator import generate
from tuml.readers.encoding import decode

_RUNS = 3
_READERS = ("tuml", "pandas", "docling-rs", "edgartools")


def _reader(name: str) -> Callable[[bytes], object]:
    """From bytes to each library's own result. The peers get the same decoding as tuml, which costs next to nothing."""
    warnings.simplefilter("ignore")
    if name == "tuml":
        return lambda page: tuml.enrich(page).to_dict()
    if name == "docling-rs":
        import docling_rs

        converter = docling_rs.DocumentConverter(text_layer_only=True)
        return lambda page: converter.convert_bytes("page.html", decode(page).encode())
    if name == "edgartools":
        from edgar.documents import HTMLParser

        return lambda page: HTMLParser().parse(decode(page))
    import pandas

    def read_html(page: bytes) -> None:
        with suppress(ValueError):  # it raises for a page without tables
            pandas.read_html(io.StringIO(decode(page)), flavor="lxml")

    return read_html


def _time_pages(name: str, pages: list[bytes]) -> tuple[list[float], float]:
    """The time of each page after a warm-up on another, and how far the peak of memory rose."""
    read = _reader(name)
    read(SAMPLE.read_bytes())
    before = peak_megabytes()
    return [cpu_seconds(lambda page=page: read(page)) for page in pages], peak_megabytes() - before  # type: ignore[misc]


def _peak_on(page: bytes) -> float:
    tuml.enrich(page).to_dict()
    return peak_megabytes()


def peers(pages: Path, scratch: Path) -> Rows:
    yield from heading("MB a CPU second", "MB", *_READERS, "tuml ÷ faster labelling peer", "tuml ÷ pandas")
    for label, folder in (("Filings", "sec"), ("Web pages", "web")):
        documents = read_pages(pages / folder)
        size = sum(map(len, documents)) / 1e6
        speeds = [size / min(sum(fresh(_time_pages, name, documents)[0]) for _ in range(_RUNS)) for name in _READERS]
        ratios = speeds[0] / max(speeds[2:]), speeds[0] / speeds[1]
        yield label, f"{size:.1f}", *(f"{speed:.1f}" for speed in speeds), *(f"{ratio:.2f}×" for ratio in ratios)
    largest = max(read_pages(pages / "sec"), key=len)
    yield "Peak memory on the largest filing", f"{len(largest) / 1e6:.1f}", f"{fresh(_peak_on, largest):.0f} MB"


def _table(rows: int, columns: int, first: int = 0) -> str:
    head = "<tr><th>Item" + "".join(f"<th>Site {column}" for column in range(columns))
    lines = (
        f"<tr><td>Part {row}"
        + "".join(f"<td>{(row * 7919 + column * 104729) % 100_003:,}" for column in range(columns))
        for row in range(first, first + rows)
    )
    return f"<table>{head}{''.join(lines)}</table>"


def _time_records(path: Path) -> float:
    from tuml.batch import enrich_paths

    tuml.enrich(SAMPLE)
    return cpu_seconds(lambda: sum(len(item.result.to_dict()) for item in enrich_paths(tuml.Enricher(), [path])))


def small(pages: Path, scratch: Path) -> Rows:
    yield from heading("Work", "tuml", "pandas", "Ratio")
    tables = [_table(9, 4, 9 * n).encode() for n in range(200)]
    ours, theirs = (median(fresh(_time_pages, name, tables)[0]) for name in ("tuml", "pandas"))
    yield "A 50-cell table, warm", f"{ours * 1000:.1f} ms", f"{theirs * 1000:.1f} ms", f"{ours / theirs:.1f}×"
    records = list(islice((r["html"] for r in generate(30_000, seed=1234) if len(r["roles"]) <= 100), 10_000))
    path = write_lines(scratch / "records.jsonl", ({"html": html} for html in records))
    theirs = sum(fresh(_time_pages, "pandas", [html.encode() for html in records])[0])
    for interface, ours in (("library", fresh(_time_records, path)), ("command", wall_seconds(TUML, "enrich", path))):
        yield f"10,000 small records, {interface}", f"{ours:.1f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}×"


def start(pages: Path, scratch: Path) -> Rows:
    yield from heading("Command", "Time", "Against", "Its time", "Ratio")
    for label, arguments, module in (("--help", ["--help"], "pandas"), ("enrich", ["enrich", SAMPLE], "spacy")):
        ours, theirs = (
            wall_seconds(TUML, *arguments, runs=7),
            wall_seconds(sys.executable, "-c", f"import {module}", runs=7),
        )
        yield f"`tuml {label}`", f"{ours:.2f} s", f"`import {module}`", f"{theirs:.2f} s", f"{ours / theirs:.2f}×"


def _prose(count: int) -> str:
    return "".join(
        f"<p>Shipment {n} left the northern depot early. Nothing in it was damaged.</p>" for n in range(count)
    )


_SHAPES: dict[str, Callable[[int], str]] = {
    "Rows": lambda count: _table(count, 4),
    "Columns": lambda count: _table(3, count),
    "Tables in a page": lambda count: "".join(f"<h2>Depot {n}</h2>{_table(2, 2, n)}" for n in range(count)),
    "Paragraphs around a table": lambda count: (
        f"{_prose(count // 2)}<p>Table 1: Parts</p>{_table(5, 3)}{_prose(count // 2)}"
    ),
}


def growth(pages: Path, scratch: Path) -> Rows:
    yield from heading("Growing", "10,000", "100,000", "Time", "Memory")
    for label, shape in _SHAPES.items():
        (few, few_bytes), (many, many_bytes) = (
            min((sum(times), memory) for times, memory in (fresh(_time_pages, "tuml", [page]) for _ in range(2)))
            for page in (shape(10_000).encode(), shape(100_000).encode())
        )
        figures = f"{few:.2f} s, {few_bytes:.0f} MB", f"{many:.2f} s, {many_bytes:.0f} MB"
        yield label, *figures, f"{many / few:.1f}×", f"{many_bytes / max(few_bytes, 1):.1f}×"


def jobs(pages: Path, scratch: Path) -> Rows:
    yield from heading("Folder", "1 job", "2 jobs", "Gain")
    filings = read_pages(pages / "sec") * 16
    for number, filing in enumerate(filings):
        (scratch / f"{number:04}.html").write_bytes(filing)
    one, two = (wall_seconds(TUML, "enrich", scratch, "--jobs", count) for count in (1, 2))
    yield (
        f"{len(filings)} filings, {sum(map(len, filings)) / 1e6:.0f} MB",
        f"{one:.1f} s",
        f"{two:.1f} s",
        f"{one / two:.2f}×",
    )
