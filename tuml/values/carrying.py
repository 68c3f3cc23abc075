"""Currency and percent signs, which accounts print only on the first and last lines of a column."""

from tuml.values.entries import Column, Contents, Number
from tuml.values.labels import Kind
from tuml.values.units import CURRENCIES, PERCENT

_SIGNS = CURRENCIES | {PERCENT}


def carry_signs(contents: Contents, is_ledger: bool) -> None:
    """Fill in `Number.carried`. Only in a ledger does one "$" at the top speak for all the lines under it."""
    unmarked = []
    for column in contents.columns:
        marks: list[tuple[int, str | None]]
        marks = [(n.cell.row_index_begin, n.unit) for n in column.numbers if n.unit in _SIGNS and not n.scale]
        marks += [(blank.cell.row_index_begin, blank.unit) for blank in column.marked_blanks]
        if not marks:
            unmarked.append(column)
        elif len(marks) < len(column.numbers) + len(column.marked_blanks):
            _carry_down(column.numbers, sorted(marks), is_ledger)
    if 0 < len(unmarked) < len(contents.columns):
        _carry_along(contents.columns, unmarked)


def _carry_down(numbers: list[Number], marks: list[tuple[int, str | None]], is_ledger: bool) -> None:
    first_currency = next((unit for _, unit in marks if unit != PERCENT), None)
    # Most lines of a price list have their own sign, and those without one hold something else.
    is_framed = len(marks) * 2 <= len(numbers) + 1
    currency = above = None
    below = marks[0][1]
    run_places = None  # the decimals of the percentage that opened the current run of them
    passed, previous_row, previous = 0, -2, None
    for number in numbers:
        row = number.cell.row_index_begin
        while passed < len(marks) and marks[passed][0] <= row:
            above = marks[passed][1]
            currency = above if above != PERCENT else currency
            passed += 1
            below = marks[passed][1] if passed < len(marks) else None
            if above == PERCENT and (previous_row < marks[passed - 1][0] - 1 or run_places is not None):
                run_places = _places(number)
            else:
                run_places = None
        if number.unit is None:
            is_closed = below == PERCENT or (is_ledger and first_currency is None)
            if run_places is not None and is_closed and (run_places == _places(number) or not first_currency):
                is_unbroken = previous_row == row - 1 and previous and PERCENT in (previous.unit, previous.carried)
                number.carried = PERCENT if is_ledger or (is_unbroken and run_places == _places(number)) else None
            elif is_ledger or (is_framed and below == currency):
                number.carried = currency or first_currency
                number.is_amid_sums = bool(currency and number.sign)
                if previous and previous_row == row - 1 and currency and previous.carried == currency:
                    previous.is_amid_sums = True
        previous_row, previous = row, number


def _carry_along(columns: list[Column], unmarked: list[Column]) -> None:
    """Columns that differ only in their time share a sign that is printed in the first of them."""
    targets = [column for column in unmarked if _is_like_its_neighbours(column.numbers[0])]
    signs: dict[int, str] = {}
    for column in columns if targets else ():
        for number in column.numbers if _is_like_its_neighbours(column.numbers[0]) else ():
            if (sign := number.unit or number.carried) in _SIGNS and sign and not number.scale:
                signs.setdefault(number.cell.row_index_begin, sign)
    for column in targets:
        for number in column.numbers:
            if number.unit is None and (sign := signs.get(number.cell.row_index_begin)):
                number.carried, number.carried_from = sign, "row"


def _is_like_its_neighbours(number: Number) -> bool:
    return (number.head.is_only_time and bool(number.cell.column_headers)) or number.head.heading.kind is Kind.MONEY


def _places(number: Number) -> int:
    numeral = number.amount.numeral
    return len((numeral.with_point or numeral.with_comma or "").partition(".")[2])
