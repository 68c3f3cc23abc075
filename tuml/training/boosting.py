"""Fitting one stage with scikit-learn, and copying its trees into plain arrays."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.utils.validation import has_fit_parameter

from tuml.errors import ModelError
from tuml.features.cells import Array, Features
from tuml.model.classifier import Scorer
from tuml.model.forest import MAX_LEAVES, Forest

_NEVER = -30.0  # the score of a class that training did not see


class Samples(NamedTuple):
    names: list[str]
    matrix: Array  # samples by features
    labels: Array
    weights: Array

    def where(self, chosen: Array) -> "Samples":
        return Samples(self.names, self.matrix[chosen], self.labels[chosen], self.weights[chosen])

    def features(self) -> Features:
        return dict(zip(self.names, self.matrix.T, strict=True))


class Tree(NamedTuple):
    output: int
    nodes: Array  # scikit-learn's records


@dataclass
class FittedClassifier:
    """A classifier other than boosted trees, which stays a scikit-learn object."""

    names: list[str]
    classifier: Any
    classes: int

    def probabilities(self, features: Features) -> Array:
        matrix = np.array([features[name] for name in self.names], np.float32).T
        probabilities = np.zeros((self.classes, len(matrix)), np.float32)
        probabilities[self.classifier.classes_] = self.classifier.predict_proba(matrix).T
        return probabilities


def fit_stage(classifier: Any, samples: Samples, classes: int) -> Scorer:
    seen = np.unique(samples.labels)
    if len(seen) < 2:
        baseline = np.where(np.arange(classes) == (seen[0] if len(seen) else 0), 0.0, _NEVER)
        return forest_of([Tree(0, _LEAF)], samples.names, baseline)
    weights = samples.weights / samples.weights.mean()
    options = {"sample_weight": weights} if has_fit_parameter(classifier, "sample_weight") else {}
    fitted = clone(classifier).fit(samples.matrix, samples.labels, **options)
    if not isinstance(fitted, HistGradientBoostingClassifier) or (fitted.max_leaf_nodes or np.inf) > MAX_LEAVES:
        return FittedClassifier(samples.names, fitted, classes)
    start, rounds = private_parts(fitted)
    # With two classes there is one score, for the second.
    outputs = seen[-len(start) :]
    baseline = np.full(classes, _NEVER)
    baseline[seen], baseline[outputs] = 0.0, start
    forest = forest_of(
        [Tree(o, n) for trees in rounds for o, n in zip(outputs, trees, strict=True)], samples.names, baseline
    )
    some = samples.where(np.arange(0, len(samples.labels), len(samples.labels) // 1000 + 1))
    if not np.allclose(forest.probabilities(some.features())[seen].T, fitted.predict_proba(some.matrix), atol=1e-3):
        raise ModelError("this version of scikit-learn stores its trees in a way that tuml does not know; upgrade tuml")
    return forest


def private_parts(fitted: Any) -> tuple[Array, list[list[Array]]]:
    """The starting scores and each round's trees: the only place that reads scikit-learn's private attributes."""
    return fitted._baseline_prediction.ravel(), [[tree.nodes for tree in trees] for trees in fitted._predictors]


_LEAF = np.array(
    [(0.0, 0, 0.0, 0, 0, True)],
    [
        ("value", "f8"),
        ("feature_idx", "i8"),
        ("num_threshold", "f8"),
        ("left", "u4"),
        ("right", "u4"),
        ("is_leaf", "u1"),
    ],
)


def forest_of(trees: list[Tree], names: list[str], baseline: Array) -> Forest:
    """One forest of these trees, naming only the features that they use."""
    sizes = [len(tree.nodes) for tree in trees]
    roots = np.cumsum(sizes) - sizes
    nodes = np.concatenate([tree.nodes for tree in trees])
    is_leaf, shift = nodes["is_leaf"].astype(bool), np.repeat(roots, sizes)
    used = np.unique(nodes["feature_idx"][~is_leaf])
    threshold = nodes["num_threshold"].astype(np.float32)
    # Rounding a threshold up could send a sample the other way.
    threshold = np.where(threshold > nodes["num_threshold"], np.nextafter(threshold, np.float32(-np.inf)), threshold)
    return Forest(
        [names[feature] for feature in used],
        baseline.astype(np.float32),
        roots.astype(np.int32),
        np.array([tree.output for tree in trees], np.int8),
        np.where(is_leaf, -1, np.searchsorted(used, nodes["feature_idx"])).astype(np.int16),
        threshold,
        np.where(is_leaf, 0, nodes["left"] + shift).astype(np.int32),
        np.where(is_leaf, 0, nodes["right"] + shift).astype(np.int32),
        np.where(is_leaf, nodes["value"], 0).astype(np.float32),
    )
