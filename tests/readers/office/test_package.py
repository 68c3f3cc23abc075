import pytest
from readers.saved_files import HARVEST, as_docx, as_xlsx, edited, zipped

from tuml import limits
from tuml.errors import InputError, LimitError
from tuml.readers.convert import convert

SLIDES = {
    "_rels/.rels": '<Relationships><Relationship Id="1" Type="a/officeDocument" Target="/ppt/p.xml"/></Relationships>',
    "ppt/p.xml": "<presentation/>",
}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({}, "not a Word or Excel file"),
        ({"page.html": "<table>"}, "Unpack it"),
        ({"mimetype": "", "content.xml": ""}, "OpenDocument"),
        (SLIDES, "holds a presentation"),
        ({"_rels/.rels": SLIDES["_rels/.rels"]}, "'ppt/p.xml' is missing"),
    ],
)
def test_other_archives_are_named(parts, cause):
    with pytest.raises(InputError, match=cause):
        convert(zipped(parts))


def test_broken_xml_is_refused():
    with pytest.raises(InputError, match="broken"):
        convert(edited(as_xlsx(HARVEST), "xl/worksheets/sheet1.xml", "</sheetData>", ""))


def test_an_archive_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 100_000)
    with pytest.raises(LimitError, match="limit of 100,000"):
        convert(zipped({"word/document.xml": " " * 100_001}))


def test_entities_never_read_files(tmp_path):
    (file := tmp_path / "private.txt").write_text("private")
    declaration = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{file.as_uri()}">]><w:document'
    data = edited(
        edited(as_docx(HARVEST), "word/document.xml", "<w:document", declaration),
        "word/document.xml",
        "Hillside",
        "&e;",
    )
    assert "private" not in convert(data)


def test_a_workbook_needs_its_strings_only_if_a_cell_uses_them():
    link = '<Relationship Id="x" Type="a/sharedStrings" Target="absent.xml"/></Relationships>'
    numbers = as_xlsx("<table><tr><td>1209<td>14<tr><td>455<td>96</table>")
    data = edited(numbers, "xl/_rels/workbook.xml.rels", "</Relationships>", link)
    assert convert(data) == convert(numbers)
    with pytest.raises(InputError, match="broken"):
        convert(edited(data, "xl/worksheets/sheet1.xml", 't="n"', 't="s"'))
