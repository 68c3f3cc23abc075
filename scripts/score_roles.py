"""Print the figures of the model card.

    python scripts/score_roles.py CORPUS                  the default model on the dev files
    python scripts/score_roles.py CORPUS --leave-out DIR  a model without each source, and that model adapted to it

The second trains a model for each source, and keeps them in DIR.
"""

import argparse
import random
import sys
from pathlib import Path
from statistics import fmean

import numpy as np
from joblib import Parallel, delayed

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.train_roles import training_tables
from tuml import load_model
from tuml.training import LabelledTable, TableClassifier, evaluate, in_view, read_labelled
from tuml.training.evaluation import LEFT_OUT
from tuml.training.views import VIEWS

_TAUGHT = 30
_DRAWS = 3


def family(source: str) -> str:
    """A translation is the same tables, so it is left out with its original."""
    return source.removesuffix("_zh").removesuffix("_en")


def row(*cells: object) -> str:
    return "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |"


def on_dev(dev: list[LabelledTable]) -> None:
    scores = [evaluate([in_view(table, view) for table in dev]) for view in VIEWS]
    print(row("Source", *VIEWS, *(f"links, {view}" for view in VIEWS)))
    for source in (*scores[0].by_source, "mean"):
        figures = [score.by_source.get(source, score.mean) for score in scores]
        print(row(source, *(found.get(name, "") for name in ("tables", "links") for found in figures)))
    for view, score in zip(VIEWS, scores, strict=True):
        data = [verdict for verdict in score.verdicts if not verdict.table.layout]
        confidence, is_right = np.array([(verdict.confidence, verdict.is_right) for verdict in data]).T
        order = np.argsort(confidence, kind="stable")
        caught = (1 - is_right[order[: len(data) // 10]]).sum() / (1 - is_right).sum()
        gap = fmean(abs(confidence[tenth].mean() - is_right[tenth].mean()) for tenth in np.array_split(order, 10))
        lost = sum(not verdict.roles.strip(LEFT_OUT) for verdict in data)
        print(
            f"{view}: the least confident tenth holds {caught:.2f} of the wrong tables; confidence is off by {gap:.3f};"
            f" {score.mean['layout']:.2f} of layout tables and {lost} of {len(data)} data tables are left out"
        )


def left_out(corpus: Path, name: str, path: Path) -> str:
    tables = training_tables([corpus])
    if not path.exists():
        TableClassifier(base=None).fit([table for table in tables if family(table.source) != name]).save(path)
    model = load_model(path)
    dev = [in_view(table, "no-th") for table in read_labelled(*sorted(corpus.glob("*.dev.jsonl.gz")))]
    own_dev, other_dev = ([t for t in dev if (family(t.source) == name) == is_own] for is_own in (True, False))
    own = [in_view(table, "no-th") for table in tables if family(table.source) == name]
    others_before = evaluate(other_dev, model).mean["tables"]
    trials = []
    for draw in range(_DRAWS):
        random.Random(draw).shuffle(own)
        taught_groups = {table.group for table in own[:_TAUGHT]}
        rest = [table for table in own + own_dev if table.group not in taught_groups][:400]
        adapted = TableClassifier(path).fit(own[:_TAUGHT]).model_
        wrong = [1 - evaluate(rest, which).mean["tables"] for which in (model, adapted)]
        trials.append((*wrong, others_before - evaluate(other_dev, adapted).mean["tables"]))
    before, after, cost = map(fmean, zip(*trials, strict=True))
    removed = f"{1 - after / before:.0%}" if before else ""
    return row(name, evaluate(own_dev, model).mean["tables"], before, after, removed, cost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--leave-out", type=Path, metavar="DIR")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    if not args.leave_out:
        on_dev(read_labelled(*sorted(args.corpus.glob("*.dev.jsonl.gz"))))
        return
    args.leave_out.mkdir(parents=True, exist_ok=True)
    sources = (
        {family(path.name.partition(".")[0]) for path in args.corpus.glob(f"*.{part}.*")} for part in ("dev", "train")
    )
    work = (
        delayed(left_out)(args.corpus, name, args.leave_out / f"{name}.npz")
        for name in sorted(set.intersection(*sources))
    )
    print(row("Left out", "Dev tables right", "Wrong before", "Wrong after", "Removed", "Cost to the others"))
    for line in Parallel(args.jobs, return_as="generator")(work):
        print(line, flush=True)


if __name__ == "__main__":
    main()
