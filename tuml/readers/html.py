"""HTML to a `Document`, in one walk over the tree."""

import re
from bisect import bisect_right

from lxml import etree

from tuml import document
from tuml.document import JOINED, LINE, SPACE, Document, Flow, Look
from tuml.errors import LimitError
from tuml.limits import MAX_NESTING
from tuml.readers.grid import CellBox, Draft, GridBuilder
from tuml.readers.markup import Markup
from tuml.readers.styles import (
    BLOCK,
    CAPTION,
    CELL,
    HIDDEN,
    INLINE,
    LINE_BREAK,
    ROW,
    ROW_GROUP,
    TABLE,
    Box,
    box_of,
)
from tuml.readers.stylesheet import Progress, Sheet, parse_sheet, screen_css
from tuml.readers.tags import Tag

_PARENT_KINDS = {CAPTION: TABLE, ROW_GROUP: TABLE, ROW: ROW_GROUP, CELL: ROW}
_TABLE_TAG = re.compile("<table", re.I)
_INTEGER = re.compile(r"\s*\+?0*([0-9]{1,9})")


class _TooDeepError(LimitError):
    pass


def _span(value: str | None, most: int) -> int:
    digits = _INTEGER.match(value or "")
    return min(int(digits[1]), most) if digits else 1


class _Style:
    """What all the elements share that are reached by the same tags. Each is worked out once."""

    __slots__ = ("blank_width", "cell", "children", "depth", "is_presentation", "kind", "look", "progress")

    def __init__(self, box: Box, tag: Tag, progress: Progress, depth: int) -> None:
        self.kind, self.look, self.blank_width = box
        self.progress, self.depth = progress, depth
        self.children: dict[str, _Style] = {}
        if self.kind >= TABLE:
            attributes = dict(tag.attributes)
            colspan, rowspan = _span(attributes.get("colspan"), 1000) or 1, _span(attributes.get("rowspan"), 65534)
            self.cell = CellBox(self.look, colspan, rowspan, "headers" in attributes)
            self.is_presentation = attributes.get("role", "").lower() in ("presentation", "none")

    def child(self, key: str, tag: Tag, sheet: Sheet) -> "_Style":
        if self.depth >= MAX_NESTING:
            raise _TooDeepError(f"elements are nested more than {MAX_NESTING} deep, which is the limit")
        declarations, progress = sheet.match(tag, self.progress)
        box = box_of(self.look, tag, declarations)
        # A page that hides all of itself counts on a script to show it. Inside SVG, a `td` is no cell.
        if (box.kind == HIDDEN and tag.name in ("html", "body")) or _PARENT_KINDS.get(box.kind, self.kind) != self.kind:
            box = Box(BLOCK, self.look, 0.0)
        self.children[key] = _Style(box, tag, progress, self.depth + 1)
        return self.children[key]


def read_html(html: str) -> Document:
    """Text is read only for what it says about tables, so a page without any is left unread."""
    return read_markup(Markup(html)) if _TABLE_TAG.search(html) else Document(Flow(html), [])


def read_markup(markup: Markup) -> Document:
    css = screen_css(markup.style_elements)
    sheet = parse_sheet(css)
    try:
        flow, drafts, spacers = _walk(markup, *markup.tree(close_unclosed=False), sheet)
    except _TooDeepError:
        flow, drafts, spacers = _walk(markup, *markup.tree(close_unclosed=True), sheet)
    builder = GridBuilder(markup, flow, spacers)
    grids = [builder.build(draft, end) for draft, end in zip(drafts, _table_ends(markup, drafts), strict=True)]
    return Document(flow, [grid for grid in grids if grid.texts], markup.language(), css)


def _table_ends(markup: Markup, drafts: list[Draft]) -> list[int]:
    """Where each table's markup ends: after its end tag, or at the next table if that comes first."""
    closings, openings = markup.tag_parts("table", end=True), sorted(draft.part for draft in drafts)
    last = len(markup.offsets) - 1
    taken: set[int] = set()
    ends = []
    for draft in reversed(drafts):
        place = bisect_right(closings, draft.last_part)
        while draft.inner and place in taken:
            place += 1
        closing = closings[place] + 1 if place < len(closings) else last
        opening = (
            openings[following] if (following := bisect_right(openings, draft.last_part)) < len(openings) else last
        )
        if closing <= opening:
            taken.add(place)
        ends.append(markup.offsets[min(closing, opening)])
    return ends[::-1]


def _walk(
    markup: Markup, root: etree._Element, tags: dict[str, Tag], sheet: Sheet
) -> tuple[Flow, list[Draft], dict[int, float]]:
    """The visible runs, the tables, and the width of the empty elements before a run. This is the hottest loop."""
    parts: list[int] = []
    looks: list[Look] = []
    gaps: list[int] = []
    spacers: dict[int, float] = {}
    drafts: list[Draft] = []
    open_tables: list[Draft] = []
    first_runs: list[int] = []  # of the open cells and captions
    style = _Style(Box(BLOCK, Look(), 0.0), Tag(""), Progress(), 0)
    parents: list[_Style] = []
    gap = block = document.BLOCK
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if event == "start":
            parents.append(style)
            key = element.get("k") or element.tag
            style = style.children.get(key) or style.child(key, tags.get(key) or Tag(key), sheet)
            kind, text = style.kind, element.text
            if kind == INLINE:
                if style.blank_width and not text and not len(element) and gap == block:
                    spacers[len(parts)] = style.blank_width
            elif kind == HIDDEN:
                walker.skip_subtree()
                continue
            elif kind == LINE_BREAK:
                gap = block if gap >= LINE else LINE
            else:
                gap = block
                if kind in (CELL, CAPTION):
                    first_runs.append(len(parts))
                elif kind == ROW:
                    open_tables[-1].groups[-1][1].append([])
                elif kind == ROW_GROUP:
                    open_tables[-1].groups.append((style.look.group, []))
                elif kind == TABLE:
                    drafts.append(Draft(int(element.get("p")), len(parts), style.is_presentation))
                    open_tables.append(drafts[-1])
        else:
            kind = style.kind
            if kind == CELL:
                open_tables[-1].groups[-1][1][-1].append(
                    (int(element.get("p")), style.cell, first_runs.pop(), len(parts))
                )
                gap = block
            elif kind >= BLOCK:
                gap = block
                if kind == CAPTION:
                    open_tables[-1].caption = range(first_runs.pop(), len(parts))
                elif kind == TABLE:
                    _close(open_tables, first_runs, len(parts))
            style, text = parents.pop(), element.tail
        if not text:
            continue
        if text == " " or style.look.invisible:
            gap = gap or SPACE
            continue
        numbers = text.split(",")
        closing_space = numbers.pop()
        for number in numbers:
            parts.append(int(number))
            looks.append(style.look)
            gaps.append(gap or (SPACE if number[0] == " " else JOINED))
            gap = JOINED
        if closing_space:
            gap = gap or SPACE
    offsets = markup.offsets
    flow = Flow(markup.html, [offsets[part] for part in parts], [offsets[part + 1] for part in parts], looks, gaps)
    return flow, drafts, spacers


def _close(open_tables: list[Draft], first_runs: list[int], last_run: int) -> None:
    table = open_tables.pop()
    table.last_run = last_run
    cells = (row[-1][0] for _, rows in reversed(table.groups) for row in reversed(rows) if row)
    table.last_part = max(table.last_part, next(cells, table.part))
    if open_tables and first_runs:
        open_tables[-1].inner.setdefault(first_runs[-1], []).append(range(table.first_run, last_run))
        open_tables[-1].last_part = table.last_part
