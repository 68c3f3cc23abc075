"""Time tuml beside its peers, and print the tables of docs/benchmarks.md.

    pip install '.[all]' docling-rs edgartools camelot-py
    python scripts/benchmark.py PAGES [--only SECTION,...]

PAGES is a folder with filings in sec/, web pages in web/ and PDFs in pdf/. Run it on an idle machine.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.benchmarks import core, sizes, workflows

SECTIONS = {
    "peers": core.peers,
    "meaning": core.meaning,
    "small": core.small,
    "start": core.start,
    "growth": sizes.growth,
    "large": sizes.large,
    "jobs": core.jobs,
    "exports": workflows.exports,
    "training": workflows.training,
    "pdf": workflows.pdf,
    "search": workflows.search,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--only", default=",".join(SECTIONS), help="default: %(default)s")
    args = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")
    for name in args.only.split(","):
        print(f"\n## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            for row in SECTIONS[name](args.pages, Path(scratch)):
                print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
