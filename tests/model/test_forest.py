import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from tuml.training.boosting import Samples, fit_stage


@pytest.mark.parametrize(("seen", "leaves", "count"), [([0, 1], 31, 1), ([1, 3], 2, 64), ([0, 2, 3, 4], 100, 1500)])
def test_the_arrays_predict_as_scikit_learn_does(seen, leaves, count):
    chance = np.random.default_rng(0)
    matrix, new = chance.normal(size=(2, 3000, 6)).astype(np.float32)
    labels = np.array(seen)[(abs(matrix[:, 0] * 2 + matrix[:, 1]) + chance.random(3000)).astype(int) % len(seen)]
    classifier = HistGradientBoostingClassifier(max_iter=8, max_leaf_nodes=leaves, min_samples_leaf=5, random_state=0)
    forest = fit_stage(classifier, Samples(list("abcdef"), matrix, labels, np.ones(3000)), 5)
    found = forest.probabilities(dict(zip("abcdef", new[:count].T, strict=True)))
    expected = classifier.fit(matrix, labels, sample_weight=np.ones(3000)).predict_proba(new[:count])
    np.testing.assert_allclose(found[seen].T, expected, atol=1e-5)
