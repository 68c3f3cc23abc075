from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.table import Table
from readers.saved_files import body_of, edited, saved, tables_of, texts_of

from tuml import limits
from tuml.errors import InputError, LimitError
from tuml.readers.convert import convert

FRUIT = [["Orchard", "Apples", "Pears"], ["Hillside", 12, 14], ["Old mill", 45, 96]]
BOATS = [["Pier", "Boats"], ["North", 48], ["South", 7]]
SHEET = "xl/worksheets/sheet1.xml"


def sheet_of(*rows):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def tables(sheet):
    return tables_of(saved(sheet.parent))


def shown(rows):
    return [[str(value) for value in row] for row in rows]


def test_titles_and_notes_are_text_around_their_tables():
    sheet = sheet_of(["Harvest"], ["in tonnes"], *FRUIT, ["Source: the growers"], [], ["Moorings"], [], *BOATS)
    sheet.merge_cells("A1:C1")
    sheet.title = "Q1 <draft>"
    assert tables(sheet) == [shown(FRUIT), shown(BOATS)]
    assert texts_of(saved(sheet.parent)) == ["Q1 <draft>", "Harvest", "in tonnes", "Source: the growers", "Moorings"]


def test_tables_side_by_side_are_parted():
    rows = [[*left, None, *right] for left, right in zip(FRUIT, BOATS, strict=True)]
    assert tables(sheet_of(["Harvest", None, None, None, "Moorings"], *rows)) == [shown(FRUIT), shown(BOATS)]


def test_empty_rows_and_columns_inside_a_table_are_spacing():
    rows = [
        [None, None, 2031, None, 2030],
        [],
        ["Revenue"],
        ["Fares", None, 10, None, 11],
        [],
        ["Total", None, 10, None, 11],
    ]
    assert tables(sheet_of(*rows)) == [
        [["", "2031", "2030"], ["Revenue", "", ""], ["Fares", "10", "11"], ["Total", "10", "11"]]
    ]


def test_a_table_that_excel_knows_is_taken_as_declared():
    sheet = sheet_of(*FRUIT, *BOATS)
    sheet.add_table(Table(displayName="Boats", ref="A4:B6"))
    assert tables(sheet) == [shown(FRUIT), shown(BOATS)]
    assert body_of(saved(sheet.parent)).xpath("//th/text()") == ["Pier", "Boats"]


@pytest.mark.parametrize("merged", [True, False])
def test_a_lone_group_header_spans_its_columns(merged):
    sheet = sheet_of([None, "Harvest"], *FRUIT)
    if merged:
        sheet.merge_cells("B1:C1")
    else:
        sheet["B1"].alignment = sheet["C1"].alignment = Alignment("centerContinuous")
    assert tables(sheet) == [[["", "Harvest", "Harvest"], *shown(FRUIT)]]


def test_hidden_rows_columns_and_sheets_are_left_out():
    sheet = sheet_of([None, "Harvest"], *[[row[0], "secret", *row[1:]] for row in FRUIT])
    sheet.merge_cells("B1:D1")
    sheet.column_dimensions["B"].hidden = sheet.row_dimensions[3].hidden = True
    other = sheet.parent.create_sheet("secret")
    other["A1"], other.sheet_state = "secret", "hidden"
    assert tables(sheet) == [[["", "Harvest", "Harvest"], *shown(FRUIT[::2])]]
    assert "secret" not in convert(saved(sheet.parent))


def test_values_are_shown_by_their_formats():
    sheet = sheet_of(["Day", "Share", "Paid", "Code"], [date(2031, 3, 4), 0.355, True, "00417"])
    sheet["A2"].number_format, sheet["B2"].number_format = "mm-dd-yy", "0.0%"
    assert tables(sheet)[0][1] == ["2031-03-04", "35.5%", "TRUE", "00417"]


def test_fonts_indentation_and_footnote_marks_are_kept():
    sheet = sheet_of(*FRUIT, ["   Fort", 1, 2])
    sheet["A1"].font, sheet["A2"].alignment = Font(bold=True, italic=True), Alignment(indent=2)
    sheet["B1"] = CellRichText("Apples", TextBlock(InlineFont(vertAlign="superscript"), "1"))
    html = convert(saved(sheet.parent))
    for piece in (
        "<b><i>Orchard</i></b>",
        "Apples<sup>1</sup>",
        '18pt;font-size:11pt">Hillside',
        '9pt;font-size:11pt">Fort',
    ):
        assert piece in html


def test_a_formula_shows_its_stored_result_and_is_refused_without_one():
    data = saved(sheet_of(*FRUIT, ["Total", "=B2+B3", 110]).parent)
    empty = r"<v ?/>|<v></v>"
    assert tables_of(edited(data, SHEET, empty, "<v>57</v>"))[0][-1] == ["Total", "57", "110"]
    for uncalculated in (data, edited(data, SHEET, empty, "<v>0</v>")):
        with pytest.raises(InputError, match="cell B4: the formula has never been calculated"):
            convert(uncalculated)


def test_far_cells_and_huge_merges_cost_nothing():
    sheet = sheet_of(*FRUIT, [], ["Note"])
    sheet["XFD1048576"] = "end"
    sheet.merge_cells("A5:B5")
    data = edited(saved(sheet.parent), SHEET, "A5:B5", "A5:XFC1048575")
    assert (tables_of(data), texts_of(data)) == ([shown(FRUIT)], ["Note", "end"])


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_CELLS", 8)
    with pytest.raises(LimitError, match="8 filled cells"):
        tables(sheet_of(*FRUIT))


@settings(max_examples=100)
@given(
    st.dictionaries(
        st.tuples(st.integers(1, 12), st.integers(1, 7)), st.sampled_from(["Fares", "Note.", 2031, 7, 1.5]), min_size=1
    )
)
def test_every_cell_comes_out_once_wherever_it_stands(values):
    sheet = sheet_of()
    for (row, column), value in values.items():
        sheet.cell(row, column, value)
    words = " ".join(body_of(saved(sheet.parent)).itertext()).split()
    assert sorted(words) == sorted(map(str, values.values()))


@pytest.mark.parametrize("missing", ["—", "n/a", "not counted"])
def test_missing_values_after_an_empty_row_begin_no_new_table(missing):
    last = ["Fort", missing, missing]
    assert tables(sheet_of(*FRUIT, [], last)) == [shown([*FRUIT, last])]
