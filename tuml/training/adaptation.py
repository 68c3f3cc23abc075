"""Adapting a model to a few tables, by adding trees that mend its mistakes on them.

The added trees are also fitted to the model's rehearsal sample, where they should change nothing. That keeps what
the model knew without the tables that it learned it from.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

from tuml.errors import ModelError
from tuml.features import Extractor
from tuml.features.cells import Array, Features
from tuml.model.classifier import RoleModel
from tuml.model.forest import Forest, softmax
from tuml.training.boosting import Samples, Tree, forest_of, private_parts
from tuml.training.examples import Example
from tuml.training.pruning import BINS, snapped
from tuml.training.rehearsal import Rehearsal, rehearsed, with_samples
from tuml.training.targets import batches_of, joined

_STEPS = 6
_TREES_A_STEP = 5
_SETTLED = 0.3  # a class whose probability is nowhere further than this from its target needs no trees
_OWN_WEIGHT = 0.3  # of all the user's samples together, against all the rehearsed ones
_MOST_WEIGHT = 5  # of one of the user's samples
_LEAST_CURVATURE = 0.02  # moving a score costs something even where the model is sure, which keeps the change local


def adapt_model(
    base: RoleModel, rehearsal: Rehearsal, examples: Sequence[Example], extractors: Sequence[Extractor], seed: int
) -> tuple[RoleModel, Rehearsal]:
    model, kept = replace(base, extractors=extractors), dict(rehearsal)
    chance = np.random.default_rng(seed)
    batches = batches_of(examples)
    stages = [model.stages(batch.cells) for batch in batches]

    def adapt(stage: str, features_of: Callable[[int], Features]) -> list[Array]:
        forest = getattr(model, stage)
        if not isinstance(forest, Forest):
            raise ModelError("only a model of boosted trees can be adapted; train from scratch instead")
        samples = joined([batch.samples(stage, features_of(n), chance) for n, batch in enumerate(batches)])
        if len(samples.labels):
            remembered = rehearsed(rehearsal, stage, samples, chance)
            forest = _corrected(forest, samples, remembered, seed)
            kept.update(with_samples(stage, samples, remembered, chance))
        setattr(model, stage, forest)
        return [forest.probabilities(features_of(n)) for n in range(len(batches))]

    row_kinds = adapt("rows", lambda n: stages[n].rows())
    column_labels = adapt("columns", lambda n: stages[n].columns(row_kinds[n]))
    adapt("cells", lambda n: stages[n].cells(row_kinds[n], column_labels[n][1]))
    return model, kept


def _corrected(forest: Forest, samples: Samples, remembered: Array, seed: int) -> Forest:
    """Newton steps on the log loss, starting from the forest's own scores."""
    matrix, own = np.concatenate((samples.matrix, remembered)), len(samples.labels)
    scores = forest.scores(dict(zip(samples.names, matrix.T, strict=True))).astype(np.float64)
    wanted = softmax(scores)
    wanted[:, :own] = samples.labels == np.arange(len(scores))[:, None]
    own_weight = np.clip(_OWN_WEIGHT * len(remembered) / own, 1, _MOST_WEIGHT) / samples.weights.mean()
    weights = np.concatenate((samples.weights * own_weight, np.ones(len(remembered))))
    # A class that the model has never seen starts so low that it could not be reached.
    shift = np.where((forest.baseline < -20) & wanted[:, :own].any(axis=1), -5.0 - forest.baseline, 0.0)
    scores += shift[:, None]
    matrix, trees = snapped(matrix), []
    for step in range(_STEPS):
        for output in range(len(scores) == 2, len(scores)):
            probability = softmax(scores)[output]
            error = wanted[output] - probability
            if abs(error).max() < _SETTLED:
                continue
            curvature = np.maximum(probability * (1 - probability), np.maximum(abs(error) / 4, _LEAST_CURVATURE))
            regressor = HistGradientBoostingRegressor(
                max_iter=_TREES_A_STEP,
                learning_rate=0.25,
                max_leaf_nodes=16,
                min_samples_leaf=3,
                l2_regularization=2.0,
                max_features=0.3,
                max_bins=BINS,
                early_stopping=False,
                random_state=seed + step,
            ).fit(matrix, error / curvature, sample_weight=curvature * weights)
            start, rounds = private_parts(regressor)
            scores[output] += regressor.predict(matrix) - start[0]
            trees += [Tree(output, nodes) for (nodes,) in rounds]
    return _joined(forest, forest_of(trees, samples.names, shift)) if trees else forest


def _joined(first: Forest, second: Forest) -> Forest:
    names = list(dict.fromkeys(first.names + second.names))
    renumbered = np.array([*map(names.index, second.names), -1], np.int16)
    shift = len(first.feature)
    return Forest(
        names,
        first.baseline + second.baseline,
        np.concatenate((first.roots, second.roots + shift)),
        np.concatenate((first.outputs, second.outputs)),
        np.concatenate((first.feature, renumbered[second.feature])),
        np.concatenate((first.threshold, second.threshold)),
        np.concatenate((first.left, second.left + shift)),
        np.concatenate((first.right, second.right + shift)),
        np.concatenate((first.value, second.value)),
    )
