"""The classifier as a scikit-learn estimator whose samples are tables."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from statistics import fmean
from typing import Any, Self

from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from tuml.features import DEFAULT_EXTRACTORS, Extractor
from tuml.memory import collector_paused
from tuml.model.storage import DEFAULT_MODEL, load_model, read_arrays, save_model
from tuml.training.adaptation import adapt_model
from tuml.training.evaluation import judge
from tuml.training.examples import examples_of
from tuml.training.fitting import fit_model
from tuml.training.labelled import LabelledTable, from_record, unlabelled

Tables = Sequence[LabelledTable | str]

_ENOUGH_EXAMPLES = 300  # fewer tables than this each get more altered copies


def _tables(tables: Tables, roles: Sequence[str] | None = None) -> list[LabelledTable]:
    found = [unlabelled(table, f"table {n}") if isinstance(table, str) else table for n, table in enumerate(tables)]
    if roles is None:
        return found
    return [
        replace(table, roles=from_record({"html": table.html, "roles": letters}, table.id).roles)
        for table, letters in zip(found, roles, strict=True)
    ]


class TableClassifier(BaseEstimator):
    """Learns the roles of cells. A sample is a `LabelledTable`, or a table's HTML with its role letters in `y`.

    `base` is the model to adapt: "default", a model file, or None to train from scratch. `extractors` are the feature
    families. `classifier` is any scikit-learn classifier with `predict_proba`, to use in place of gradient boosting;
    it is always trained from scratch.
    """

    def __init__(
        self,
        base: str | os.PathLike[str] | None = "default",
        extractors: Sequence[Extractor] = DEFAULT_EXTRACTORS,
        classifier: Any = None,
        random_state: int = 0,
    ) -> None:
        self.base = base
        self.extractors = extractors
        self.classifier = classifier
        self.random_state = random_state

    def fit(self, X: Tables, y: Sequence[str] | None = None) -> Self:
        tables, seed = _tables(X, y), self.random_state
        about = {
            "tables": dict(Counter(table.source for table in tables)),
            "versions": {name: version(name) for name in ("tuml", "scikit-learn", "numpy")},
        }
        with collector_paused():
            examples = examples_of(tables, min(_ENOUGH_EXAMPLES // max(len(tables), 1) + 1, 4), seed)
            if self.base is None or self.classifier is not None:
                self.model_, self.rehearsal_ = fit_model(examples, self.extractors, self.classifier, seed)
            else:
                path = DEFAULT_MODEL if self.base == "default" else self.base
                base, rehearsal = load_model(path), read_arrays(path, rehearsal=True)
                self.model_, self.rehearsal_ = adapt_model(base, rehearsal, examples, self.extractors, seed)
                about["adapted from"] = base.about
        self.model_.about = about
        return self

    def predict(self, X: Tables) -> list[str]:
        """For each table, a letter a cell: T, C, R or B, and "-" for one that is hidden or in a layout table."""
        check_is_fitted(self)
        return [verdict.roles for verdict in judge(self.model_, _tables(X))]

    def score(self, X: Tables, y: Sequence[str] | None = None) -> float:
        """The share of tables with every labelled cell right."""
        check_is_fitted(self)
        return fmean(verdict.is_right for verdict in judge(self.model_, _tables(X, y)))

    def save(self, path: str | os.PathLike[str]) -> None:
        check_is_fitted(self)
        save_model(self.model_, path, self.rehearsal_)
