import pytest


@pytest.mark.parametrize(
    ("header", "texts", "kind"),
    [
        ("Year", ["1066", "1998"], "DateTime"),
        ("", ["1998", "2005", "2011"], "DateTime"),
        ("Units", ["1998", "2005"], "Number"),
        ("Output", ["1998", "2310", "876"], "Number"),
        ("Length", ["3:45", "4:10"], "Duration"),
        ("Departure", ["3:46", "4:12"], "DateTime"),
        ("Time", ["3:46", "4:12"], "Duration"),
        ("Time", ["14:00", "19:15"], "DateTime"),
        ("Time", ["2:05", "2:07.31"], "Duration"),
        ("Date", ["3/4", "5/6"], "DateTime"),
        ("Size", ["3/4", "5/16"], "Number"),
        ("Inhabitants", ["317 169", "87 850"], "Number"),
        ("Address", ["7 Little Cahill"], "Address"),
    ],
)
def test_the_header_and_the_column_decide(read, header, texts, kind):
    assert read(*texts, header=header) == [[(text, kind)] for text in texts]


@pytest.mark.parametrize("header", ["ZIP code", "Phone", "Version", "Serial No.", "Order number", "股票代码"])
def test_digits_under_a_header_of_codes_are_no_numbers(read, header):
    assert read("60601", "2019", "2.4", header=header) == [[], [], []]


def test_each_key_decides_its_own_value(read):
    found = read("1998", "1998", "1998", "1,250", labels=["Founded", "Employees", "Customer ID", "Telephone"])
    assert found == [[("1998", "DateTime")], [("1998", "Number")], [], [("1,250", "Number")]]


def test_a_row_called_phone_keeps_its_amount(read):
    assert read("120", "340", header="Sold", labels=["Phone", "Laptop"]) == [[("120", "Number")], [("340", "Number")]]


def test_two_groups_among_small_numbers_are_two_numbers(read):
    assert read("250 500", "125")[0] == [("250", "Number"), ("500", "Number")]


def test_a_mail_address_is_no_address(read):
    assert read("room12@example.org", "10.0.0.1", header="Address") == [[], []]


def test_bracketed_numbers_under_notes_are_footnote_marks(read):
    assert read("(1)", "(2), (3)", "Needs 4 bolts", header="Notes") == [[], [], [("4", "Number")]]
    assert read("(12)", header="Senior Notes") != [[]]
