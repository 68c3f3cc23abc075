"""Counting the lexicon, and reading it in training as if each table were new to it."""

from collections.abc import Sequence

import numpy as np

from tuml.features.cells import Array, numbered
from tuml.model import lexicon, stages
from tuml.training.targets import Batch

_SIZE = lexicon.SHAPE[0] * lexicon.BUCKETS
_AS_A_NEW_SOURCE = 0.4  # the share of examples that see nothing of what their own source taught
_NOISE = 0.2


def _sightings(batch: Batch) -> tuple[Array, Array]:
    """The place in the lexicon of each thing to count, and the example that it is in."""
    cells, buckets = batch.cells, lexicon.buckets(batch.cells)
    is_header = batch.labels == stages.COLUMN_HEADER
    under = np.where(cells.first == cells.last, batch.column_labels[cells.column], -1)
    is_original = np.array([example.is_original for example in batch.examples])[cells.table]
    counted = {
        lexicon.COLUMN_HEADER: is_header,
        lexicon.ROW_HEADER: batch.labels == stages.ROW_HEADER,
        lexicon.BODY: batch.labels == stages.BODY,
        lexicon.OVER_LABELS: is_header & (under == 1),
        lexicon.OVER_VALUES: is_header & (under == 0),
    }
    kinds, found = np.nonzero(np.array([counted[kind] for kind in sorted(counted)]) & is_original)
    return (buckets[:, found] + kinds * lexicon.BUCKETS).ravel(), np.tile(cells.table[found], len(buckets))


class Vocabulary:
    """A text counts once for each group that has it, so that no one document rules."""

    def __init__(self, batches: Sequence[Batch]) -> None:
        groups, _ = numbered([example.group for batch in batches for example in batch.examples])
        self._groups = {group: number for number, group in enumerate(groups)}
        source_of_group = {e.group: e.source for batch in batches for e in batch.examples}
        _, self._sources = numbered([source_of_group[group] for group in groups])
        keys = []
        for batch in batches:
            places, examples = _sightings(batch)
            keys.append(np.unique(self._groups_of(batch)[examples] * _SIZE + places))
        self._by_group = np.unique(np.concatenate(keys))
        by_source = self._sources[self._by_group // _SIZE] * _SIZE + self._by_group % _SIZE
        self._by_source, self._source_counts = np.unique(by_source, return_counts=True)
        self._counts = np.bincount(self._by_group % _SIZE, minlength=_SIZE)

    def _groups_of(self, batch: Batch) -> Array:
        return np.array([self._groups[example.group] for example in batch.examples])

    def lexicon(self) -> Array:
        return np.minimum(self._counts, 65535).astype(np.uint16).reshape(lexicon.SHAPE)

    def counts_without_own(self, batch: Batch, chance: np.random.Generator) -> Array:
        """The counts for a batch's cells, less those of each one's own group or source."""
        table = batch.cells.table
        groups = self._groups_of(batch)[table]
        is_new_source = (chance.random(len(batch.examples)) < _AS_A_NEW_SOURCE)[table]
        places = lexicon.buckets(batch.cells) + (np.arange(lexicon.SHAPE[0]) * lexicon.BUCKETS)[:, None, None]
        _, in_group = _find(self._by_group, groups * _SIZE + places)
        where, in_source = _find(self._by_source, self._sources[groups] * _SIZE + places)
        counts = self._counts[places] - np.where(is_new_source, self._source_counts[where] * in_source, in_group)
        # Without noise, the exact count of a common text would tell what was taken from it, and so the label.
        return (counts * chance.lognormal(0, _NOISE, (len(counts), 1, len(batch.examples)))[:, :, table]).round()


def _find(sorted_keys: Array, keys: Array) -> tuple[Array, Array]:
    where = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return where, sorted_keys[where] == keys
