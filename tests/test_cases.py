"""Each file in tests/cases, held to the result that its README gives."""

import pytest
from pages import body, texts

import tuml


@pytest.mark.parametrize(
    ("name", "value", "row", "column"),
    [
        ("01", "14", ["Hillside"], ["Harvest", "Pears"]),
        ("01", "9", ["Hillside"], ["Harvest", "Apples"]),
        ("03", "48", ["North pier"], ["Boats"]),
        ("04", "120", ["Yearly fee"], ["Basic"]),
        ("04", "340", ["Yearly fee"], ["Plus"]),
        ("04", "15", ["Locker"], ["Basic"]),
        ("05", "7", ["Heron"], ["Seen"]),
        ("06", "65", ["Total"], ["Cost"]),
        ("07", "55", ["Ferry"], ["Minutes"]),
        ("08", "8,150", ["Oakmere"], ["People"]),
        ("08", "960", ["Fenwick"], ["People"]),
        ("09", "250 500", ["Flour"], ["Net weight"]),
        ("10", "4.5", ["Meadow"], ["Fee"]),
        ("10", "1,200", ["Meadow"], ["Holders"]),
        ("11", "62", ["Viola"], ["Length"]),
        ("12", "36", ["堃山"], ["数量"]),
        ("12", "58", ["河口"], ["数量"]),
        ("13", "2.480,50", ["Miete"], ["Betrag"]),
        ("14", "(1,730", ["Net result"], ["2031"]),
        ("14", "2,045", ["Net result"], ["2030"]),
        ("15", "00417", ["Hinge"], ["Code"]),
        ("16", "77", ["Aquarium"], ["Visitors", "Children"]),
        ("17", "19", ["Birch"], ["Height"]),
    ],
)
def test_a_value_has_its_headers(case, name, value, row, column):
    cell = body(tuml.enrich(case(name)).tables[-1], value)
    assert (texts(cell.row_headers), texts(cell.column_headers)) == (row, column)


def test_rowspan_zero_covers_its_own_group(case):
    (table,) = tuml.enrich(case("02")).tables
    cells = {cell.text: cell for cell in table.cells}
    assert (cells["Bread"].row_index_begin, cells["Bread"].row_index_end) == (1, 2)
    assert cells["Cake"].column_index_begin == 0
    assert "Bread" in texts(cells["2.90"].row_headers)
    assert texts(cells["2.90"].column_headers) == texts(cells["4.10"].column_headers) == ["Price"]


def test_a_huge_colspan_is_capped(case):
    assert tuml.enrich(case("03")).tables[0].cells[-1].column_index_end == 999


def test_tfoot_is_shown_last_and_located_where_it_is_written(case):
    result = tuml.enrich(case("06"))
    labels = sorted(result.tables[0].row_headers, key=lambda cell: cell.row_index_begin)
    assert texts(labels) == [result.html[cell.begin : cell.end] for cell in labels] == ["Paint", "Brushes", "Total"]


def test_a_table_in_a_layout_table_comes_out_once(case):
    result = tuml.enrich(case("07"))
    assert ([len(table.cells) for table in result.tables], result.left_out) == ([6], 1)
    assert texts(tuml.enrich(case("07"), all_tables=True).tables[0].cells) == ["Home", ""]


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("08", ["8,150", "960"]),
        ("09", ["250", "500", "125"]),
        ("10", ["4.5", "1,200", "3.1", "870"]),
        ("13", ["2.480,50", "73,25", "0,90"]),
    ],
)
def test_numbers_are_whole_and_apart(case, name, numbers):
    found = [attribute for cell in tuml.enrich(case(name)).tables[0].body_cells for attribute in cell.attributes]
    assert [(attribute.type, attribute.text) for attribute in found] == [("Number", number) for number in numbers]


def test_cells_without_end_tags_end_before_the_next(case):
    result = tuml.enrich(case("11"))
    assert [result.html[cell.begin : cell.end] for cell in result.tables[0].cells] == texts(result.tables[0].cells)


def test_both_tables_outlive_unclosed_tags(case):
    assert len(tuml.enrich(case("17")).tables) == 2


def test_the_specs_worked_example(case):
    (table,) = tuml.enrich(case("spec-tax")).to_dict()["tables"]
    first = table["body_cells"][0]
    assert (first["text"], first["row_index_begin"], first["column_index_begin"]) == ("35.0%", 2, 1)
    assert first["row_header_texts"] == ["Statutory tax rate"]
    assert first["column_header_texts"] == ["Three months ended September 30,", "2005"]
    assert first["column_header_texts_normalized"] == ["Three months ended September 30,", "Year 1"]
    assert table["body_cells"][1]["column_header_texts_normalized"][1] == "Year 2"
    assert [attribute["type"] for attribute in first["attributes"]] == ["Percentage"]
    assert table["title"]["text"] == "Table 4: Reconciliation of tax rates"
    assert table["section_title"]["text"] == "Income taxes"
    assert [context["text"] for context in table["contexts"]] == [
        "The effective rate differs from the statutory rate for the reasons below.",
        "1 Before state taxes.",
        "As Table 4 shows, the settlement lowered the rate in both years.",
    ]


def test_the_specs_key_value_tables(case):
    result = tuml.enrich(case("spec-key"))
    sides = [[(pair.key[1], pair.values[0][1]) for pair in table.key_value_pairs] for table in result.tables]
    assert [[(key.text, value.text) for key, value in pairs] for pairs in sides] == [
        [("Item number", "123456789"), ("Date", "1/1/2019"), ("Amount", "$1,000")],
        [("项目编号", "123456789"), ("金额", "$1000"), ("Date", "1/1/2019"), ("Address", "123 Anywhere Dr")],
    ]
    assert all(result.html[side.begin : side.end] == side.text for pairs in sides for pair in pairs for side in pair)
    found = {(a.type, a.text) for cell in result.tables[1].body_cells for a in cell.attributes}
    assert {("DateTime", "1/1/2019"), ("Currency", "$1000"), ("Address", "123 Anywhere Dr")} <= found
