"""Build the default role model from training_data/ and any other labelled tables.

    python scripts/train_roles.py CORPUS

In a folder that has files named *.train.jsonl.gz, only those are read. Without a path, the model is a smaller one.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from training_data.generator import generate  # noqa: E402
from tuml.training import LabelledTable, TableClassifier, read_labelled  # noqa: E402
from tuml.training.labelled import from_record  # noqa: E402

GENERATED = 4000


def training_tables(paths: list[Path], generated: int = GENERATED) -> list[LabelledTable]:
    files = [file for path in paths for file in sorted(path.glob("*.train.jsonl.gz")) or [path]]
    tables = read_labelled(*files) if files else []
    tables += [replace(from_record(record, record["id"]), source="generated") for record in generate(generated)]
    for table in read_labelled(ROOT / "training_data" / "tables"):
        # The group decides which half a table falls in, so it must not depend on where the checkout is.
        source = "generated" if table.source.startswith("generated") else "written"
        tables.append(replace(table, source=source, group=Path(table.group).name))
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="*", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "models" / "roles.npz")
    parser.add_argument("--generated", type=int, default=GENERATED, metavar="N", help="how many tables to generate")
    args = parser.parse_args()
    tables = training_tables(args.data, args.generated)
    TableClassifier(base=None).fit(tables).save(args.output)
    print(f"wrote {args.output} from {len(tables):,} tables")


if __name__ == "__main__":
    main()
