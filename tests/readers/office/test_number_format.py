from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuml.readers.office.number_format import format_number, format_text

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
SHOWN = [
    (0.1 + 0.2, "General", "0.3"),
    (-1234567.891, "General", "-1234567.891"),
    (0.00001, "General", "0.00001"),
    (2.675, "0.00", "2.68"),
    (2.5, "0", "3"),
    (-0.001, "0.00", "0.00"),
    (1234567.5, "#,##0.00", "1,234,567.50"),
    (12, "#,##0", "12"),
    (0.5, "#.##", ".5"),
    (417, "00000", "00417"),
    (5551234, "000-0000", "555-1234"),
    (0.355, "0.0%", "35.5%"),
    (1730000, '#,##0.0,,"m"', "1.7m"),
    (1730400, "#,##0,", "1,730"),
    (-1730, "#,##0_);[Red](#,##0)", "(1,730)"),
    (-1730, "$#,##0", "-$1,730"),
    (-1730, "#,##0;[Red]#,##0", "-1,730"),
    (-1730, '#,##0;"▲"#,##0', "▲1,730"),
    (-1730, ACCOUNTING, "$(1,730.00)"),
    (0, ACCOUNTING, "$-"),
    (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
    (7, ";;;", ""),
    (12345, "0.00E+00", "1.23E+04"),
    (0.00099999, "0.0E+00", "1.0E-03"),
    (12345, "##0.0E+0", "12.3E+3"),
    (1.75, "# ?/?", "1 3/4"),
    (0.5, "# ?/8", "4/8"),
    (2500, '[>=1000]0.0,"k";0', "2.5k"),
    (-25, '[>=1000]0.0,"k";0', "-25"),
    (45352, "d-mmm-yy", "1-Mar-24"),
    (45352, "[$-409]dddd, mmmm d, yyyy;@", "Friday, March 1, 2024"),
    (45352, "DD.MM.YYYY", "01.03.2024"),
    (45352, 'yyyy"年"m"月"d"日"', "2024年3月1日"),
    (45352.5625, "m/d/yy h:mm AM/PM", "3/1/24 1:30 PM"),
    (1.5, "[h]:mm", "36:00"),
    (62.5 / 86400, "mm:ss.0", "01:02.5"),
    (1, "yyyy-mm-dd", "1900-01-01"),
]


@pytest.mark.parametrize(("value", "code", "shown"), SHOWN)
def test_a_number_is_shown_as_in_a_spreadsheet(value, code, shown):
    assert format_number(value, code) == shown


def test_the_1904_calendar():
    assert format_number(0, "yyyy-mm-dd", from_1904=True) == "1904-01-01"


def test_text_takes_only_a_text_section():
    assert [format_text("n/a", code) for code in ("0.00", '@" *"', ";;;", ACCOUNTING)] == ["n/a", "n/a *", "", "n/a"]


@given(st.decimals(-(10**11), 10**11, places=2))
def test_an_amount_keeps_its_value(amount):
    assert Decimal(format_number(float(amount), "#,##0.00").replace(",", "")) == amount


@given(st.floats(allow_nan=False, allow_infinity=False), st.text('0#?.,%;/E+ "\\_*[]hmsdy@<1', max_size=12))
def test_no_format_fails(value, code):
    assert isinstance(format_number(value, code), str)
