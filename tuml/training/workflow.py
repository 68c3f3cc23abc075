"""What `tuml train` and `tuml evaluate` do."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from sklearn.model_selection import GroupShuffleSplit

from tuml.errors import LabelError
from tuml.model.classifier import RoleModel
from tuml.model.storage import default_model, load_model
from tuml.training.estimator import TableClassifier
from tuml.training.evaluation import Scores, evaluate
from tuml.training.labelled import LabelledTable

_HELD_OUT = 0.25
_FEWEST_GROUPS = 4  # to hold any out


class Training(NamedTuple):
    classifier: TableClassifier  # trained on all the tables
    before: Scores
    after: Scores
    is_held_out: bool  # else there were too few tables, and the scores are on those that it was trained on


def train(tables: Sequence[LabelledTable], base: str | os.PathLike[str] | None = "default") -> Training:
    """Adapt `base`, or train from scratch if it is None. A trial on part of the tables scores it on the others."""
    starting_model: RoleModel = default_model() if base is None or base == "default" else load_model(base)
    classifier = TableClassifier(base).fit(tables)
    if trial := _trial(tables, base):
        model, tested = trial
    else:
        model, tested = classifier.model_, list(tables)
    return Training(classifier, evaluate(tested, starting_model), evaluate(tested, model), trial is not None)


def _trial(
    tables: Sequence[LabelledTable], base: str | os.PathLike[str] | None
) -> tuple[RoleModel, list[LabelledTable]] | None:
    groups = [table.group for table in tables]
    if len(set(groups)) < _FEWEST_GROUPS:
        # The tables of one document are all that some users have.
        groups = [table.html for table in tables]
    if len(set(groups)) < _FEWEST_GROUPS:
        return None
    taught, tested = next(GroupShuffleSplit(1, test_size=_HELD_OUT, random_state=0).split(groups, groups=groups))
    try:
        return TableClassifier(base).fit([tables[n] for n in taught]).model_, [tables[n] for n in tested]
    except LabelError:
        return None  # all the labels of one role fell among those held out
