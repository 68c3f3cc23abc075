"""Enriching: beside the peers, by stage, on small inputs, from a cold start, and on two cores."""

import io
import sys
import time
import warnings
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median
from unittest.mock import patch

import tuml
from scripts.benchmarks.timing import (
    SAMPLE,
    TUML,
    Rows,
    cpu_seconds,
    fresh,
    heading,
    peak_megabytes,
    plain_table,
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
        try:  # as bytes, because lxml refuses text that has an XML declaration
            pandas.read_html(io.BytesIO(decode(page).encode()), flavor="lxml", encoding="utf-8")
        except ValueError as error:
            if "No tables found" not in str(error):
                raise

    return read_html


def time_pages(name: str, pages: list[bytes]) -> tuple[list[float], float]:
    """The time of each page after a warm-up on another, and how far the peak of memory rose."""
    read = _reader(name)
    read(SAMPLE.read_bytes())
    before = peak_megabytes()
    return [cpu_seconds(read, page) for page in pages], peak_megabytes() - before


def _peak_on(page: bytes) -> float:
    tuml.enrich(page).to_dict()
    return peak_megabytes()


def peers(pages: Path, scratch: Path) -> Rows:
    yield from heading("MB a CPU second", "MB", *_READERS, "tuml ÷ faster labelling peer", "tuml ÷ pandas")
    for label, folder in (("Filings", "sec"), ("Web pages", "web")):
        documents = read_pages(pages / folder)
        size = sum(map(len, documents)) / 1e6
        # The readers take turns, so that a slow spell of the machine does not fall on one alone.
        rounds = [[sum(fresh(time_pages, name, documents)[0]) for name in _READERS] for _ in range(_RUNS)]
        speeds = [size / min(times) for times in zip(*rounds, strict=True)]
        ratios = speeds[0] / max(speeds[2:]), speeds[0] / speeds[1]
        yield label, f"{size:.1f}", *(f"{speed:.1f}" for speed in speeds), *(f"{ratio:.2f}×" for ratio in ratios)
    largest = max(read_pages(pages / "sec"), key=len)
    yield "Peak memory on the largest filing", f"{len(largest) / 1e6:.1f}", f"{fresh(_peak_on, largest):.0f} MB"


def _time_meaning(pages: list[bytes]) -> tuple[float, float, float]:
    """The time for everything, and the parts of it that go to attributes and to values."""
    from tuml import pipeline

    tuml.enrich(SAMPLE).to_dict(extended=True)
    add_attributes, attributes, values, whole = pipeline.add_attributes, [], 0.0, 0.0
    with patch.object(pipeline, "add_attributes", lambda *a: attributes.append(cpu_seconds(add_attributes, *a))):
        for page in pages:
            start = time.process_time()
            result = tuml.enrich(page)
            values += cpu_seconds(list, (cell.reading for table in result.tables for cell in table.body_cells[:1]))
            result.to_dict(extended=True)
            whole += time.process_time() - start
    return whole, sum(attributes), values


def meaning(pages: Path, scratch: Path) -> Rows:
    yield from heading("Filings to extended JSON", "Attributes", "Values", "Their share")
    whole, attributes, values = min(fresh(_time_meaning, read_pages(pages / "sec")) for _ in range(_RUNS))
    yield f"{whole:.2f} s", f"{attributes:.2f} s", f"{values:.2f} s", f"{(attributes + values) / whole:.2f}"


def _time_records(path: Path) -> float:
    from tuml.batch import enrich_paths

    tuml.enrich(SAMPLE)
    return cpu_seconds(lambda: sum(len(item.result.to_dict()) for item in enrich_paths(tuml.Enricher(), [path])))


def small(pages: Path, scratch: Path) -> Rows:
    yield from heading("Work", "tuml", "pandas", "Ratio")
    tables = [plain_table(9, 4, 9 * n).encode() for n in range(200)]
    ours, theirs = (median(fresh(time_pages, name, tables)[0]) for name in ("tuml", "pandas"))
    yield "A 50-cell table, warm", f"{ours * 1000:.1f} ms", f"{theirs * 1000:.1f} ms", f"{ours / theirs:.1f}×"
    records = list(islice((r["html"] for r in generate(30_000, seed=1234) if len(r["roles"]) <= 100), 10_000))
    path = write_lines(scratch / "records.jsonl", ({"html": html} for html in records))
    theirs = sum(fresh(time_pages, "pandas", [html.encode() for html in records])[0])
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
