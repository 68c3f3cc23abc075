"""Hold the end of each value's period against its XBRL fact, for the facts whose headers name a full date.

    python scripts/score_periods.py sec_xbrl.dev.jsonl.gz

The input is gzipped JSON Lines: `html`, the text `before` it, and `facts` by the cell's place in source order.
"""

import argparse
import gzip
import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import tuml
from tuml.schema import BodyCell

CELL_TAG = re.compile(r"<t[dh][\s>]", re.I)
# Not tuml's own date reader, which would leave out the dates that it cannot read.
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY = re.compile(rf"\b{MONTH} ?\d\d?\b|\b\d\d? {MONTH}|\b\d\d?/\d\d?/\d\d", re.I)
YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def read_records(paths: list[Path]) -> Iterator[dict[str, Any]]:
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from (record for record in map(json.loads, lines) if record.get("facts"))


def names_full_date(cell: BodyCell) -> bool:
    text = " ".join(header.text for header in (*cell.column_headers, *cell.row_headers))
    return bool(DAY.search(text) and YEAR.search(text))


def score(paths: list[Path]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for record in read_records(paths):
        html = f"<p>{escape(record['before'], False)}</p>{record['html']}"
        starts = [tag.start() for tag in CELL_TAG.finditer(html)]
        for table in tuml.enrich(html).tables:
            for cell in table.body_cells:
                fact = record["facts"].get(str(bisect_right(starts, cell.tag_begin) - 1))
                if fact and names_full_date(cell):
                    period = cell.period
                    counts["none" if not period else "right" if str(period.end) == fact["period_end"] else "wrong"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    counts = score(parser.parse_args().files)
    if not counts:
        parser.exit(1, "no fact in these files has headers that name a full date\n")
    print(f"facts  {counts.total():7}")
    for outcome in ("right", "wrong", "none"):
        print(f"{outcome:7}{counts[outcome] / counts.total():7.3f}")


if __name__ == "__main__":
    main()
