"""A document's words, tidied and made harmless."""

import re
from collections.abc import Iterable

from rich.cells import cell_len

from tuml.features.wording import UNIT_LINE
from tuml.schema import Cell, Table

SEPARATOR = " > "

# Terminal controls, the marks that reorder a line, and what UTF-8 or XML cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARK = re.compile(r"[(\[](\w{1,3})[)\]]|([*†‡§¶]+)")
_LAST_MARK = re.compile(rf"(?:{_MARK.pattern}|\.(?: ?\.){{2,}}|_{{2,}}|…+)$")
_MARK_ENDS = frozenset("*†‡§¶)]._…")
_SURE_IN_BRACKETS = re.compile(r"\[(?:\d{1,3}|[a-f])\]")
_LONGEST_MARK = 200  # with dot leaders
_LONGEST_UNIT_LINE = 200


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)


def width_of(text: str) -> int:
    """In columns of a terminal or a spreadsheet, of which a Chinese character takes two."""
    return len(text) if text.isascii() else cell_len(text)


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def title_of(table: Table) -> str:
    return table.title.text if table.title else ""


def section_of(table: Table) -> str:
    return table.section_title.text if table.section_title else ""


def name_of(table: Table) -> str:
    """What a person would call the table."""
    headers = (cell.text for cell in (*table.column_headers[:20], *table.cells[:20]) if cell.text)
    return title_of(table) or section_of(table) or clipped(", ".join(list(dict.fromkeys(headers))[:4]), 80)


def is_unit_line(text: str) -> bool:
    return len(text) < _LONGEST_UNIT_LINE and UNIT_LINE.match(text.lower()) is not None


def subtitles(table: Table) -> list[str]:
    """The table's headers other than its title, and a line such as "(in millions)" just above it."""
    above = [passage.text for passage in table.lead_in[-2:] if is_unit_line(passage.text)]
    lines = dict.fromkeys([*above, *(with_marks(cell) for cell in table.table_headers if cell.text)])
    return [line for line in lines if line not in title_of(table)]


def lines_above(table: Table) -> list[str]:
    """The title and subtitles that are not among the table's own cells."""
    inside = {text for cell in table.table_headers for text in (cell.text, with_marks(cell))}
    return [line for line in (title_of(table), *subtitles(table)) if line and line not in inside]


def with_marks(cell: Cell, text: str = "") -> str:
    """The cell's text, or `text` in its place, with the footnote marks that were raised."""
    text = text or cell.text
    return text + "".join(f" [{mark}]" for mark in cell.marks) if cell.marks else text


def without_marks(text: str, table: Table) -> str:
    """A header without the footnote marks and dot leaders at its end."""
    while text[-1:] in _MARK_ENDS and (last := _LAST_MARK.search(text, max(len(text) - _LONGEST_MARK, 0))):
        bracketed, signs = last.groups()
        rest = text[: last.start()].rstrip()
        # "Mass (g)" and the grade "A*" have no marks.
        is_in_doubt = not _SURE_IN_BRACKETS.fullmatch(last[0]) if bracketed else signs and len(rest) < 3
        if not rest or (is_in_doubt and (bracketed or signs) not in table.footnotes):
            break
        text = rest
    return text


def cited_marks(texts: Iterable[str], table: Table) -> list[str]:
    """The marks in `texts` that have a footnote."""
    marks = (bracketed or signs for text in texts for bracketed, signs in _MARK.findall(text))
    return [mark for mark in marks if mark in table.footnotes]
