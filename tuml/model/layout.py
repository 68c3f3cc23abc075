"""Tells tables that only lay out a page from tables of data.

Losing data is the worse mistake, so a table is data unless it has the shape of one known kind of layout.
"""

import re
from collections.abc import Callable
from itertools import groupby, pairwise

from tuml.document import Align, Grid
from tuml.features.wording import DATE, MEASURE, NUMBER, UNIT_LINE, wording

Rows = list[list[int]]  # the cells that have text

_MOST_CELLS = 400  # with text; no kind of layout has more
_PROSE = 100  # characters
_SMALL_PRINT = 13.0  # pixels

_BOX = r"[☐☑☒□▢þ¨ý]|\[ ?[xXü✓√_]? ?\]"
_HAS_BOX = re.compile(rf"(?<!\w)(?:{_BOX})(?!\w)|filer [ox]\b")
_BULLET = re.compile(rf"[•●·▪◦■◆◇♦○‣∙⋅➢➤►▶→⇒✓✔§Øü>o\-–—−・※\ue000-\uf8ff\x95]|{_BOX}")
_NOTE_MARK = re.compile(r"[*†‡§¶#+]{1,4}|(?:[(\[（](?:\d\d?|[a-zA-Z]{1,2}|[ivx]{1,5}|[*†]+)[)\]）],? ?){1,3}")
_ITEM_NUMBER = re.compile(r"(?:\d\d?|[a-zA-Z]|[ivxIVX]{1,5}|\d\d?\. ?[A-Z])[.)、]|[一二三四五六七八九十]{1,3}、")
_BARE_MARK = re.compile(r"\d\d?|[a-z]|[ivx]{1,4}")
_HEADING_NUMBER = re.compile(
    r"(?:(?:item|part|note|section|article|chapter|partie|chapitre|teil|abschnitt|artikel|parte|sección|artículo|nota|§)"
    r" ?(?:\d\d?(?:\.?[a-z]|\.\d\d?)?|[ivx]{1,5})|第 ?\w{1,3} ?[章节節条條部]分?)[ .—–-]*",
    re.IGNORECASE,
)
_SECTION_NUMBER = re.compile(r"\d\d?(?:\.\d\d?){0,3}")
_PAGE = re.compile(
    r"(?:page|seite|página|pág\.|p\.) ?\d{1,4}(?: ?(?:of|von|de|sur|/) ?\d{1,4})?"
    r"|[-–—] ?\d{1,4} ?[-–—]|第 ?\d+ ?页.{0,12}|\d+ ?ページ",
    re.IGNORECASE,
)
_BARE_PAGE = re.compile(r"(?:[A-Z]{1,2}-)?\d{1,3}|[ivx]{1,5}")
_RUNNING_HEAD = re.compile(
    r"\b(?:form \d|proxy|report|prospectus|contents|confidential|copyright|rapport|informe|unsubscribe"
    r"|inc|corp|corporation|ltd|llc|plc|gmbh)\b|bericht|报告|報告|社外秘|有限公司|株式会社|©",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"/ ?s ?/|\(signed\)|^by(?::| ?:? ?_+)$|^_{8,}$|^signature [(\[]", re.IGNORECASE)
_NAVIGATION_BOX = re.compile(r"[^\W\dA-Z](?: (?:[·•] )?[^\W\dA-Z]){2} \w")  # a wiki's "v t e" links
_STEP = re.compile(r"[←→«»‹›] ?\w|.* [←→«»‹›]$|(?:prev|previous|next|up|home|back|top)$", re.IGNORECASE)
_PAIR = re.compile(r"(?!notes?\b|sources?\b)[^\W\d][^:：.]{0,30}(?:: |：)", re.IGNORECASE)


def is_layout(grid: Grid) -> bool:
    if not grid.filled:
        return True
    if grid.caption or grid.declared_headers or len(grid.filled) > _MOST_CELLS:
        return False
    if len(grid.filled) == 1:
        return not _holds_pair(grid, grid.filled[0])
    rows = [list(cells) for _, cells in groupby(grid.filled, grid.rows.__getitem__)]
    if _NAVIGATION_BOX.match(grid.texts[rows[0][0]]) and len(rows[0]) == 1:
        return _link_share(grid, grid.filled) >= 0.4
    if _has_values(grid, rows) or _has_header_row(grid, rows):
        return False
    return any(kind(grid, rows) for kind in _KINDS)


def _is_value(text: str) -> bool:
    return len(text) < 32 and wording(text).kind in (NUMBER, MEASURE)


def _holds_pair(grid: Grid, cell: int) -> bool:
    text = grid.texts[cell]
    is_short = len(text) < 60 * (text.count(":") + text.count("："))
    return is_short and not grid.looks[cell].link and not text.endswith((".", "。")) and _PAIR.match(text) is not None


def _link_share(grid: Grid, cells: list[int]) -> float:
    return sum(grid.looks[cell].link for cell in cells) / len(cells)


def _has_values(grid: Grid, rows: Rows) -> bool:
    """Three rows end in a number. Most data tables are known by this, after a look at a few cells."""
    found = 0
    for row in reversed(rows):
        found += len(row) > 1 and (grid.texts[row[-1]] in ("%", ")") or _is_value(grid.texts[row[-1]]))
        if found == 3:
            return True
    return False


def _has_header_row(grid: Grid, rows: Rows) -> bool:
    """The author marked column headers, and there is something beneath them."""
    top = rows[0]
    return len(rows) > 1 and len(top) > 1 and all(grid.looks[cell].th or grid.looks[cell].group == 1 for cell in top)


def _is_wrapper(grid: Grid, rows: Rows) -> bool:
    """It holds tables, and its own cells are the parts of a page rather than records."""
    if not grid.holds_tables:
        return False
    records = [row for row in rows if len(row) > 1 and len(grid.texts[row[0]]) < _PROSE]
    if any(
        _is_value(grid.texts[row[-1]]) or grid.looks[row[0]].th or grid.texts[row[0]][-1] in ":：" for row in records
    ):
        return False
    return sum(not grid.looks[row[0]].link for row in records) < 2 and len(records) < 4


def _is_list(grid: Grid, rows: Rows) -> bool:
    """Bullets, footnotes or numbered paragraphs: a mark, then one text."""
    texts = grid.texts
    items = [row for row in rows if len(row) > 1]
    if not items or any(len(row) > 3 or not all(_is_mark(texts[cell]) for cell in row[:-1]) for row in items):
        return False
    if any(grid.looks[row[0]].th or _is_value(texts[row[-1]]) for row in items):
        return False
    marks = [texts[row[0]] for row in items]
    length = sum(len(texts[row[-1]]) * (3 if texts[row[-1]] > "\u2e80" else 1) for row in items) / len(items)
    if all(_BULLET.fullmatch(mark) or _NOTE_MARK.fullmatch(mark) for mark in marks):
        # Different signs, each with a word or two, are a legend or a list of operators.
        return len(set(marks)) == 1 or length > 12 or all(_HAS_BOX.match(mark) for mark in marks)
    if not any(_BARE_MARK.fullmatch(mark) for mark in marks):
        return len(items) == 1 or length > 40 or all(grid.looks[row[-1]].bold for row in items)
    first = grid.looks[items[0][0]]
    is_set_as_note = first.raised or first.size < _SMALL_PRINT
    is_sentences = length > 60 and all(texts[row[-1]][-1] in ".。" for row in items)
    return _counts_up(marks) and (is_sentences or (length > 30 and (is_set_as_note or len(items) == 1)))


def _is_numbered_heading(grid: Grid, rows: Rows) -> bool:
    """A section's number and a few bold words."""
    if len(rows) > 1 or len(rows[0]) != 2:
        return False
    number, name = rows[0]
    is_bold_name = grid.looks[name].bold and not grid.looks[name].th and not _is_value(grid.texts[name])
    return is_bold_name and _SECTION_NUMBER.fullmatch(grid.texts[number]) is not None


def _is_mark(text: str) -> bool:
    patterns = (_BULLET, _NOTE_MARK, _ITEM_NUMBER, _BARE_MARK, _HEADING_NUMBER)
    return len(text) < 16 and any(pattern.fullmatch(text) for pattern in patterns)


def _counts_up(marks: list[str]) -> bool:
    numbers = [int(mark) for mark in marks if mark.isdecimal()]
    return all(after == before + 1 for before, after in pairwise(numbers))


def _is_page_margin(grid: Grid, rows: Rows) -> bool:
    """A page number beside the name of the document."""
    texts = [grid.texts[cell] for cell in grid.filled]
    if len(rows) > 1 or len(texts) > 4:
        return False
    if any(_PAGE.fullmatch(text) for text in texts):
        return True
    numbers = [text for text in texts if _BARE_PAGE.fullmatch(text) or _is_value(text)]
    if len(numbers) != 1 or not _BARE_PAGE.fullmatch(numbers[0]):
        return False
    return any(_RUNNING_HEAD.search(text) for text in texts if len(text) < _PROSE) or _is_at_edges(grid, numbers[0])


def _is_at_edges(grid: Grid, number: str) -> bool:
    """A number first and text pushed to the right, or three cells set left, centre and right: no row of data is."""
    aligns = [grid.looks[cell].align for cell in grid.filled]
    starts_with_number = grid.texts[grid.filled[0]] == number
    return aligns == [Align.LEFT, Align.CENTER, Align.RIGHT] or (
        starts_with_number and aligns == [Align.LEFT, Align.RIGHT]
    )


def _is_signature_block(grid: Grid, rows: Rows) -> bool:
    """Someone signs near the top. A roll of signers, with a title and a date for each, is data."""
    texts = grid.texts
    signed = [number for number, row in enumerate(rows) if any(_SIGNATURE.search(texts[cell][:60]) for cell in row)]
    if not signed or signed[0] > 4:
        return False
    if any(_is_value(texts[row[-1]]) for row in rows if len(row) > 1):
        return False
    is_roll = sum(len(rows[number]) > 2 and wording(texts[rows[number][-1]]).kind == DATE for number in signed) > 1
    return (
        not is_roll
        and sum(len(row) > 1 for row in rows[: signed[0]]) < 2
        and all(len(row) < 3 for row in rows[: signed[0]])
    )


def _is_check_boxes(grid: Grid, rows: Rows) -> bool:
    """Options to tick. Under a row of headers, or among other fields, boxes are values."""
    has_box = [any(_HAS_BOX.search(grid.texts[cell], 0, _PROSE) for cell in row) for row in rows]
    if not any(has_box[:3]):
        return False
    if (
        len(rows) > 1
        and len({tuple(grid.texts[cell].strip("☐☑☒ ") for cell in row[1:]) for row in rows}) == 1 < len(rows[0]) - 1
    ):
        return False  # the same question, answered for each row
    others = [row for row, boxed in zip(rows, has_box, strict=True) if len(row) > 1 and not boxed]
    has_values = any(_is_value(grid.texts[row[-1]]) for row in rows)
    return not has_values and all(len(row) == 2 and _is_mark(grid.texts[row[0]]) for row in others)


def _is_navigation(grid: Grid, rows: Rows) -> bool:
    texts = grid.texts
    cells = [cell for cell in grid.filled if texts[cell] not in "|·•/"]
    if not cells or any(_is_value(texts[cell]) or _BARE_PAGE.fullmatch(texts[cell]) for cell in cells):
        return False
    if len(rows) <= 2 and sum(_STEP.match(texts[cell][:60]) is not None for cell in cells) >= 2:
        return _link_share(grid, cells) > 0 or len(rows) == 1
    if _link_share(grid, cells) == 1 and len(rows) == len(cells):
        return not grid.looks[cells[0]].th
    if len(rows) == 1:
        return _link_share(grid, cells) > 0.7 or texts[cells[0]].startswith("Preceded by")
    if all(len(row) == 1 for row in rows):
        return _link_share(grid, cells) >= 0.7 and not (grid.looks[cells[0]].th and len(rows) > 15)
    # Groups of links, each under a label: every group is many runs.
    groups = [row[-1] for row in rows]
    runs = sum(len(grid.text_runs.get(cell, ())) for cell in groups)
    return all(len(row) <= 2 for row in rows) and _link_share(grid, groups) == 1 and runs > 10 * len(groups)


def _is_stack(grid: Grid, rows: Rows) -> bool:
    """One column of unlike things, as in an e-mail or the lines of a title. A list under a header is data."""
    if any(len(row) > 1 for row in rows) or len(rows) > 12:
        return False
    texts, looks = [grid.texts[row[0]] for row in rows], [grid.looks[row[0]] for row in rows]
    if looks[0].th or 2 * sum(_is_value(grid.texts[cell]) or _holds_pair(grid, cell) for (cell,) in rows) >= len(rows):
        return False
    if grid.is_presentation or any(look.heading for look in looks) or UNIT_LINE.match(texts[-1].lower()):
        return True
    if looks[0].bold and len(rows) > 2 and len(set(looks[1:])) == 1 and not looks[1].bold:
        return False
    is_mixed = len({(look.link, look.align == Align.CENTER) for look in looks}) > 1
    return (
        is_mixed or all(look.bold for look in looks) or any(len(text) > _PROSE or text[-1] in ".。" for text in texts)
    )


def _is_prose(grid: Grid, rows: Rows) -> bool:
    """Paragraphs side by side, with nothing to name them."""
    if len(rows) > 2:
        return False
    lengths = [wording(grid.texts[cell]).length for cell in grid.filled]
    is_prose = min(lengths) > _PROSE or (len(rows) == 1 and min(lengths) > 30 and max(lengths) > 2 * _PROSE)
    is_sentences = min(lengths) > 25 and len(rows) == 1 and all(grid.texts[cell][-1] in ".。" for cell in grid.filled)
    return (is_prose or is_sentences) and not all(_holds_pair(grid, cell) for cell in grid.filled)


_KINDS: tuple[Callable[[Grid, Rows], bool], ...] = (
    _is_list,
    _is_numbered_heading,
    _is_wrapper,
    _is_page_margin,
    _is_signature_block,
    _is_check_boxes,
    _is_navigation,
    _is_stack,
    _is_prose,
)
