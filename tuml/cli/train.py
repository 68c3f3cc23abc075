"""`tuml train` and `tuml evaluate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from tuml.cli.messages import counted, say
from tuml.cli.options import Model
from tuml.cli.scores import print_figures, print_worst
from tuml.files import check_not_an_input

Data = Annotated[
    list[Path],
    Argument(
        metavar="DATA...", help="Labelled tables: HTML whose cells carry data-role, JSON Lines, or folders of them."
    ),
]


class View(StrEnum):
    AS_IS = "as-is"
    NO_TH = "no-th"
    BARE = "bare"


def train(
    data: Data,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model file to write.")],
    model: Annotated[Path | None, Option("--model", metavar="FILE", help="Adapt this model, not the default.")] = None,
    from_scratch: Annotated[bool, Option("--from-scratch", help="Learn from these tables alone.")] = False,
) -> None:
    """Adapt the model to your own labelled tables.

    Example: tuml train labels.jsonl -o mine.npz
    """
    if model and from_scratch:
        raise BadParameter("--model names a model to start from, so it cannot go with --from-scratch")
    if not output.parent.is_dir() or output.is_dir():
        raise BadParameter(f"{output} is not a file in a folder that exists", param_hint="--output")
    from tuml import training
    from tuml.training.labelled import labelled_files

    check_not_an_input(output, labelled_files(*data))
    tables = training.read_labelled(*data)
    say(f"training on {counted(len(tables), 'table')}")
    classifier, before, after, is_held_out = training.train(tables, None if from_scratch else model or "default")
    classifier.save(output)
    tested = counted(len(after.verdicts), "table")
    print(
        f"On {tested} held out from a trial:"
        if is_held_out
        else f"Too few to hold any out; on the {tested} trained on:"
    )
    print_figures([("before", before.mean), ("after", after.mean)])
    say(f"wrote {output}, trained on all the tables; use it with --model")


def evaluate(
    data: Data,
    model: Model = None,
    view: Annotated[
        View, Option("--view", help="Score the tables as they are, without th, or with only text and spans.")
    ] = View.AS_IS,
    worst: Annotated[int, Option("--worst", metavar="N", min=0, help="How many of the worst tables to name.")] = 10,
) -> None:
    """Score a model on labelled tables.

    Example: tuml evaluate labels.jsonl --model mine.npz
    """
    from tuml import load_model, training

    chosen = load_model(model) if model else None
    scores = training.evaluate([training.in_view(table, view) for table in training.read_labelled(*data)], chosen)
    rows = list(scores.by_source.items())
    print_figures(rows + [("mean", scores.mean)] * (len(rows) > 1))
    print_worst(scores, worst)
