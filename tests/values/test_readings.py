"""Through the whole pipeline."""

import re
from decimal import Decimal
from pathlib import Path

import tuml


def quantities(html):
    cells = [cell for table in tuml.enrich(html).tables for cell in table.body_cells]
    return {cell.text: cell.quantity[:2] for cell in cells if cell.quantity}


def test_footnote_marks_are_no_digits(case):
    assert [value for value, _ in quantities(case("10")).values()] == [Decimal("4.5"), 1200, Decimal("3.1"), 870]


def test_decimal_commas(case):
    assert [str(value) for value, _ in quantities(case("13")).values()] == ["2480.50", "73.25", "0.90"]


def test_signs_in_cells_of_their_own(case):
    assert list(quantities(case("14")).values()) == [(9410, "USD"), (8660, "USD"), (-1730, "USD"), (2045, "USD")]


def test_codes_have_no_quantity(case):
    (table,) = tuml.enrich(case("15")).tables
    assert [(cell.text, cell.quantity) for cell in table.body_cells] == [
        ("00417", None),
        ("0032", None),
        ("12E3", None),
    ]


def test_the_period_of_a_tax_rate(case):
    cell = next(cell for cell in tuml.enrich(case("spec-tax")).tables[0].body_cells if cell.text == "35.0%")
    assert cell.quantity[:2] == (35, "%")
    assert [str(day) for day in cell.period] == ["2005-07-01", "2005-09-30"]


def test_the_example_in_the_docs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "values.md").read_text(encoding="utf-8")
    code, output = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", page, re.S).groups()
    exec(code, {})
    assert capsys.readouterr().out == output


def test_two_lines_are_not_one_number(case):
    assert "250 500" not in quantities(case("09"))
