"""The trained model: tables in, a label and a confidence for each cell out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np

from tuml.document import Grid
from tuml.errors import ModelError
from tuml.features import DEFAULT_EXTRACTORS, Extractor
from tuml.features.cells import Array, Cells, Features
from tuml.model.decoding import decode
from tuml.model.lexicon import buckets, lexical_features
from tuml.model.stages import BODY, NOTE, Stages

_CELLS_AT_ONCE = 20_000  # bounds the memory of the features; one table is never cut


class Scorer(Protocol):
    @property
    def names(self) -> list[str]: ...

    def probabilities(self, features: Features) -> Array:
        """Classes by samples."""


class Prediction(NamedTuple):
    """For one table, keyed by the cells that have text."""

    labels: dict[int, int]
    confidences: dict[int, float]
    confidence: float  # that every label is right
    affixes: dict[int, int]  # each lone "$" or ")", with the cell that holds its number


def extract(cells: Cells, extractors: Sequence[Extractor]) -> Features:
    features: Features = {}
    for extractor in extractors:
        for name, values in extractor(cells).items():
            if np.shape(values) != (cells.count,) or name in features:
                raise ModelError(f"the feature {name!r} needs a name of its own and one number for each of the cells")
            features[name] = values if extractor in DEFAULT_EXTRACTORS else np.nan_to_num(values)
    return features


def doubts(cells: Cells, probabilities: Array, labels: Array) -> tuple[Array, Array]:
    """The log-odds of each cell's role, and for each table what its confidence is worked out from."""
    is_body = labels >= BODY
    chosen = np.where(is_body, probabilities[BODY] + probabilities[NOTE], probabilities[labels, cells.index])
    chosen = chosen.astype(np.float64).clip(1e-4, 1 - 1e-4)
    odds = np.log(chosen / (1 - chosen))
    total_doubt = np.log(np.add.reduceat(1 - chosen, cells.table_starts))
    return odds[None], np.array([np.minimum.reduceat(odds, cells.table_starts), total_doubt])


def _calibrated(evidence: Array, weights: Array) -> list[float]:
    scores = (evidence * weights[1:, None]).sum(axis=0) + weights[0]
    return (1 / (1 + np.exp(-scores.clip(-30, 30)))).round(4).tolist()


@dataclass(eq=False)
class RoleModel:
    lexicon: Array
    rows: Scorer
    columns: Scorer
    cells: Scorer
    cell_calibration: Array  # an intercept, then a weight for each row of `doubts`
    table_calibration: Array
    extractors: Sequence[Extractor] = DEFAULT_EXTRACTORS
    about: dict[str, Any] = field(default_factory=dict)  # what it was trained on, and with which versions

    def stages(self, cells: Cells) -> Stages:
        return Stages(cells, extract(cells, self.extractors) | lexical_features(self.lexicon[:, buckets(cells)]))

    def probabilities(self, cells: Cells) -> Array:
        stages = self.stages(cells)
        row_kinds = _run(self.rows, stages.rows())
        column_labels = _run(self.columns, stages.columns(row_kinds))[1]
        return _run(self.cells, stages.cells(row_kinds, column_labels))

    def predict(self, grids: Sequence[Grid]) -> list[Prediction]:
        found = iter([p for batch in batches([grid for grid in grids if grid.filled]) for p in self._predict(batch)])
        return [next(found) if grid.filled else Prediction({}, {}, 1.0, {}) for grid in grids]

    def _predict(self, grids: Sequence[Grid]) -> list[Prediction]:
        cells = Cells(grids)
        probabilities = self.probabilities(cells)
        decoded = decode(cells, probabilities)
        of_cells, of_tables = doubts(cells, probabilities, decoded)
        labels, confidences = iter(decoded.tolist()), iter(_calibrated(of_cells, self.cell_calibration))
        predictions = []
        for members, lone, whole in zip(
            cells.members, cells.affixes, _calibrated(of_tables, self.table_calibration), strict=True
        ):
            label, confidence = dict(zip(members, labels, strict=False)), dict(zip(members, confidences, strict=False))
            for affix, number in lone.items():
                label[affix], confidence[affix] = label[number], confidence[number]
            predictions.append(Prediction(label, confidence, whole, lone))
        return predictions


def _run(scorer: Scorer, features: Features) -> Array:
    if missing := [name for name in scorer.names if name not in features]:
        raise ModelError(
            f"the model needs the feature {missing[0].rpartition(':')[2]!r}; "
            "load it with the extractors that it was trained with: load_model(path, extractors=...)"
        )
    return scorer.probabilities(features)


def batches(grids: Sequence[Grid]) -> list[list[Grid]]:
    groups: list[list[Grid]] = []
    size = _CELLS_AT_ONCE
    for grid in grids:
        if size + len(grid.filled) > _CELLS_AT_ONCE:
            groups.append([])
            size = 0
        groups[-1].append(grid)
        size += len(grid.filled)
    return groups
