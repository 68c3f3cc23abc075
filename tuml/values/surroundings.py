"""The statements that reach a table's numbers from outside their own headers: unit lines, the title, the lead-in."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from tuml.schema import Cell, Table
from tuml.values.entries import Column, Contents
from tuml.values.headings import Sourced, names_a_thing
from tuml.values.labels import LONGEST_LABEL, read_label
from tuml.values.statements import Statement, read_statement
from tuml.values.units import CURRENCIES

_UNIT_COLUMNS = (
    "unit",
    "currency",
    "einheit",
    "währung",
    "unité",
    "devise",
    "unidad",
    "moneda",
    "单位",
    "単位",
    "币种",
)
_LONGEST_LINE = 120


class Surroundings:
    """Goes by where a cell stands more than by its role, since a unit line may come in any role."""

    def __init__(self, table: Table, contents: Contents) -> None:
        self._indexes = [column.index for column in contents.columns]
        self._number_rows = {number.cell.row_index_begin for column in contents.columns for number in column.numbers}
        self._top = min(self._number_rows, default=0)
        self._left = min(
            (number.cell.column_index_begin for c in contents.columns[:1] for number in c.numbers), default=0
        )
        self._header_top = min((cell.row_index_begin for cell in table.column_headers if cell.text), default=0)
        self._lines: dict[int | None, list[tuple[int, Sourced]]] = {}  # by column; None is for all
        self._is_one_measure = len(contents.columns) == 1 or all(head.is_only_time for head in contents.heads.values())
        self.stubs: list[str] = []  # the texts above the numbers that head no column
        self.in_rows: dict[int, Sourced] = {}  # from a column of units
        self.beside: Sourced | None = None  # a unit line over some columns, which the table's other sums share
        self._read_headers(table)
        self._read_body(contents)
        for lines in self._lines.values():
            lines.sort(key=lambda line: line[0])
        self.outside = tuple(self._outside(table)) if contents.columns else ()

    def lines_over(self, column: Column) -> list[tuple[int, Sourced]]:
        """The unit lines above, among and under a column's numbers, each after its row, from the top."""
        own, shared = self._lines.get(column.index), self._lines.get(None, [])
        return sorted(own + shared, key=lambda line: line[0]) if own else shared

    def statements(self) -> Iterator[Sourced]:
        for lines in self._lines.values():
            yield from (sourced for _, sourced in lines)
        yield from self.outside

    def _read_headers(self, table: Table) -> None:
        for cell in table.table_headers:
            self._read_stub(cell)
        for cell in table.column_headers:
            if cell.column_index_end < self._left:
                self._read_stub(cell)
            elif cell.text and (statement := read_label(cell.text).statement) and statement.is_whole_text:
                self._add_line(cell, statement, "column_header", is_linked=True)
        for cell in table.row_headers:
            if cell.row_index_begin < self._top:
                self._read_stub(cell)
            elif cell.row_index_begin not in self._number_rows and cell.text:
                statement = read_label(cell.text).statement
                if statement and statement.is_whole_text and not names_a_thing(statement, cell.text):
                    self._add_line(cell, statement, "table_header")

    def _read_stub(self, cell: Cell) -> None:
        if not cell.text:
            return
        is_section = cell.role == "row_header" and cell.row_index_begin > self._header_top
        if not is_section:
            self.stubs.append(cell.text)
        statement = read_label(cell.text).statement
        if not statement or names_a_thing(statement, cell.text):
            return
        is_for_table = self._fits(statement) if cell.role == "table_header" else statement.is_scale and not is_section
        if statement.is_whole_text or is_for_table:
            self._add_line(cell, statement, "table_header")

    def _read_body(self, contents: Contents) -> None:
        for entry in contents.others:
            cell = entry.cell
            if entry.said is not None or len(cell.text) > _LONGEST_LINE:
                continue
            if cell.row_index_begin not in self._number_rows:
                statement = read_statement(cell.text)
                if statement and statement.is_whole_text:
                    self._add_line(cell, statement, "table_header")
            elif cell.column_headers and cell.column_headers[-1].text.lower().startswith(_UNIT_COLUMNS):
                statement = read_statement(f"({cell.text})")
                if statement and statement.is_whole_text:
                    self.in_rows[cell.row_index_begin] = (statement, "row")

    def _add_line(self, cell: Cell, statement: Statement, source: str, is_linked: bool = False) -> None:
        first = bisect_left(self._indexes, cell.column_index_begin)
        covered = self._indexes[first : bisect_right(self._indexes, cell.column_index_end)]
        is_for_all = bool(statement.exceptions) or statement.excepts_prices or cell.row_index_begin < self._header_top
        if is_for_all or (not is_linked and (not covered or cell.column_index_begin < self._left)):
            self._lines.setdefault(None, []).append((cell.row_index_begin, (statement, source)))
            return
        for index in () if is_linked else covered:
            self._lines.setdefault(index, []).append((cell.row_index_begin, (statement, source)))
        if statement.scale and (len(covered) > 1 or self._is_one_measure or not is_linked):
            self.beside = (statement, source)

    def _outside(self, table: Table) -> Iterator[Sourced]:
        places = [(table.title, "title"), *((block, "lead_in") for block in reversed(table.lead_in))]
        for passage, source in (*places, (table.section_title, "section_title")):
            statement = passage and read_statement(passage.text[-LONGEST_LABEL:], True)
            if passage and statement and self._fits(statement, is_title=len(passage.text) < 2 * _LONGEST_LINE):
                yield statement, source

    def _fits(self, statement: Statement, is_title: bool = True) -> bool:
        """ "Peaks by height (m)" does not put every column in metres."""
        if statement.is_scale or statement.is_whole_text:
            return True
        return (is_title and self._is_one_measure) or (
            statement.unit in CURRENCIES and statement.unit != "$" and is_title
        )
