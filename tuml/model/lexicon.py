"""Which roles a text and its first and last word have had in training, counted in hashed buckets."""

import numpy as np

from tuml.features.cells import Array, Cells, Features

BUCKETS = 1 << 17
KEYS = ("whole", "first_word", "last_word")
# What is counted: three roles, then whether a column header stood over row headers or over values.
COLUMN_HEADER, ROW_HEADER, BODY, OVER_LABELS, OVER_VALUES = range(5)
SHAPE = (5, BUCKETS)


def buckets(cells: Cells) -> Array:
    """Keys by cells."""
    checksums = np.array([cells.wording[key] for key in KEYS]).astype(np.intp)
    return (checksums + np.arange(len(KEYS))[:, None] * 40503) % BUCKETS


def lexical_features(counts: Array) -> Features:
    """From what was counted, by keys and cells. A text that was never seen scores zero throughout."""
    logs = np.log1p(counts, dtype=np.float32)
    features = {}
    for key, (column_header, row_header, body, over_labels, over_values) in zip(KEYS, logs.swapaxes(0, 1), strict=True):
        features[f"{key}_heads_columns"] = column_header - np.maximum(row_header, body)
        features[f"{key}_heads_rows"] = row_header - body
        features[f"{key}_over_labels"] = over_labels - over_values
    return features
