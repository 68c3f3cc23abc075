"""What a cell's text is like, and how it compares with its row, its column and its neighbours."""

import numpy as np

from tuml.features import wording as kinds
from tuml.features.cells import Array, Cells, Features, group_count
from tuml.features.wording import Wording

_AS_THEY_ARE = Wording._fields[Wording._fields.index("words") :]


def _counts_on(values: Array, before: Array, after: Array) -> Array:
    return (values >= 0) & ((abs(values - values[before]) == 1) | (abs(values[after] - values) == 1))


def content(cells: Cells) -> Features:
    text, same_text = cells.wording, cells.distinct_texts[1]
    kind, shape = text["kind"].astype(np.intp), text["shape"].astype(np.intp)
    is_value = np.isin(kind, (kinds.NUMBER, kinds.NO_VALUE, kinds.MEASURE))
    is_words = kind == kinds.WORDS
    length = np.round(np.log2(text["length"]) * 4) / 4
    coarse_kind = np.where(is_value, kinds.NUMBER, kind)
    first_value_row = -cells.table_max(np.where((kind == kinds.NUMBER) & (cells.first > 0), -cells.top, -99))
    is_late_note = (text["note_start"] > 0) & (cells.top > first_value_row)
    first_note_row = -cells.table_max(np.where(is_late_note, -cells.top, -cells.height))
    in_column = np.bincount(cells.column)[cells.column]
    return {
        **{name: text[name] for name in _AS_THEY_ARE},
        "length": length,
        "is_words": is_words,
        "is_value": is_value,
        "is_number": kind == kinds.NUMBER,
        "is_year": kind == kinds.YEAR,
        "is_date": kind == kinds.DATE,
        "is_no_value": kind == kinds.NO_VALUE,
        "is_code": kind == kinds.CODE,
        "counts_down": _counts_on(text["integer"], cells.above, cells.below),
        "counts_across": _counts_on(text["integer"], cells.left, cells.right),
        "values_in_table": cells.table_mean(is_value),
        "values_in_column": cells.column_mean(is_value),
        "values_in_row": cells.row_mean(is_value),
        "value_below": is_value[cells.below],
        "value_above": is_value[cells.above],
        "value_right": is_value[cells.right],
        "rows_since_numbers": np.clip(cells.top - first_value_row, -6, 4),
        "rows_past_note": np.clip(cells.top - first_note_row, -1, 6),
        "kind_in_column": cells.share_in(cells.column, coarse_kind),
        "kind_in_row": cells.share_in(cells.row, coarse_kind),
        "shape_in_column": cells.share_in(cells.column, shape),
        "shape_in_row": cells.share_in(cells.row, shape),
        "shape_as_below": cells.same_as(cells.below, shape),
        "shape_as_above": cells.same_as(cells.above, shape),
        "kind_as_below": cells.same_as(cells.below, coarse_kind),
        "kind_as_above": cells.same_as(cells.above, coarse_kind),
        "first_word_in_column": cells.share_in(cells.column, text["first_word"].astype(np.intp)),
        "last_word_in_column": cells.share_in(cells.column, text["last_word"].astype(np.intp)),
        "longer_than_column": length - cells.column_mean(length),
        "longer_than_right": length - length[cells.right],
        "pairs_in_table": cells.table_mean(text["inner_colon"]),
        "colons_in_column": cells.column_mean(text["ends_with_colon"]),
        "repeats_in_column": (group_count(cells.column, same_text) - 1) / in_column,
        "same_as_above": cells.same_as(cells.above, same_text),
        "repeats_in_row": np.minimum(group_count(cells.row, same_text) - 1, 3),
        "repeats_column_top": (same_text == same_text[cells.column_tops]) & (cells.column_tops != cells.index),
    }
