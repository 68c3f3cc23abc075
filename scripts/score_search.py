"""Score search on questions whose table and answer are known.

    python scripts/score_search.py CORPUS... QUESTIONS

Each CORPUS is JSON Lines with `id` and `html`; QUESTIONS has `question`, `table` (an id) and `answer`.
"""

import argparse
import json
import re
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tuml import Enricher, Index
from tuml.readers.sources import unpacked
from tuml.search import Hit
from tuml.search.entries import entry_of

COLUMNS = ("first", "first ten", "cell is the answer", "cell, if table first")


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in unpacked(path.read_bytes()).splitlines() if line.strip()]


def is_answer(hit: Hit, expected: str | float) -> bool:
    """Whether the cell shows the expected text, or the expected number whatever stands around it."""
    if hit.answer is None:
        return False
    if isinstance(expected, str):
        return hit.answer.text.casefold() == expected.casefold()
    number = re.search(r"-?\d*\.?\d+", hit.answer.text.replace(",", "").replace("−", "-"))
    return number is not None and float(number[0]) == expected


def marks(index: Index, question: dict[str, Any]) -> tuple[bool, bool, bool]:
    hits = index.search(question["question"])
    found = [hit.document_id for hit in hits]
    is_first = found[:1] == [question["table"]]
    return is_first, question["table"] in found, is_first and is_answer(hits[0], question["answer"])


def report(name: str, rows: Sequence[tuple[bool, bool, bool]]) -> None:
    first, ten, cell = (sum(row[column] for row in rows) / max(len(rows), 1) for column in range(3))
    shares = (first, ten, cell, cell / first if first else 0)
    print(
        f"{name:8}{len(rows):10}",
        *(f"{share:{len(title) + 2}.3f}" for title, share in zip(COLUMNS, shares, strict=True)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("questions", type=Path)
    arguments = parser.parse_args()
    tables = [record for path in arguments.corpus for record in records(path)]
    questions = records(arguments.questions)
    with tempfile.TemporaryDirectory() as folder:
        index = Index(Path(folder, "index.db"))
        results = Enricher().enrich_many(table["html"] for table in tables)
        index.add_entries([entry_of(table["id"], result) for table, result in zip(tables, results, strict=True)])
        rows = [marks(index, question) for question in questions]
    print(f"{'':8}{'questions':>10}", *(f"  {title}" for title in COLUMNS))
    report("all", rows)
    # The weights were chosen on half 0. A table's questions are all in one half.
    halves = [zlib.crc32(question["table"].encode()) % 2 for question in questions]
    for half in (0, 1):
        report(f"half {half}", [row for row, own in zip(rows, halves, strict=True) if own == half])


if __name__ == "__main__":
    main()
