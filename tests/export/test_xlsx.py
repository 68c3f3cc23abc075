import pytest

import tuml
from tuml.schema import Passage, Result

openpyxl = pytest.importorskip("openpyxl")
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def saved(tmp_path):
    def save(source):
        source.to_xlsx(tmp_path / "tables.xlsx")
        return openpyxl.load_workbook(tmp_path / "tables.xlsx")

    return save


def test_headers_are_merged_and_frozen_and_numbers_are_real(saved, sample):
    workbook = saved(sample)
    assert workbook.sheetnames[1:] == ["Table 2 Cellars", "Shareholder information"]
    sheet = workbook.worksheets[0]
    assert ([str(area) for area in sheet.merged_cells.ranges], sheet.freeze_panes) == (["B2:C2"], "B4")
    assert [cell.value for cell in sheet[5]] == ["Americas", 4_812_000_000, 4_390_000_000, 0.096]
    assert [cell.number_format for cell in sheet[5][1:]] == ['"$"#,##0,,', '"$"#,##0,,', "#,##0.0%"]
    assert sheet["A5"].alignment.indent == 1


@pytest.mark.parametrize("text", ["=1+1", "{0} & {x}", "#N/A", "12345678901234567890", "a&lt;b>"])
def test_text_stays_text(saved, labelled, text):
    sheet = saved(labelled("C RB", f"|{text}", f"{text}|{text}")).active
    assert {(sheet[name].value, sheet[name].data_type) for name in ("B1", "A2", "B2")} == {
        (text.replace("&lt;", "<"), "s")
    }


def test_sheet_names_are_legal_and_distinct(saved, labelled):
    titles = ["'a/b\\c: [d]?*'", "x" * 40, "X" * 40, "History", "///"]
    tables = [labelled("RB", "a|1").tables[0] for _ in titles]
    for table, title in zip(tables, titles, strict=True):
        table.title = Passage(title, 0, 0)
    names = saved(Result(tables, "")).sheetnames
    assert names == ["a b c d", "x" * 31, "X" * 27 + " (2)", "History (2)", "Table"]


def test_no_tables_still_make_a_workbook(saved):
    assert saved(tuml.enrich("<p>Hello")).sheetnames == ["No tables"]


def test_what_excel_cannot_hold_is_refused_and_the_old_file_kept(labelled, tmp_path):
    path = tmp_path / "old.xlsx"
    path.write_text("old")
    with pytest.raises(tuml.LimitError, match="table 1 has a cell of more than 32,767"):
        labelled("RB", "a|" + "x" * 40_000).to_xlsx(path)
    assert path.read_text() == "old"
