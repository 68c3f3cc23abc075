import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from readers.saved_files import STATEMENT, as_docx, body_of, cells_of, edited, rows_of, saved, tables_of, texts_of

from tuml.errors import InputError
from tuml.readers.convert import convert


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run(text)}</w:p>'


def row(*contents, properties=""):
    cells = "".join(f"<w:tc>{content if '<' in content else paragraph(content)}</w:tc>" for content in contents)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>"


def table(*rows, properties=""):
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{''.join(rows)}</w:tbl>"


def document_of(*blocks):
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{''.join(blocks)}</w:body>"))
    return saved(document)


BOATS = table(row("Pier", "Boats"), row("North", "48"))


def test_bold_and_indentation_are_kept():
    cells = {cell.text: cell for cell in cells_of(body_of(as_docx(STATEMENT)).find("table"))}
    assert (cells["2031"].bold, cells["Fuel"].bold, cells["Fuel"].indent, cells["Costs:"].indent) == (
        True,
        False,
        18,
        0,
    )


def test_headings_and_captions_are_marked():
    body = body_of(
        document_of(paragraph("Moorings", "Heading2"), paragraph("Table 1", "Caption"), BOATS, paragraph("After"))
    )
    assert [block.tag for block in body] == ["h2", "table", "p"]
    assert body.find("table/caption").text_content() == "Table 1"


def test_captions_below_stay_with_their_tables():
    body = body_of(document_of(BOATS, paragraph("Table 1", "Caption"), BOATS, paragraph("Table 2", "Caption")))
    assert [caption.text_content() for caption in body.iter("caption")] == ["Table 1", "Table 2"]


@pytest.mark.parametrize(("look", "bold"), [("0020", ["Pier", "Boats"]), ("0080", ["Pier", "North"]), ("0000", [])])
def test_a_table_style_makes_its_regions_bold(look, bold):
    style = f'<w:tblStyle w:val="LightShading"/><w:tblLook w:val="{look}"/>'
    assert (
        body_of(document_of(table(row("Pier", "Boats"), row("North", "48"), properties=style))).xpath("//b/text()")
        == bold
    )


def test_repeated_header_rows_and_late_starts():
    data = document_of(table(row("Boats", properties='<w:gridBefore w:val="1"/><w:tblHeader/>'), row("North", "48")))
    assert tables_of(data) == [[["", "Boats"], ["North", "48"]]]
    assert body_of(data).xpath("//th/text()") == ["Boats"]


def test_hidden_and_deleted_text_is_left_out():
    changed = f"<w:p><w:del>{run('47')}</w:del><w:ins>{run('48')}</w:ins>{run('secret', '<w:vanish/>')}</w:p>"
    control = f"<w:sdt><w:sdtContent>{run('North')}</w:sdtContent></w:sdt>"
    field = f"<w:p><w:r><w:instrText>REF pier</w:instrText></w:r>{control}</w:p>"
    data = document_of(table(row("Pier", "Boats"), row(field, changed), row("South", "7", properties="<w:del/>")))
    assert tables_of(data) == [[["Pier", "Boats"], ["North", "48"]]]


def test_superscripts_stay_apart_from_numbers():
    mark = run("2", '<w:vertAlign w:val="superscript"/>')
    assert "4.5<sup>2</sup>" in convert(document_of(f"<w:p>{run('4.5')}{mark}</w:p>"))


def test_tables_in_cells_and_text_boxes_come_out():
    box = f"<w:p><w:r><w:pict><w:txbxContent>{BOATS}</w:txbxContent></w:pict></w:r></w:p>"
    _, nested, boxed = tables_of(document_of(table(row("Moorings", BOATS)), box))
    assert nested == boxed == [["Pier", "Boats"], ["North", "48"]]


def test_automatic_numbers_are_written_out():
    assert texts_of(document_of(paragraph("Moor", "ListNumber"), paragraph("Pay", "ListNumber"))) == [
        "1. Moor",
        "2. Pay",
    ]


def test_the_strict_format_reads_the_same():
    namespaces = (
        "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "http://purl.oclc.org/ooxml/wordprocessingml/main",
    )
    assert tables_of(edited(as_docx(STATEMENT), "word/document.xml", *namespaces)) == [rows_of(STATEMENT)]


def test_an_unmerged_embedded_document_is_refused():
    with pytest.raises(InputError, match="Open and save it in Word"):
        convert(document_of("<w:altChunk/>"))
