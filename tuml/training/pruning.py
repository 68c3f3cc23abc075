"""Making a stage's training set small enough to boost in seconds, without changing what there is to learn."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from tuml.features.cells import Array
from tuml.training.boosting import Samples, private_parts

BINS = 48
_PILOT_SAMPLES = 20_000
_EASY_SHARE = 0.15


def snapped(matrix: Array) -> Array:
    """Each feature rounded to at most `BINS` values. scikit-learn's own binning is slow when samples have weights."""
    rounded = matrix.copy(order="F")
    for values in rounded.T:
        distinct = np.unique(values)
        if len(distinct) > BINS:
            # Half follow the samples, and half the distinct values, which keeps detail in thin tails.
            shares = np.linspace(0, 1, BINS // 2)
            kept = np.unique([np.quantile(some, shares, method="nearest") for some in (values, distinct)])
            values[:] = kept[np.searchsorted((kept[1:] + kept[:-1]) / 2, values)]
    return rounded


def pruned(samples: Samples, feature_count: int, chance: np.random.Generator) -> tuple[Samples, Array]:
    """The features that a quick pilot model finds most useful, the samples that it finds hard, and a few of the rest.

    Also gives the places of the samples that were kept.
    """
    samples, count = samples._replace(matrix=snapped(samples.matrix)), len(samples.labels)
    if count < 2 * _PILOT_SAMPLES or len(np.unique(samples.labels)) < 2:
        return samples, np.arange(count)
    some = samples.where(chance.permutation(count)[:_PILOT_SAMPLES])
    pilot = HistGradientBoostingClassifier(
        max_iter=150 // len(np.unique(samples.labels)),
        learning_rate=0.25,
        l2_regularization=3,
        max_features=0.2,
        max_bins=BINS,
        early_stopping=False,
        random_state=0,
    ).fit(some.matrix, some.labels, sample_weight=some.weights / some.weights.mean())
    nodes = np.concatenate([tree for trees in private_parts(pilot)[1] for tree in trees])
    splits = nodes[nodes["is_leaf"] == 0]
    usefulness = np.bincount(splits["feature_idx"], np.sqrt(splits["gain"]), len(samples.names))
    features = np.sort(np.argsort(-usefulness, kind="stable")[:feature_count])
    fit = (pilot.predict_proba(samples.matrix) * (samples.labels[:, None] == pilot.classes_)).sum(axis=1)
    share = np.clip((1 - fit) * 100, _EASY_SHARE, 1)
    kept = np.flatnonzero(chance.random(count) < share)
    names, weights = [samples.names[feature] for feature in features], samples.weights / share
    return Samples(names, samples.matrix[np.ix_(kept, features)], samples.labels[kept], weights[kept]), kept
