"""How a cell looks, mostly against the rest of its table, so that a publisher's house style cannot be learned."""

import numpy as np

from tuml.document import Align, Look
from tuml.features.cells import Cells, Features, numbered

_AS_THEY_ARE = ("bold", "italic", "underline", "border_top", "border_bottom", "link", "code", "th")


def typography(cells: Cells) -> Features:
    looks, places = cells.distinct_looks
    look = dict(zip(Look._fields, np.array(looks, np.float32).T[:, places], strict=True))
    style = numbered([(k.bold, k.italic, k.underline, k.size, k.color, k.background, k.th) for k in looks])[1][places]
    bold, indent, background = look["bold"], look["indent"], look["background"].astype(np.intp)
    centred, th = look["align"] == Align.CENTER, look["th"]
    least_indent = np.minimum.reduceat(indent[cells.by_column], cells.column_starts)[cells.column]
    return {
        **{name: look[name] for name in _AS_THEY_ARE},
        "centred": centred,
        "right_aligned": look["align"] == Align.RIGHT,
        "column_scope": look["scope"] == 1,
        "row_scope": look["scope"] == 2,
        "in_thead": look["group"] == 1,
        "in_tfoot": look["group"] == 2,
        "table_has_th": cells.table_max(th),
        "table_has_thead": cells.table_max(look["group"] == 1),
        "table_bold": cells.table_mean(bold),
        "bolder_than_row": bold - cells.row_mean(bold),
        "bolder_than_column": bold - cells.column_mean(bold),
        "more_centred_than_column": centred - cells.column_mean(centred),
        "more_ruled_than_column": look["border_bottom"] - cells.column_mean(look["border_bottom"]),
        "size_against_table": np.round(look["size"] / np.maximum(cells.table_mean(look["size"]), 1), 2),
        "indented": indent > least_indent + 2,
        "indent_below": np.sign(np.trunc((indent[cells.below] - indent) / 3)),
        "shaded": background > 0,
        "shade_in_column": cells.share_in(cells.column, background),
        "style_in_column": cells.share_in(cells.column, style),
        "style_in_row": cells.share_in(cells.row, style),
        "style_as_below": cells.same_as(cells.below, style),
        "style_as_above": cells.same_as(cells.above, style),
        "aligned_as_below": cells.same_as(cells.below, look["align"]),
        "aligned_as_right": cells.same_as(cells.right, look["align"]),
    }
