import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers.saved_files import HARVEST, STATEMENT, VISITORS, as_docx, as_xlsx, pdf_of, pdf_table, rows_of, tables_of

import tuml
from tuml.errors import InputError
from tuml.readers.convert import convert, origin

FORMATS = {
    "docx": as_docx,
    "xlsx": as_xlsx,
    "ruled pdf": lambda html: pdf_of(pdf_table(html, ruled=True)),
    "unruled pdf": lambda html: pdf_of(pdf_table(html)),
}
every_format = pytest.mark.parametrize("save", FORMATS.values(), ids=FORMATS)
every_table = pytest.mark.parametrize("html", [STATEMENT, HARVEST, VISITORS], ids=["statement", "harvest", "visitors"])
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)


def facts(source):
    (table,) = tuml.enrich(source).to_dict()["tables"]
    return [
        (cell["row_header_texts"], cell["column_header_texts"], cell["text"])
        for cell in table["body_cells"]
        if cell["text"]
    ]


@every_format
@every_table
def test_a_saved_table_comes_back_cell_for_cell(html, save):
    assert tables_of(save(html)) == [rows_of(html)]


@every_format
@every_table
def test_a_saved_table_gives_the_facts_of_its_html(html, save):
    expected = facts(html)
    assert len(expected) >= 6
    assert all(row_path and column_path for row_path, column_path, _ in expected)
    assert facts(save(html)) == expected


@every_format
def test_text_stays_text(save):
    html = convert(save(HARVEST.replace("Old mill", "&lt;script&gt;&amp;amp;")))
    assert "&lt;script&gt;&amp;amp;" in html
    assert "<script" not in html


@pytest.mark.parametrize(
    "data", [b"", b"<table><tr><td>1", b"<pre>\n%PDF-1.4\n", b"PKW und LKW", b"Files start %PDF-1.7"]
)
def test_anything_else_is_left_to_the_html_reader(data):
    assert convert(data) is None


@pytest.mark.parametrize("junk", [b"\xef\xbb\xbf", b"\r\n", b"Content-Type: application/pdf\r\n\r\n"])
def test_junk_before_a_pdf_is_passed_over(junk):
    assert tables_of(junk + pdf_of(pdf_table(HARVEST))) == [rows_of(HARVEST)]


def test_old_and_encrypted_office_files_are_named():
    with pytest.raises(InputError, match=r"\.doc or \.xls"):
        convert(COMPOUND_FILE)
    with pytest.raises(InputError, match="encrypted"):
        convert(COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"))


@every_format
def test_a_file_cut_short_is_refused(save):
    data = save(STATEMENT)
    with pytest.raises(InputError, match="broken"):
        convert(data[: len(data) // 2])


@every_format
def test_a_damaged_file_converts_or_is_refused(save):
    data = save(VISITORS)

    @given(st.integers(8, len(data) - 1), st.binary(min_size=1, max_size=4))
    def check(place, noise):
        with suppress(InputError):
            assert convert(data[:place] + noise + data[place + len(noise) :]).endswith("</html>\n")

    check()


def origin_of(data, text):
    html = convert(data)
    return origin(html, re.search(f"<td[^>]*>{text}<", html).start())


def test_a_cell_knows_its_origin():
    assert origin_of(as_xlsx(HARVEST), "230") == {"sheet": "Sheet", "cell": "C3"}
    assert origin_of(as_docx(HARVEST), "230") == {}
    place = origin_of(pdf_of(pdf_table(HARVEST)), "230")
    assert place["page"] == 1
    assert place["box"][2] - place["box"][0] == pytest.approx(16.7, abs=0.2)  # three digits of 10-point Helvetica


def test_the_example_in_the_docs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    code, printed = re.findall(r"```(?:python|text)\n(.*?)```", page, re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == printed
