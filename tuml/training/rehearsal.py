"""A sample of the feature values that a model was trained on. It travels in the model file, and holds no text."""

import numpy as np

from tuml.errors import ModelError
from tuml.features.cells import Array
from tuml.training.boosting import Samples

Rehearsal = dict[str, Array]

_SIZE = 8000  # samples a stage
_LARGEST = float(np.finfo(np.float16).max)


def _stored(stage: str, names: list[str], matrix: Array) -> Rehearsal:
    by_feature = np.ascontiguousarray(matrix.T.clip(-_LARGEST, _LARGEST), np.float16)  # compresses best this way round
    return {f"rehearsal.{stage}.names": np.array(names), f"rehearsal.{stage}": by_feature}


def _drawn(samples: Samples, count: int, chance: np.random.Generator) -> Array:
    return samples.matrix[np.argsort(chance.exponential(size=len(samples.weights)) / samples.weights)[:count]]


def sampled(stage: str, samples: Samples, chance: np.random.Generator) -> Rehearsal:
    return _stored(stage, samples.names, _drawn(samples, _SIZE, chance))


def with_samples(stage: str, samples: Samples, remembered: Array, chance: np.random.Generator) -> Rehearsal:
    """What an adapted model should remember in its turn."""
    return _stored(
        stage, samples.names, np.concatenate((_drawn(samples, _SIZE // 10, chance), remembered))[: 2 * _SIZE]
    )


def rehearsed(rehearsal: Rehearsal, stage: str, samples: Samples, chance: np.random.Generator) -> Array:
    """The remembered samples with the features of `samples`. One that is new since then gets values drawn at random."""
    try:
        matrix = rehearsal[f"rehearsal.{stage}"].astype(np.float32)
        known = dict(zip(rehearsal[f"rehearsal.{stage}.names"].tolist(), matrix, strict=True))
        count = matrix.shape[1]
    except (LookupError, TypeError, ValueError) as error:
        raise ModelError("the model holds no rehearsal sample, so it cannot be adapted; train from scratch") from error
    features = samples.features()
    return np.array(
        [known[name] if name in known else chance.choice(values, count) for name, values in features.items()]
    ).T
