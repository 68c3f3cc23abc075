"""A page as a browser shows it: plain data, kept in parallel lists rather than an object a cell."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

# What separates a run of text from the one before it.
JOINED, SPACE, LINE, BLOCK = range(4)


class Align(IntEnum):
    LEFT = 0
    CENTER = 1
    RIGHT = 2


class Look(NamedTuple):
    """How a run of text is shown, with what the markup says about the cell that holds it."""

    bold: bool = False
    italic: bool = False
    underline: bool = False
    size: float = 16.0  # pixels
    align: int = Align.LEFT
    indent: float = 0.0  # pixels from the left edge of the cell
    color: int = 0  # a checksum, for telling colours apart; 0 is the default
    background: int = 0
    border_top: bool = False
    border_bottom: bool = False
    link: bool = False
    code: bool = False
    raised: bool = False
    heading: bool = False
    keeps_spaces: bool = False
    invisible: bool = False
    th: bool = False
    scope: int = 0  # 1 for a column, 2 for a row
    group: int = 0  # 1 in a thead, 2 in a tfoot


@dataclass
class Flow:
    """The visible runs of text, in the order that they are shown. A run is the source between two tags."""

    html: str
    begins: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)
    gaps: list[int] = field(default_factory=list)


@dataclass
class Grid:
    """One table. Each list has an item for every cell, in source order; the ends of index ranges are inclusive."""

    markup: tuple[int, int]  # from `<table` to after `</table>`
    runs: range  # its part of the flow, nested tables included
    caption: range | None = None
    holds_tables: bool = False
    is_presentation: bool = False  # its author marked it as layout
    rows: list[int] = field(default_factory=list)
    row_ends: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    column_ends: list[int] = field(default_factory=list)
    tag_begins: list[int] = field(default_factory=list)
    begins: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)
    filled: list[int] = field(default_factory=list)  # the cells that have text, by row and then column
    text_runs: dict[int, list[int]] = field(default_factory=dict)  # for cells whose text comes from several runs
    lines: dict[int, str] = field(default_factory=dict)  # the text of cells that break it, with newlines
    marks: dict[int, tuple[str, ...]] = field(default_factory=dict)  # footnote marks taken out of a cell's text
    declared_headers: dict[int, list[int]] = field(default_factory=dict)  # from `headers=`


@dataclass
class Document:
    flow: Flow
    grids: list[Grid]
    language: str = ""
    style_sheet: str = ""
