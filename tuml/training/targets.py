"""What each stage should answer for a batch of examples, and which of its many easy samples are worth keeping."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tuml.features.cells import Array, Cells, Features, group_count
from tuml.model.stages import BODY, COLUMN_HEADER, NOTE, ROW_HEADER
from tuml.training.augment import UNLABELLED
from tuml.training.boosting import Samples
from tuml.training.examples import Example

_BATCH_SIZE = 500


class Target(NamedTuple):
    labels: Array
    table: Array
    kinds: Array  # within a table, samples of one kind are much alike
    quota: int  # how many of a kind to keep, on average


class Batch:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples
        self.cells = cells = Cells([example.grid for example in examples])
        self.labels = np.array(
            [e.labels[cell] for e, members in zip(examples, cells.members, strict=True) for cell in members]
        )
        self.row_labels = self._row_labels()
        self.column_labels = self._column_labels()

    def _row_labels(self) -> Array:
        cells = self.cells
        counts = np.array([np.bincount(cells.row, self.labels == label) for label in range(NOTE + 1)])
        sizes, labelled = np.bincount(cells.row), counts.sum(axis=0)
        labels = counts.argmax(axis=0)
        labels[(counts[COLUMN_HEADER] > 0) & (counts[COLUMN_HEADER] >= counts[BODY])] = COLUMN_HEADER
        labels[(labels == ROW_HEADER) & ((counts[BODY] > 0) | (labelled < sizes))] = BODY
        return np.where(labelled > 0, labels, UNLABELLED)

    def _column_labels(self) -> Array:
        in_data = self.row_labels[self.cells.row] == BODY
        headers, values = (
            np.bincount(self.cells.column, in_data & (self.labels == label)) for label in (ROW_HEADER, BODY)
        )
        return np.where(headers + values > 0, headers > values, UNLABELLED)

    def target(self, stage: str) -> Target:
        cells = self.cells
        if stage == "rows":
            labels, size = self.row_labels, np.bincount(cells.row)
            at_an_edge = (labels != np.roll(labels, 1)) | (labels != np.roll(labels, -1)) | (size != np.roll(size, 1))
            return Target(labels, cells.row_table, (labels + 1) * 2 + at_an_edge, 3)
        if stage == "columns":
            place = np.arange(len(cells.column_table)) - np.searchsorted(cells.column_table, cells.column_table)
            return Target(self.column_labels, cells.column_table, np.minimum(place, 3) * 3 + self.column_labels + 1, 2)
        labels = self.labels
        at_an_edge = (labels != labels[cells.above]) | (labels != labels[cells.left]) | (cells.left == cells.index)
        is_usual = (labels == self.row_labels[cells.row]) | (self.column_labels[cells.column] == 1)
        return Target(labels, cells.table, (labels + 1) * 4 + at_an_edge * 2 + is_usual, 3)

    def samples(self, stage: str, features: Features, chance: np.random.Generator) -> Samples:
        labels, table, kinds, quota = self.target(stage)
        kept_share = np.minimum(quota / group_count(table, kinds), 1)
        kept = np.flatnonzero((labels != UNLABELLED) & (chance.random(len(labels)) < kept_share))
        # Only partly making up for those left out keeps long tables from ruling.
        weights = np.array([example.weight for example in self.examples])[table[kept]] / np.sqrt(kept_share[kept])
        matrix = np.array([values[kept] for values in features.values()], np.float32).T
        return Samples(list(features), matrix, labels[kept], weights)


def batches_of(examples: Sequence[Example]) -> list[Batch]:
    return [Batch(examples[start : start + _BATCH_SIZE]) for start in range(0, len(examples), _BATCH_SIZE)]


def joined(parts: Sequence[Samples]) -> Samples:
    return Samples(parts[0].names, *(np.concatenate([part[field] for part in parts]) for field in (1, 2, 3)))
