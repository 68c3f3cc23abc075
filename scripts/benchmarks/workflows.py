"""What comes before and after enriching: exports, training, PDFs and search."""

import importlib
import time
import warnings
from collections.abc import Callable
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
    read_pages,
    wall_seconds,
    write_lines,
)
from training_data.generator import generate

_EXPORTS: dict[str, tuple[Callable[[tuml.Result, Path], object], list[str]]] = {
    "JSON": (lambda result, _: result.to_dict(), ["enrich"]),
    "Extended JSON": (lambda result, _: result.to_dict(extended=True), ["enrich", "--extended"]),
    "DataFrames": (lambda result, _: [table.to_pandas() for table in result.tables], []),
    "Facts": (lambda result, _: result.facts(), ["enrich", "--format", "facts"]),
    "Markdown": (lambda result, _: result.to_markdown(), ["enrich", "--format", "markdown"]),
    "Chunks": (lambda result, _: result.chunks(), ["enrich", "--format", "chunks"]),
    "XLSX": (lambda result, path: result.to_xlsx(path), ["enrich", "--format", "xlsx"]),
    "Report": (tuml.write_report, ["report"]),
    "Terminal": (lambda result, _: None, ["show"]),
}


def _time_export(name: str, page: bytes, output: Path) -> tuple[float, float]:
    """The enrichment's time and then the export's, which includes reading the values."""
    export, results = _EXPORTS[name][0], []
    export(tuml.enrich(next(generate(1))["html"]), output)
    return cpu_seconds(lambda: results.append(tuml.enrich(page))), cpu_seconds(lambda: export(results[0], output))


def exports(pages: Path, scratch: Path) -> Rows:
    yield from heading(
        "Export", *(f"{size}, {way}" for size in ("Sample", "Largest filing") for way in ("library", "command"))
    )
    (filing := scratch / "filing.html").write_bytes(max(read_pages(pages / "sec"), key=len))
    for name, (_, command) in _EXPORTS.items():
        row = [name]
        for path in (SAMPLE, filing):
            if command == ["show"]:
                row += ["", f"{wall_seconds(TUML, 'show', path):.1f} s"]
                continue
            enriching, exporting = min(fresh(_time_export, name, path.read_bytes(), scratch / "out") for _ in range(2))
            row.append(f"{exporting * 1000:.0f} ms, {exporting / enriching:.2f}×")
            row.append(f"{wall_seconds(TUML, *command, path, '-o', scratch / 'out'):.1f} s" if command else "")
        yield tuple(row)


def _time_training(path: Path, name: str) -> float:
    from tuml import training

    return cpu_seconds(lambda: getattr(training, name)(training.read_labelled(path)))


def training(pages: Path, scratch: Path) -> Rows:
    yield from heading("Work", "Tables", "Library", "Command")
    for name, count in (("train", 30), ("train", 1000), ("evaluate", 30), ("evaluate", 3000)):
        path = write_lines(scratch / "labels.jsonl", generate(count, seed=4321))
        command = wall_seconds(TUML, name, path, *(["-o", scratch / "mine.npz"] if name == "train" else []))
        yield f"`{name}`", f"{count:,}", f"{fresh(_time_training, path, name):.1f} s", f"{command:.1f} s"


def _time_pdf(name: str, path: Path) -> float:
    if name == "tuml":
        tuml.enrich(SAMPLE)
        importlib.import_module("pypdfium2")
        return cpu_seconds(lambda: tuml.enrich(path).to_dict())
    import camelot

    warnings.simplefilter("ignore")
    return cpu_seconds(lambda: camelot.read_pdf(str(path), pages="all", flavor="stream"))


def pdf(pages: Path, scratch: Path) -> Rows:
    yield from heading("File", "tuml, the whole job", "camelot alone", "Gain")
    for path in sorted((pages / "pdf").glob("*.pdf")):
        ours, theirs = (fresh(_time_pdf, name, path) for name in ("tuml", "camelot"))
        yield path.name, f"{ours:.1f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}×"


def _time_searches(database: Path, questions: list[str]) -> float:
    index, times = tuml.Index(database), []
    for question in questions:
        start = time.perf_counter()
        index.search(question)
        times.append(time.perf_counter() - start)
    return median(times)


def search(pages: Path, scratch: Path) -> Rows:
    yield from heading("Work", "Time", "Against", "Ratio")
    records = [{"document_id": r["id"], "html": r["html"]} for r in generate(125_000, seed=99) if not r.get("layout")]
    first, rest = (
        write_lines(scratch / "first.jsonl", records[:10_000]),
        write_lines(scratch / "rest.jsonl", records[10_000:100_000]),
    )
    database = scratch / "tables.db"
    for label, path, target in (
        ("the filings", pages / "sec", scratch / "filings.db"),
        ("10,000 tables", first, database),
    ):
        indexing, enriching = wall_seconds(TUML, "index", path, "--db", target), wall_seconds(TUML, "enrich", path)
        yield f"Indexing {label}", f"{indexing:.1f} s", f"enriching, {enriching:.1f} s", f"{indexing / enriching:.2f}×"
    cells = [t.body_cells[-1] for record in records[:200] for t in tuml.enrich(record["html"]).tables]
    questions = [f"what was the {' '.join(h.text for h in cell.row_headers + cell.column_headers)}?" for cell in cells]
    few = fresh(_time_searches, database, questions)
    wall_seconds(TUML, "index", rest, "--db", database, "--jobs", -1)
    many = fresh(_time_searches, database, questions)
    yield (
        "Median search, 100,000 tables",
        f"{many * 1000:.0f} ms",
        f"10,000 tables, {few * 1000:.0f} ms",
        f"{many / few:.1f}×",
    )
