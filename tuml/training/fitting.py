"""Training a model from nothing but labelled tables."""

from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from tuml.features import Extractor
from tuml.features.cells import Array, Features
from tuml.model.classifier import RoleModel, Scorer, doubts, extract
from tuml.model.decoding import decode
from tuml.model.lexicon import lexical_features
from tuml.model.stages import BODY, CLASSES, Stages
from tuml.training.augment import UNLABELLED
from tuml.training.boosting import Samples, fit_stage
from tuml.training.examples import Example
from tuml.training.pruning import BINS, pruned
from tuml.training.rehearsal import Rehearsal, sampled
from tuml.training.targets import Batch, batches_of, joined
from tuml.training.vocabulary import Vocabulary

_ROUNDS = {"rows": 140, "columns": 600, "cells": 100}
_FEATURES = {"rows": 150, "columns": 160, "cells": 70}
_UNCALIBRATED = np.array([0.0, 1.0]), np.array([0.0, 1.0, 0.0])


def default_classifier(stage: str, sample_count: int, seed: int) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        max_iter=_ROUNDS[stage],
        learning_rate=0.06 if stage == "columns" else 0.12,
        max_leaf_nodes=16 if stage == "cells" else 32,
        min_samples_leaf=int(np.clip(sample_count // 1000, 3, 20)),
        l2_regularization=float(np.clip(sample_count / 10_000, 0.5, 10)),
        max_features=0.3,
        max_bins=BINS,
        early_stopping=False,
        random_state=seed,
    )


class _Trainer:
    """Each stage learns from what the stages before it say about tables that they were not trained on."""

    def __init__(
        self, examples: Sequence[Example], extractors: Sequence[Extractor], classifier: Any, seed: int
    ) -> None:
        self._classifier, self._seed = classifier, seed
        self._chance = np.random.default_rng(seed)
        halves = [[e for e in examples if crc32(e.group.encode()) % 2 == half] for half in (0, 1)]
        if not all(halves):
            halves = [list(examples[::2]), list(examples[1::2])]
        first, second = map(batches_of, halves)
        self.batches, self._halves = first + second, [0] * len(first) + [1] * len(second)
        self.vocabulary = Vocabulary(self.batches)
        self.stages = [
            Stages(
                b.cells,
                extract(b.cells, extractors) | lexical_features(self.vocabulary.counts_without_own(b, self._chance)),
            )
            for b in self.batches
        ]
        self.rehearsal: Rehearsal = {}

    def fit(self, stage: str, features_of: Callable[[int], Features]) -> tuple[Scorer, list[Array]]:
        """The stage, and its probabilities for each batch from a twin that was trained on the other half."""
        parts = [batch.samples(stage, features_of(n), self._chance) for n, batch in enumerate(self.batches)]
        halves = np.repeat(self._halves, [len(part.labels) for part in parts])
        whole = joined(parts)
        samples, kept = pruned(whole, _FEATURES[stage], self._chance)
        # Adapting upsets the hard samples first, and pruning has favoured those.
        self.rehearsal |= sampled(stage, whole.where(kept), self._chance)
        twins = [self._fit(stage, samples.where(halves[kept] != half)) for half in (0, 1)]
        unseen = [twins[half].probabilities(features_of(n)) for n, half in enumerate(self._halves)]
        return self._fit(stage, samples), unseen

    def _fit(self, stage: str, samples: Samples) -> Scorer:
        given = self._classifier
        return fit_stage(
            default_classifier(stage, len(samples.labels), self._seed) if given is None else given,
            samples,
            CLASSES[stage],
        )


def fit_model(
    examples: Sequence[Example], extractors: Sequence[Extractor], classifier: Any, seed: int
) -> tuple[RoleModel, Rehearsal]:
    """A model, and a sample of the features that it was trained on, for adapting it later."""
    trainer = _Trainer(examples, extractors, classifier, seed)
    stages = trainer.stages
    rows, row_kinds = trainer.fit("rows", lambda n: stages[n].rows())
    columns, column_labels = trainer.fit("columns", lambda n: stages[n].columns(row_kinds[n]))
    cells, probabilities = trainer.fit("cells", lambda n: stages[n].cells(row_kinds[n], column_labels[n][1]))
    calibration = _calibrate(trainer.batches, probabilities)
    return RoleModel(trainer.vocabulary.lexicon(), rows, columns, cells, *calibration, extractors), trainer.rehearsal


def _calibrate(batches: Sequence[Batch], probabilities: Sequence[Array]) -> tuple[Array, Array]:
    of_cells, of_tables = [], []
    for batch, found in zip(batches, probabilities, strict=True):
        labels = decode(batch.cells, found)
        cell_evidence, table_evidence = doubts(batch.cells, found, labels)
        is_labelled = batch.labels != UNLABELLED
        is_right = np.minimum(labels, BODY) == np.minimum(batch.labels, BODY)
        is_original = np.array([example.is_original for example in batch.examples])
        all_right = np.bincount(batch.cells.table, is_labelled & ~is_right) == 0
        of_cells.append(np.vstack((cell_evidence, is_right))[:, is_labelled & is_original[batch.cells.table]])
        of_tables.append(np.vstack((table_evidence, all_right))[:, is_original])
    return _logistic(np.hstack(of_cells), _UNCALIBRATED[0]), _logistic(np.hstack(of_tables), _UNCALIBRATED[1])


def _logistic(rows: Array, otherwise: Array) -> Array:
    evidence, is_right = rows[:-1].T, rows[-1]
    if min(is_right.sum(), len(is_right) - is_right.sum()) < 10:
        return otherwise
    fitted = LogisticRegression().fit(evidence, is_right)
    return np.concatenate((fitted.intercept_, fitted.coef_[0]))
