"""Tables as Jupyter shows them: coloured by role, and in inline styles, since a notebook drops all others."""

from html import escape

from tuml.export.layout import Placed, layout_of
from tuml.export.text import printable, section_of, title_of, with_marks
from tuml.schema import Result, Role, Table

_MOST_ROWS, _MOST_COLUMNS, _MOST_TABLES = 60, 40, 10
# Tints that suit a light theme and a dark one; weight and slant tell the roles apart without colour.
_STYLES = {
    Role.TABLE_HEADER: "background:#8e6bd030;font-style:italic;text-align:left",
    Role.COLUMN_HEADER: "background:#2f7fd630;font-weight:bold;text-align:center",
    Role.ROW_HEADER: "background:#e69f0028;border-left:3px solid #e69f00;text-align:left",
    Role.BODY: "text-align:left",
}


def _text(text: str) -> str:
    # MathJax would read what stands between two "$" as a formula, but does not look across elements.
    return escape(printable(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def table_html(table: Table) -> str:
    layout = layout_of(table)
    taken_until = [0] * layout.width  # the first row in which each column is free again
    rows = []
    for number, row in enumerate(layout.rows[:_MOST_ROWS]):
        cells, column = [], 0
        for placed in (placed for placed in row if placed.columns.start < _MOST_COLUMNS):
            cells += ["<td></td>" for gap in range(column, placed.columns.start) if taken_until[gap] <= number]
            cells.append(_cell(placed))
            column = placed.columns.stop
            taken_until[placed.columns.start : column] = [number + placed.height] * len(placed.columns)
        rows.append(f"<tr>{''.join(cells)}</tr>")
    names = " · ".join(filter(None, [section_of(table), title_of(table)]))
    caption = names and f'<caption style="caption-side:top;text-align:left">{_text(names)}</caption>'
    is_cut = len(layout.rows) > _MOST_ROWS or layout.width > _MOST_COLUMNS
    size = f"<p>The start of {len(layout.rows):,} rows × {layout.width:,} columns</p>" if is_cut else ""
    return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{"".join(rows)}</table>{size}'


def _cell(placed: Placed) -> str:
    cell = placed.cell
    style = "text-align:right" if placed.reading.quantity or placed.reading.reason else _STYLES[cell.role]
    style += f";padding-left:{placed.indent + 0.5}em" if placed.indent else ""
    return (
        f'<td colspan="{len(placed.columns)}" rowspan="{placed.height}" title="{cell.role.replace("_", " ")}" '
        f'style="{style}">{_text(with_marks(cell, placed.text))}</td>'
    )


def result_html(result: Result) -> str:
    count = len(result.tables)
    summary = f"{count:,} table{'' if count == 1 else 's'}" + (f" in {result.source}" if result.source else "")
    summary += f"; the first {_MOST_TABLES} are shown" if count > _MOST_TABLES else ""
    lines = "".join(f"<p>{_text(line)}</p>" for line in (summary, *result.notices))
    return lines + "".join(map(table_html, result.tables[:_MOST_TABLES]))
