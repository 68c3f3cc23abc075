"""Pairs of neighbouring cells, such as "Date" beside "1/1/2019"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tuml.assemble.pairs.keys import COLONS, can_be_key, is_field_name
from tuml.features.wording import CODE, DATE, MEASURE, NO_VALUE, NUMBER, WORDS, YEAR, wording
from tuml.schema import Cell, Role

_WIDEST = 8  # entries in a row: four blocks side by side
_FORM_HEAD_ROWS = 8
_FIELDS_OVER_MATRIX = 4  # so many pairs on top of a matrix are a record of their own
_PREFIXES = frozenset(["$", "€", "£", "¥", "US$", "(", "$("])
_SUFFIXES = frozenset([")", "%", ")%", "%)"])
_KEY_HEADER = re.compile(
    r"(?:key|field|property|attribute|parameter|item|name|setting|option|characteristic|feature|spec(?:ification)?"
    r"|label|metric|feld|eigenschaft|merkmal|schlüssel|clé|champ|propriété|clave|campo|propiedad"
    r"|密钥|键|字段|属性|参数|项目|項目|名称|항목)s?(?: name)?"
)
_VALUE_HEADER = re.compile(
    r"(?:value|detail|data|information|entry|answer|wert|angabe|valeur|valor|[数取]?值|値|内容|详情|값)s?"
)
_CAPTION = re.compile(r"\([A-Z][^()]{5,}\)?$")
_UNIT = re.compile(r"[^\W\d]+|%")

Entry = list[Cell]  # a cell, with any "$" or ")" that stands in a cell of its own


class Pair(NamedTuple):
    key: Cell
    values: list[Cell]


def neighbour_pairs(rows: list[list[Cell]], has_colons: bool) -> list[Pair]:
    if len(rows) <= _FORM_HEAD_ROWS and any(_is_caption(row[0]) for row in rows[1:] if len(row) > 1):
        return list(_over_captions(rows))
    return _record(rows) or ([*_after_colons(rows), *_under_colons(rows)] if has_colons else [])


def key_span(cell: Cell) -> tuple[int, int]:
    """The key in a cell's text, without a colon after it or brackets around it."""
    text = cell.text
    if text[0] == "(" and text.find(")") == len(text) - 1 and (inner := text[1:-1].strip()):
        return text.index(inner), text.index(inner) + len(inner)
    return 0, len(text.rstrip(":： "))


def _entries(row: list[Cell]) -> list[Entry]:
    entries: list[Entry] = []
    for cell in row:
        if entries and (cell.text in _SUFFIXES or entries[-1][-1].text in _PREFIXES):
            entries[-1].append(cell)
        elif cell.text not in COLONS:
            entries.append([cell])
    return entries


def _is_key(cell: Cell) -> bool:
    text = cell.text.rstrip(":： ")
    return can_be_key(text) and wording(text).kind in (WORDS, CODE) and ": " not in text and "：" not in text


def _is_value(cell: Cell, height: int) -> bool:
    """Not a dash, a unit line, or a header of a long table."""
    if cell.role is not Role.BODY and (cell.text[0] == "(" or height > _FORM_HEAD_ROWS):
        return False
    return cell.text not in "—–-" and not wording(cell.text).unit_line


def _after_colons(rows: list[list[Cell]]) -> Iterator[Pair]:
    """A label with a colon, and the one entry before the next label. More would be a row of a matrix."""
    for number, row in enumerate(rows):
        labels = [place for place, cell in enumerate(row) if cell.text.endswith(COLONS)]
        for place, stop in pairwise([*labels, len(row)] if labels and len(row) > 1 else ()):
            key = row[place - 1] if row[place].text in COLONS and place else row[place]
            entries = _entries(row[place + 1 : stop])
            if stop < len(row) and row[stop].text in COLONS:
                entries = entries[:-1]  # the next key, whose colon has a cell of its own
            if len(entries) == 1 and _is_key(key) and _is_value(entries[0][0], len(rows)):
                yield Pair(key, [*entries[0], *_more_values(key, rows, number)])


def _under_colons(rows: list[list[Cell]]) -> Iterator[Pair]:
    """A row of labels that end in colons, over one row of values."""
    for number, (keys, values) in enumerate(pairwise(rows)):
        if len(keys) != len(values) or len(keys) < 2 or not all(cell.text.endswith(COLONS) for cell in keys):
            continue
        following = rows[number + 2] if number + 2 < len(rows) else []
        if len(following) == len(keys) and not following[0].text.endswith(COLONS):
            continue
        for key, value in zip(keys, values, strict=True):
            if _is_key(key) and key.column_index_begin == value.column_index_begin and not value.text.endswith(COLONS):
                yield Pair(key, [value])


def _is_caption(cell: Cell) -> bool:
    """Words that a bracket opens, and no unit line or list number."""
    return _CAPTION.match(cell.text) is not None and not wording(cell.text).unit_line


def _over_captions(rows: list[list[Cell]]) -> Iterator[Pair]:
    """The head of a form: a row of entries, each with its name in brackets beneath."""
    for values, keys in pairwise(rows):
        if len(keys) == len(values) and all(map(_is_caption, keys)):
            for key, value in zip(keys, values, strict=True):
                if key.text[-1] == ")" and key.column_index_begin == value.column_index_begin:
                    yield Pair(key, [value])


def _more_values(key: Cell, rows: list[list[Cell]], number: int) -> Iterator[Cell]:
    """A key that spans rows has a value in each."""
    for below in range(number + 1, min(number + 1 + key.row_index_end - key.row_index_begin, len(rows))):
        row = rows[below]
        if (
            len(row) > 1
            or row[0].row_index_begin > key.row_index_end
            or row[0].column_index_begin < key.column_index_end
        ):
            return
        yield row[0]


def _record(rows: list[list[Cell]]) -> list[Pair]:
    """The pairs of a table that describes one thing, a field a row or several side by side."""
    pairs: list[Pair] = []
    misfits = width = clean = 0
    for number, row in enumerate(rows):
        entries = _entries(row) if len(row) > 1 else []
        if len(entries) % 2 and entries[0][0].row_index_end > entries[0][0].row_index_begin:
            entries = entries[1:]  # the name of a group of fields
        if len(entries) < 2:
            continue
        if len(entries) % 2 or len(entries) > _WIDEST or not all(_is_key(entry[0]) for entry in entries[::2]):
            clean = clean if misfits else len(pairs)
            misfits += 1
            if misfits > 2 + len(pairs) // 4:
                break
            continue
        width = max(width, len(entries))
        for (key, *_), values in zip(entries[::2], entries[1::2], strict=True):
            if not values[0].text.endswith(COLONS):
                pairs.append(Pair(key, [*values, *_more_values(key, rows, number)]))
    if misfits > 2 + len(pairs) // 4 or 3 * misfits > len(pairs):
        fields_on_top = sum(pair.values[0].role is Role.BODY for pair in pairs[:clean]) if width == 2 else 0
        pairs = pairs[:clean] if fields_on_top >= _FIELDS_OVER_MATRIX else []
    if not pairs:
        return []
    fields = [pair for pair in pairs if not _is_header(pair)]
    if len(fields) < len(pairs):
        return fields
    return _fields(pairs, rows, is_wide=width > 2)


def _is_header(pair: Pair) -> bool:
    """Key / Value, Property / Details and the like."""
    return bool(_VALUE_HEADER.fullmatch(pair.values[0].text.lower()) and _KEY_HEADER.fullmatch(pair.key.text.lower()))


def _form(pair: Pair) -> tuple[int, str]:
    """The kind of a value, and its unit."""
    text = "".join([cell.text for cell in pair.values])
    kind = wording(text).kind
    if kind in (NUMBER, MEASURE):
        return NUMBER, "".join(_UNIT.findall(text)).rstrip("s")
    return (DATE if kind == YEAR else kind), ""


def _variety(pairs: list[Pair]) -> float:
    """The share of values that are unlike the commonest kind in their column, in the most varied column."""
    columns: defaultdict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
    for pair in pairs:
        if (form := _form(pair))[0] != NO_VALUE:
            columns[pair.key.column_index_begin][form] += 1
    return max((1 - max(forms.values()) / forms.total() for forms in columns.values()), default=0.0)


def _fields(pairs: list[Pair], rows: list[list[Cell]], is_wide: bool) -> list[Pair]:
    """Tell a record from a series, whose values are all of a kind and whose keys are the names of like things."""
    first = pairs[0]
    if len(pairs) == 1:
        return pairs if is_field_name(first.key.text) and len(rows) == 1 else []
    top = [pair for pair in pairs if pair.key.row_index_begin == first.key.row_index_begin]
    # The roles may be wrong, so a first row counts as headers only if it also reads as headers.
    is_headed = len(top) < len(pairs) and all(
        pair.values[0].role is Role.COLUMN_HEADER and _form(pair)[0] in (WORDS, DATE) for pair in top
    )
    rest = pairs[len(top) :] if is_headed else pairs
    keys = [pair.key for pair in rest]
    if 2 * len({key.text for key in keys}) <= len(keys):
        return []
    if 2 * sum(key.text.endswith(COLONS) for key in keys) > len(keys):
        return pairs if first.key.text.endswith(COLONS) else rest
    variety = _variety(rest)
    is_text = 2 * sum(_form(pair)[0] == WORDS for pair in rest) > len(rest)
    named = sum(is_field_name(key.text) for key in keys) / len(keys)
    if is_headed or _has_header_above(first.key, rows):
        if not ((named >= 0.5 and (variety >= 0.25 or is_text)) or (named >= 0.15 and variety >= 0.4)):
            return []
        return pairs if is_field_name(first.key.text) and not is_field_name(first.values[0].text) else rest
    are_headers = sum(key.role is Role.ROW_HEADER and len(key.text) > 1 for key in keys) / len(keys)
    if is_wide:
        inner = [key for key in keys if key.column_index_begin > first.key.column_index_end]
        are_named = named >= 0.3 and any(is_field_name(key.text) for key in inner)
        return pairs if ((are_headers == 1 and len(rows) > 1) or are_named) and (variety >= 0.25 or is_text) else []
    return pairs if variety >= 0.25 or named > 0.5 or (is_text and (are_headers > 0.5 or named >= 0.3)) else []


def _has_header_above(key: Cell, rows: list[list[Cell]]) -> bool:
    return any(
        row[-1].role is Role.COLUMN_HEADER and row[-1].column_index_begin > key.column_index_end
        for row in rows[:6]
        if row[0].row_index_begin < key.row_index_begin
    )
