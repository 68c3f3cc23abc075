"""Boosted trees as plain arrays, and a way to run them in numpy on 64 samples an operation."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tuml.features.cells import Array, Features

MAX_LEAVES = 256
_CHUNK = 512  # samples; keeps the working arrays in the processor's cache


class _Plan(NamedTuple):
    features: Array  # of each distinct test
    thresholds: Array
    roots: Array  # slots; leaf j of tree t has slot j * trees + t, and the splits come after the leaves
    levels: list[tuple[Array, Array, Array, Array]]  # slot, test, left slot and right slot of the splits at one depth
    slot_count: int
    leaf_bits: int
    leaf_values: Array  # trees by leaves
    leaf_starts: Array  # of each tree in `leaf_values`, in the narrowest type, which adds fastest
    output_starts: list[int]


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, in one sequence. A leaf has `feature` -1, and children come after their parent."""

    names: list[str]  # of the features
    baseline: Array  # a score for each class
    roots: Array
    outputs: Array  # the class that each tree adds to
    feature: Array
    threshold: Array  # a sample goes left when its feature is at most this
    left: Array
    right: Array
    value: Array

    def probabilities(self, features: Features) -> Array:
        """Classes by samples."""
        return softmax(self.scores(features))

    def scores(self, features: Features) -> Array:
        count = len(next(iter(features.values())))
        padded = -(-count // 64) * 64
        scores = np.repeat(self.baseline[:, None].astype(np.float32), padded, axis=1)
        if self.names:
            matrix = np.zeros((len(self.names), padded), np.float32)
            for row, name in zip(matrix, self.names, strict=True):
                row[:count] = features[name]
            for start in range(0, padded, _CHUNK):
                self._add_trees(matrix[:, start : start + _CHUNK], scores[:, start : start + _CHUNK])
        return scores[:, :count]

    def _add_trees(self, matrix: Array, scores: Array) -> None:
        """Each node holds a bit for every sample, set where the sample reaches it."""
        plan, trees = self._plan, len(self.roots)
        bits = np.packbits(matrix.take(plan.features, axis=0) <= plan.thresholds, bitorder="little")
        passes = bits.view(np.uint64).reshape(len(plan.features), -1)
        reaches = np.zeros((plan.slot_count, passes.shape[1]), np.uint64)
        whole_rows = reaches.view(f"V{reaches.strides[0]}")[:, 0]  # scattering these is several times faster
        reaches[plan.roots] = ~np.uint64(0)
        for slots, tests, lefts, rights in plan.levels:
            here = reaches.take(slots, axis=0)
            goes_left = here & passes.take(tests, axis=0)
            here ^= goes_left
            whole_rows[lefts] = goes_left.view(whole_rows.dtype)[:, 0]
            whole_rows[rights] = here.view(whole_rows.dtype)[:, 0]
        # Folding the leaves in half again and again gives the bits of the number of the leaf that was reached.
        leaves = reaches[: trees << plan.leaf_bits].reshape(1 << plan.leaf_bits, trees, -1)
        leaf = np.zeros((trees, matrix.shape[1]), np.uint8)
        while (half := len(leaves) // 2) > 0:
            leaf += leaf
            upper = np.bitwise_or.reduce(leaves[half:]).view(np.uint8)
            leaf += np.unpackbits(upper, bitorder="little").reshape(leaf.shape)
            leaves = leaves[:half] | leaves[half:]
        values = plan.leaf_values.take(leaf + plan.leaf_starts, mode="wrap")
        for output, row in enumerate(scores):
            row += values[plan.output_starts[output] : plan.output_starts[output + 1]].sum(axis=0)

    @cached_property
    def _plan(self) -> _Plan:
        trees, is_leaf = len(self.roots), self.feature < 0
        order = np.argsort(self.outputs, kind="stable")
        tree = np.repeat(np.arange(trees), np.diff(self.roots, append=len(is_leaf)))
        leaves_before: Array = np.cumsum(is_leaf) - is_leaf
        leaf: Array = leaves_before - leaves_before[self.roots][tree]
        leaf_bits = int(leaf[is_leaf].max()).bit_length()
        place = np.argsort(order)[tree]
        slot = np.where(is_leaf, leaf * trees + place, (trees << leaf_bits) + np.cumsum(~is_leaf) - 1)
        leaf_values = np.zeros((trees, 1 << leaf_bits), np.float32)
        leaf_values[place[is_leaf], leaf[is_leaf]] = self.value[is_leaf]
        keys = self.feature.astype(np.int64) << 32 | self.threshold.astype(np.float32).view(np.uint32)
        _, firsts, test_of_split = np.unique(keys[~is_leaf], return_index=True, return_inverse=True)
        test = np.zeros(len(is_leaf), np.intp)
        test[~is_leaf] = test_of_split
        levels, nodes = [], self.roots
        while len(nodes := nodes[~is_leaf[nodes]]):
            levels.append((slot[nodes], test[nodes], slot[self.left[nodes]], slot[self.right[nodes]]))
            nodes = np.sort(np.concatenate((self.left[nodes], self.right[nodes])))
        return _Plan(
            self.feature[~is_leaf][firsts].astype(np.intp),
            self.threshold[~is_leaf][firsts, None].astype(np.float32),
            slot[self.roots],
            levels,
            int(slot.max()) + 1,
            leaf_bits,
            leaf_values,
            (np.arange(trees)[:, None] << leaf_bits).astype(np.min_scalar_type(leaf_values.size)),
            np.searchsorted(self.outputs[order], np.arange(len(self.baseline) + 1)).tolist(),
        )


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=0))
    return powers / powers.sum(axis=0)
