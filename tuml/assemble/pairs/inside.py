"""Pairs inside one cell, such as "Date: 1/1/2019"."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tuml.assemble.pairs.keys import Locate, can_be_key, is_field_name, part
from tuml.features.wording import DATE, MEASURE, NUMBER, WORDS, wording
from tuml.schema import Cell, KeyValuePair, Role

Split = tuple[int, int, int, int]  # where the key and the value begin and end in the cell's text

_LONGEST_CELL = 1000
_LONGEST_VALUE = 150
_KEY_WORDS = 5
_SHORTEST_TAG = len("<br>")
# Without a space after it, a colon is mostly in a time, a ratio, an address or code.
_SEPARATOR = re.compile(r" ?(?:： ?|(?<!:): |(?<=[\u2e80-\ud7ff]):|(?<=[^\W\d]{3}):(?=[$€£¥]\d|\d+[/.,-]\d))")
_SENTENCE = re.compile(r"[;。；!=<>{}\"“]|, |[a-z]{4}\. |\b(?:is|are|was|were|follows|following)\b")


def inside_pairs(rows: list[list[Cell]], locate: Locate) -> Iterator[KeyValuePair]:
    candidates = [
        (cell, splits, row)
        for row in rows
        for cell in row
        if (":" in cell.text or "：" in cell.text) and (splits := _splits(cell, locate))
    ]
    is_form = 2 * len(candidates) >= sum(map(len, rows))
    uses = Counter(cell.text[: splits[0][1]] for cell, splits, _ in candidates)
    in_row = Counter(cell.row_index_begin for cell, _, _ in candidates)
    for cell, splits, row in candidates:
        key, value = cell.text[: splits[0][1]], cell.text[splits[0][2] : splits[0][3]]
        if cell is row[0] and len(row) > 1 and wording(row[1].text).kind != WORDS:
            continue  # the label of the numbers beside it
        is_figure = wording(value).kind in (NUMBER, DATE, MEASURE) and value[-1] not in ".;"
        is_fact = is_field_name(key) or (is_figure and cell.role is not Role.TABLE_HEADER)
        is_pattern = (
            len(splits) > 1 or (uses[key] > 2 and cell is not row[0]) or in_row[cell.row_index_begin] == len(row) > 1
        )
        if is_form or is_fact or is_pattern:
            for key_begin, key_end, begin, end in splits:
                yield KeyValuePair(part(cell, key_begin, key_end, locate), (part(cell, begin, end, locate),))


def _splits(cell: Cell, locate: Locate) -> list[Split]:
    text = cell.text
    separators = list(_SEPARATOR.finditer(text)) if len(text) <= _LONGEST_CELL else []
    if not separators or not _is_key(text[: separators[0].start()]):
        return []
    keys = [(0, *separators[0].span())]
    for before, separator in pairwise(separators):
        begin = _key_begin(cell, before.end(), separator.start(), locate)
        if begin is not None and _is_key(text[begin : separator.start()]):
            keys.append((begin, *separator.span()))
    ends = [len(text[:begin].rstrip(" ,;|，；")) for begin, _, _ in keys[1:]]
    splits = [(*key, end) for key, end in zip(keys, [*ends, len(text)], strict=True)]
    return [split for split in splits if 0 < split[3] - split[2] <= _LONGEST_VALUE and text[split[3] - 1] not in ":："]


def _is_key(text: str) -> bool:
    is_name = can_be_key(text) and text[0].isalpha() and text.count(" ") < _KEY_WORDS
    return is_name and text.count("(") == text.count(")") and not _SENTENCE.search(text)


def _key_begin(cell: Cell, value_begin: int, key_end: int, locate: Locate) -> int | None:
    """Where a later key starts: after a line break, which shows as a tag's length of source between two words."""
    text = cell.text
    starts = [place + 1 for place in range(max(value_begin, key_end - 60), key_end - 1) if text[place] == " "]
    starts = starts[: -_KEY_WORDS - 1 : -1]
    if not starts:
        return None
    if text[key_end - 1] > "\u2e80":
        return starts[0]
    for start in starts:
        gap = locate(cell, start, start + 1)[0] - locate(cell, start - 2, start - 1)[1]
        is_break = gap >= _SHORTEST_TAG or text[start - 2] in ";|,"
        if is_break and (text[start].isupper() or text[0].islower()):
            return start
    last = starts[0]
    is_like_first = text[last].isupper() == text[0].isupper()
    is_likely = text[last - 2].isdigit() or is_field_name(text[last:key_end]) or text.count(": ") > 2
    return last if is_like_first and is_likely else None
