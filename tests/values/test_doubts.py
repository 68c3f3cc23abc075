from tuml.values import reasons


def test_years_are_dates_and_never_scaled(values):
    text = "(in millions) | Year | Due | Amount\nA | 1999 | 2031 | 2019\nB | 2004 | 2033 | 15\nC | 2010 | 2040 | 7"
    assert values(text)[:3] == ["1999", "2031", "2019000000"]


def test_years_in_a_list_of_facts(table, readings):
    founded, staff, _, other = readings(table("Founded | 1973\nEmployees | 1985\nBeds | 40\nRetired | 1960", headers=0))
    assert (founded.quantity, founded.date) == (None, "1973")
    assert staff.quantity.value == 1985
    assert (other.quantity, other.reason) == (None, reasons.YEAR_OR_NUMBER)


def test_a_number_among_numbers_is_no_year(table, readings):
    assert readings(table("| Points\nA | 1987\nB | 4210\nC | 640"))[0].quantity.value == 1987


def test_headers_of_codes(values):
    assert values("| ZIP | Customer ID | 邮政编码 | Order no.\nA | 90210 | 77 | 443007 | 5") == [reasons.CODE] * 4


def test_brackets_beside_minus_signs_are_not_negative(values):
    assert values("| Estimate\nAge | -0.52\n| (0.11)") == ["-0.52", reasons.SIGN]


def test_a_column_of_footnote_marks(values):
    assert values("| 2031 | < | <\nSales | $ | 90 | (1)") == ["90 USD", reasons.FOOTNOTE]


def test_a_winning_percentage_is_not_a_percentage(values):
    assert values("| Win %\nA | .615\nB | 1.000") == [reasons.SCALE] * 2
