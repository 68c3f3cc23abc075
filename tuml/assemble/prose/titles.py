"""Which text is a table's title."""

import re

from tuml.assemble.prose.blocks import Block
from tuml.assemble.prose.headings import NUMBERED
from tuml.assemble.prose.lines import caption_label, is_company, is_note_line, is_subtitle, names_statement
from tuml.assemble.prose.places import Page, Place
from tuml.document import Align, Flow, Grid
from tuml.schema import Passage, Table

_LONGEST = 1500  # a journal's caption can be a paragraph
_FIGURE_TAG = re.compile(r"</?(?:figure|figcaption|img)\b", re.IGNORECASE)
_TAG_REACH = 500  # characters of markup between a figure's table and its caption's text


def own_title(flow: Flow, grid: Grid, table: Table) -> Passage | None:
    """The caption, or a row of the table that reads as a title."""
    if grid.caption and (block := Block(flow, grid.caption)).text:
        return block.passage()
    for cell in table.table_headers[:4]:
        if cell.text and (caption_label(cell.text) or names_statement(cell.text)):
            return Passage(cell.text, cell.begin, cell.end)
    return None


def add_titles(page: Page) -> None:
    """Give a title from the running text to each table that has none of its own."""
    untitled = [place for place in page.places if not place.table.title and (place.before or place.after)]
    found = [(place, _caption_above(page, place), _caption_below(page, place)) for place in untitled]
    # A caption between two tables goes the way that the document's other captions do.
    above = {over[0] for _, over, _ in found if over}
    below = {under[0] for _, _, under in found if under}
    prefers_below = len(below - above) > len(above - below)
    for place, over, under in found:
        over = [] if over and prefers_below and over[0] in below else over
        under = [] if under and not prefers_below and under[0] in above else under
        lines = _figure_caption(page, place) or (under or over if prefers_below else over or under)
        lines = lines or _display_title(page, place)
        if not lines:
            continue
        passages = [page.text[number].passage() for number in lines]
        text = " ".join(passage.text for passage in passages)
        place.table.title = Passage(text, passages[0].begin, passages[-1].end)
        # A financial statement is a section of its own, so its name is its heading too.
        if caption_label(text) or not names_statement(text):
            page.titles.update(lines)


def _caption_lines(page: Page, number: int, following: list[int]) -> list[int]:
    """A "Table 4" line, with the next line where the words stand there."""
    text = page.text[number].text
    label = caption_label(text)
    if not label or len(text) > _LONGEST:
        return []
    if len(text) > label[2] + 1 or not following:
        return [number]
    if page.text[following[0]].passage().begin < page.text[number].passage().end:
        return [number]  # a browser shows them in another order than the source has
    words = page.text[following[0]].text
    is_name = len(words) < _LONGEST and not (is_subtitle(words) or is_note_line(words) or caption_label(words))
    return [number, following[0]] if is_name else [number]


def _caption_above(page: Page, place: Place) -> list[int]:
    others = 0
    for distance, number in enumerate(place.lead):
        if lines := _caption_lines(page, number, place.lead[:distance][::-1]):
            between = [other for other in place.lead[:distance] if other not in lines]
            return [] if any(page.text[other].looks()[0].heading for other in between) else lines
        others += not is_subtitle(page.text[number].text)
        if others > 1:
            break
    return []


def _caption_below(page: Page, place: Place) -> list[int]:
    for number in page.nearest(place.after, 2):
        if lines := _caption_lines(page, number, []):
            return lines
        if not is_note_line(page.text[number].text):
            break
    return []


def _figure_caption(page: Page, place: Place) -> list[int]:
    flow, (begin, end) = page.text.flow, place.grid.markup

    def tags(start: int, stop: int) -> list[str]:
        return [tag.lower() for tag in _FIGURE_TAG.findall(flow.html, max(start, 0), stop)]

    for number in place.lead[:1]:
        first, last = flow.begins[page.text.starts[number]], flow.ends[page.text.stops[number] - 1]
        is_closed = begin - last < _TAG_REACH and tags(last, begin) == ["</figcaption"]
        if is_closed and tags(first - _TAG_REACH, first)[-1:] == ["<figcaption"]:
            return [number]
    for number in page.nearest(place.after, 1):
        first = flow.begins[page.text.starts[number]]
        if first - end < _TAG_REACH and tags(end, first) == ["<figcaption"]:
            return [number]
    return []


def _display_title(page: Page, place: Place) -> list[int]:
    """A heading right above the table, units and dates aside, that is centred or names a financial statement."""
    for number in place.lead:
        block = page.text[number]
        if page.headings.fills(number):
            look = block.looks()[0]
            is_centred = look.align == Align.CENTER and not look.heading and not NUMBERED.match(block.text)
            return [number] if is_centred or names_statement(block.text) else []
        if not (is_subtitle(block.text) or is_company(block.text)):
            break
    return []
