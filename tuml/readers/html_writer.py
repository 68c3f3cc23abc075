"""The HTML that the converters write. Every piece of a document's text is escaped here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import NamedTuple

from tuml import limits
from tuml.errors import LimitError

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SPACE_WIDTHS = {"\t": 18, "\u3000": 10, "\n": 0}


class Run(NamedTuple):
    """Text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    raised: bool = False


class Look(NamedTuple):
    """How a cell or paragraph is set."""

    align: str = ""
    indent: float = 0  # in points, as is the size
    size: float = 0
    background: str = ""  # six hexadecimal digits
    rule_above: bool = False
    rule_below: bool = False

    def attribute(self) -> str:
        declarations = [
            self.align in ("center", "right") and f"text-align:{self.align}",
            self.indent > 0 and f"padding-left:{self.indent:.0f}pt",
            self.size > 0 and f"font-size:{round(self.size, 1):g}pt",
            self.background and f"background:#{escape(self.background)}",
            self.rule_above and "border-top:1px solid",
            self.rule_below and "border-bottom:1px solid",
        ]
        style = ";".join(declaration for declaration in declarations if declaration)
        return f' style="{style}"' if style else ""


@dataclass(slots=True)
class TableCell:
    """A cell's HTML and its place. Rows and columns count from 0, and cells do not overlap."""

    row: int
    column: int
    content: str
    attributes: str = ""  # the origin, then the look
    rows: int = 1
    columns: int = 1
    tag: str = "td"


def page_origin(page: int, box: Iterable[float]) -> str:
    return f' data-page="{page}" data-box="{" ".join(f"{edge:.1f}" for edge in box)}"'


def sheet_origin(sheet: str, cell: str) -> str:
    return f' data-sheet="{escape(sheet)}" data-cell="{cell}"'


def typed_indent(text: str) -> float:
    """The indentation, in points, that spaces and tabs at the start of `text` make."""
    lead = text[: len(text) - len(text.lstrip())]
    return sum(_SPACE_WIDTHS.get(space, 3) for space in lead)


def text_html(text: str) -> str:
    return escape(_UNPRINTABLE.sub("", text), quote=False).replace("\n", "<br>")


def runs_html(runs: Iterable[Run]) -> str:
    parts = []
    for (bold, italic, raised), alike in groupby(runs, key=lambda run: run[1:]):
        html = text_html("".join(run.text for run in alike))
        if html.strip():
            html = f"<sup>{html}</sup>" if raised else html
            html = f"<i>{html}</i>" if italic else html
            html = f"<b>{html}</b>" if bold else html
        parts.append(html)
    return "".join(parts)


def block_html(tag: str, content: str, look: Look) -> str:
    return f"<{tag}{look.attribute()}>{content}</{tag}>"


def table_html(cells: list[TableCell], caption: str = "") -> str:
    """A table of `cells`, with empty ones in the places that they leave open."""
    height = max(cell.row + cell.rows for cell in cells)
    width = max(cell.column + cell.columns for cell in cells)
    if height * width > limits.MAX_GRID_AREA:
        raise LimitError(
            f"a table of {height:,} rows and {width:,} columns is past the limit of {limits.MAX_GRID_AREA:,} places"
        )
    starts: list[dict[int, TableCell]] = [{} for _ in range(height)]
    for cell in cells:
        starts[cell.row][cell.column] = cell
    free_from = [0] * width  # for each column, the first row that no cell above reaches
    lines = [f"<table><caption>{caption}</caption>" if caption else "<table>"]
    for row, in_row in enumerate(starts):
        parts = []
        for column in range(width):
            if found := in_row.get(column):
                parts.append(_cell_html(found))
                free_from[column : column + found.columns] = [row + found.rows] * found.columns
            elif free_from[column] <= row:
                parts.append("<td></td>")
        lines.append(f"<tr>{''.join(parts)}</tr>")
    return "\n".join([*lines, "</table>"])


def _cell_html(cell: TableCell) -> str:
    columns = f' colspan="{cell.columns}"' if cell.columns > 1 else ""
    rows = f' rowspan="{cell.rows}"' if cell.rows > 1 else ""
    return f"<{cell.tag}{cell.attributes}{columns}{rows}>{cell.content}</{cell.tag}>"


def document_html(blocks: Iterable[str]) -> str:
    head = '<!DOCTYPE html>\n<html><head><meta charset="utf-8"></head><body>'
    return "\n".join([head, *blocks, "</body></html>\n"])
