"""Currency and percent signs, which accounts print only on the first and last lines of a column."""

from tuml.values.entries import Contents, Entry
from tuml.values.units import CURRENCIES, PERCENT


def carry_signs(contents: Contents, is_ledger: bool) -> None:
    """Fill in `Entry.carried`. Only in a ledger does one "$" at the top speak for all the lines under it."""
    blanks: dict[int, list[tuple[int, str]]] = {}
    for cell, unit in contents.marked_blanks:
        blanks.setdefault(cell.column_index_end, []).append((cell.row_index_begin, unit))
    for column in contents.columns:
        marks = [
            (entry.cell.row_index_begin, entry.unit)
            for entry in column
            if entry.unit and (entry.unit == PERCENT or (entry.unit in CURRENCIES and not entry.scale))
        ]
        if more := blanks.get(column[0].cell.column_index_end):
            marks = sorted(marks + more)
        if marks and len(marks) < len(column) + len(more or ()):
            _carry_down(column, marks, is_ledger)


def _carry_down(column: list[Entry], marks: list[tuple[int, str]], is_ledger: bool) -> None:
    first_currency = next((unit for _, unit in marks if unit != PERCENT), None)
    has_currency = first_currency is not None
    currency = first_currency if is_ledger else None
    index, above = 0, None
    percent_places = None  # of the percentage that opened the current run
    previous: Entry | None = None
    for entry in column:
        row = entry.cell.row_index_begin
        while index < len(marks) and marks[index][0] <= row:
            above = marks[index][1]
            currency = above if above != PERCENT else currency
            index += 1
        below = marks[index][1] if index < len(marks) else None
        starts_run = previous is None or previous.cell.row_index_begin < row - 1
        if entry.unit == PERCENT:
            is_running = (
                previous is not None and PERCENT in (previous.unit, previous.carried) and percent_places is not None
            )
            percent_places = _places(entry) if starts_run or is_running else None
        elif entry.unit is None:
            if (
                above == PERCENT
                and percent_places == _places(entry)
                and (below == PERCENT or not has_currency)
                and (is_ledger or below == PERCENT)
            ):
                entry.carried = PERCENT
            elif previous is None and above == PERCENT and not has_currency:
                entry.carried, percent_places = PERCENT, _places(entry)
            elif is_ledger or (below == currency and len(marks) * 2 <= len(column) + 1):
                entry.carried = currency
        previous = entry


def _places(entry: Entry) -> int:
    numeral = entry.amount.numeral
    return len((numeral.with_point or numeral.with_comma or "").partition(".")[2])
