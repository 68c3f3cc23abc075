"""A table's footnotes: in its last rows, under it, or wherever its marks link to."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice

from tuml.assemble.prose.blocks import Block, RunningText, joined_runs, run_at
from tuml.assemble.prose.lines import is_note_line
from tuml.assemble.prose.places import Page, Place
from tuml.document import Flow, Grid
from tuml.readers.text import mark_names
from tuml.schema import Passage, Table

_SIGNS = r"[*†‡§¶#]{1,4}"
_BRACKETED = r"[(\[（\\] ?(\d{1,3}|[a-zA-Z]{1,2}|[ivx]{1,4}|[*†‡]{1,3}) ?[)\]）\\]"
_CLEAR_MARK = re.compile(rf"(?:{_BRACKETED}|({_SIGNS}))[.:]? ?(?=\S)")
_BARE_MARK = re.compile(r"(?:[Nn]ote )?(\d{1,3}|[a-zA-Z])(?:[.):/] ?(?!\d)| )(?=\S)")
_PLAIN_MARK = re.compile(rf"{_BRACKETED}|({_SIGNS})|(?<![\w/])(\d\d?|[a-z])/(?!\w)")
_LINKED_MARK = re.compile(
    r"""href=["']?[^"'\s>#]{0,200}#([^"'\s>]{1,200})[^<>]{0,300}>((?:<[^<>]{1,200}>|[^<>]){1,60}?)</a>"""
)
_ANCHOR = re.compile(r""" (?:id|name)=["']?([^"'\s>]{1,200})""")
_TAG = re.compile(r"<[^<>]*>|&#?\w+;")
_BACK_LINKS = re.compile(r"(?:(?:Jump up(?: to:)?|[\^↑]|[a-z]{1,2}(?= ))\s?)+")
_LIST_START = re.compile(r"<ol\b[^<>]*>\s*<li\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{2}")
_PATIENCE = 3  # blocks that are no note, to pass while a mark still lacks its own


def _marks_of(grid: Grid, table: Table) -> set[str]:
    plain = {"".join(groups) for groups in _PLAIN_MARK.findall(table.text)}
    return plain.union(*grid.marks.values())


def _opening_mark(flow: Flow, block: Block) -> tuple[str, int, bool] | None:
    """The mark that a block starts with, where its words begin, and whether it could be nothing but a mark."""
    text = block.text
    if match := _CLEAR_MARK.match(text):
        return match[1] or match[2], match.end(), True
    if match := _BARE_MARK.match(text):
        return match[1], match.end(), flow.looks[block.runs[0]].raised
    # Before a number, the reader has taken the raised mark out of the text.
    first = block.runs[0] - 1
    if block.marks and first >= 0 and flow.looks[first].raised and mark_names(block.run_text(first)) == block.marks[:1]:
        return block.marks[0], 0, True
    return None


def add_inner_notes(flow: Flow, grid: Grid, table: Table) -> None:
    """From the rows at the foot that hold one text, or a mark and a text."""
    cells: list[int] = []
    for _, group in groupby(reversed(grid.filled), grid.rows.__getitem__):
        row = list(group)
        if len(row) > 2 or (len(row) == 2 and (len(grid.texts[row[1]]) > 4 or len(grid.texts[row[0]]) < 10)):
            break
        cells += row
    if not cells or len(cells) == len(grid.filled) or grid.holds_tables:
        return
    cells.reverse()
    last = bisect_left(flow.begins, max(grid.ends[cell] for cell in cells), grid.runs.start, grid.runs.stop)
    runs = range(min(run_at(flow, grid, cell) for cell in cells), last)
    text = RunningText(flow, [runs], set(joined_runs(flow, grid, cells)))
    raised = set().union(*grid.marks.values())
    for number in text.with_text(range(len(text))):
        mark = _opening_mark(flow, text[number])
        if mark and (mark[0] in raised or (mark[2] and _WORD.search(text[number].text))):
            table.footnotes.setdefault(mark[0], text[number].passage(mark[1]))


class NoteFinder:
    def __init__(self, page: Page) -> None:
        self._page, self._flow = page, page.text.flow
        self._passages: dict[int, Passage] = {}

    def add_notes(self) -> None:
        """Fill each table's footnotes, and each place's list of the blocks that are its notes."""
        later: dict[str, tuple[int, int]] = {}
        for place in reversed(self._page.places):
            notes = dict(self._notes_under(place)) if place.after else {}
            # The parts of a table that is cut by page breaks share the notes under the last.
            is_cut = not notes and later and len(list(self._page.nearest(place.after, 4))) < 4
            later = later if is_cut else notes.copy()
            if is_cut:
                marks = _marks_of(place.grid, place.table)
                notes = {mark: later[mark] for mark in sorted(marks) if mark in later}
            footnotes = place.table.footnotes
            for mark, (number, begin) in (notes or dict(self._listed_notes(place))).items():
                footnotes.setdefault(mark, self._passage(number, begin))
                place.notes.append(number)
            for mark, (number, begin) in self._linked_notes(place):
                footnotes[mark] = self._passage(number, begin)
                place.linked_notes.append(footnotes[mark])

    def _passage(self, number: int, begin: int) -> Passage:
        if number not in self._passages:
            self._passages[number] = self._page.text[number].passage(begin)
        return self._passages[number]

    def _notes_under(self, place: Place) -> Iterator[tuple[str, tuple[int, int]]]:
        """The marked notes. Lines such as "Source:" have no mark, and go straight to the place's notes."""
        page = self._page
        missing = set().union(*place.grid.marks.values()) - place.table.footnotes.keys()
        seen: set[str] = set()
        passed = 0
        for number in place.after:
            if number in page.furniture or number in page.titles:
                continue
            block = page.text[number]
            mark = _opening_mark(self._flow, block)
            if mark and mark[0] in seen:
                return
            if mark and self._is_note(place, number, mark, missing, is_next=not passed):
                # Several notes can share a paragraph.
                for name in (mark[0], *(missing.intersection(block.marks) - {mark[0]})):
                    yield name, (number, mark[1])
                    seen.add(name)
                    missing.discard(name)
                passed = 0
            elif not passed and is_note_line(block.text) and not page.headings.fills(number):
                place.notes.append(number)
            elif passed == _PATIENCE or not (missing or seen) or page.headings.fills(number):
                return
            else:
                passed += 1

    def _is_note(
        self, place: Place, number: int, mark: tuple[str, int, bool], missing: set[str], is_next: bool
    ) -> bool:
        name, _, is_clear = mark
        if name in missing and is_clear:
            return True
        if self._page.headings.fills(number) and self._page.text[number].looks()[0].bold:
            return False
        if is_clear:
            return is_next or f"({name})" in place.table.text
        return is_next and (name in missing or f"({name})" in place.table.text or f" {name}/" in place.table.text)

    def _listed_notes(self, place: Place) -> Iterator[tuple[str, tuple[int, int]]]:
        """The items of an ordered list right under the table, whose numbers the browser draws."""
        text, flow = self._page.text, self._flow
        marks = set().union(*place.grid.marks.values())
        end, item = place.grid.markup[1], 0
        for number in text.with_text(place.after if "1" in marks else ()):
            markup = flow.html[end : flow.begins[text.starts[number]]]
            end = flow.ends[text.stops[number] - 1]
            if not item and not _LIST_START.search(markup):
                if is_note_line(text[number].text):
                    continue
                return
            if item and "</ol" in markup.lower():
                return
            if "<li" in markup.lower() and str(item := item + 1) in marks:
                yield str(item), (number, 0)

    def _linked_notes(self, place: Place) -> Iterator[tuple[str, tuple[int, int]]]:
        text, flow, grid = self._page.text, self._flow, place.grid
        for cell, marks in grid.marks.items():
            for target, label in _LINKED_MARK.findall(flow.html, grid.tag_begins[cell], grid.ends[cell] + 100):
                name = _TAG.sub("", label).strip("[]() ")
                if name not in marks or name in place.table.footnotes:
                    continue
                if (anchor := self._anchors.get(target, 0)) < grid.markup[1]:
                    continue
                run = bisect_left(flow.begins, anchor)
                number = text.position(run + 1) - 1
                if number < 0 or run >= text.stops[number]:
                    continue
                # The mark may have a line to itself.
                lines = range(number, min(number + 3, len(text)))
                for line in islice((line for line in lines if _WORD.search(text[line].text)), 1):
                    yield name, (line, self._words_begin(text[line], name))

    def _words_begin(self, block: Block, name: str) -> int:
        mark = _opening_mark(self._flow, block)
        if mark and mark[0] == name:
            return mark[1]
        links = _BACK_LINKS.match(block.text) if block.text[0] in "^↑J" else None
        return links.end() if links and links.end() < len(block.text) else 0

    @cached_property
    def _anchors(self) -> dict[str, int]:
        return {match[1]: match.start() for match in _ANCHOR.finditer(self._flow.html)}
