"""What holds for every export."""

import contextlib
import io
import re
import zipfile

import pytest
from commands import tuml as command
from hypothesis import given
from hypothesis import strategies as st

import tuml
from tuml.export.formats import FORMATS, Streamed
from tuml.export.report import document_data
from tuml.export.terminal import table_text


def exports(result):
    """Each export as text."""
    found = {name: f.render(result).decode() for name, f in FORMATS.items() if isinstance(f, Streamed)}
    workbook = io.BytesIO()
    FORMATS["xlsx"].write([FORMATS["xlsx"].render(result)], workbook)
    return found | {
        "xlsx": zipfile.ZipFile(workbook).read("xl/worksheets/sheet1.xml").decode(),
        "notebook": result._repr_html_(),
        "terminal": table_text(result.tables[0], 500, False),
        "frame": result.tables[0].to_pandas(text=True).to_csv(),
    }


@pytest.fixture(autouse=True, scope="module")
def needs_pandas():
    pytest.importorskip("pandas")


def test_codes_stay_as_written(case):
    result = tuml.enrich(case("15"))
    codes = ["00417", "0032", "12E3"]
    for name, text in exports(result).items():
        assert re.findall(r"\b(?:00417|0032|12E3)\b(?!</v>)", text) == codes, name
    assert result.tables[0].to_pandas()["Code"].tolist() == codes
    assert result.facts().text.tolist() == codes
    assert result.facts().value.isna().all()


def test_no_control_character_gets_through(labelled):
    result = labelled("C RB", "|Sold", "Ash|red", source="a\x1b[2J\udcff.html")
    for cell in result.tables[0].cells:
        cell.text += cell.text and "\x1b[31m\x9b\u202e"
    found = exports(result)
    del found["frame"]
    assert [name for name, text in found.items() if re.search("[\x1b\x9b\u202e]|u001b", text)] == []
    assert document_data(result)


CELLS = st.tuples(st.sampled_from("TCRBBBN "), st.integers(1, 3), st.integers(1, 3))


@given(st.lists(st.lists(CELLS, min_size=1, max_size=5), min_size=1, max_size=6))
def test_no_value_is_lost_whatever_the_roles_and_spans(labelled, grid):
    lines = [
        "|".join(
            f"<td rowspan={down} colspan={across}>" + (f"w{row}x{column}w" if role != " " else "")
            for column, (role, down, across) in enumerate(cells)
        )
        for row, cells in enumerate([*grid, [("B", 1, 1)]])
    ]
    result = labelled("".join(role for cells in grid for role, _, _ in cells) + "B", *lines)
    linked = {c.text for c in result.tables[0].body_cells if c.text and (c.row_headers or c.column_headers)}
    body = {cell.text for cell in result.tables[0].body_cells if cell.text}
    for name, text in exports(result).items():
        assert (linked if name in ("facts", "frame") else body) <= set(re.findall(r"w\dx\dw", text)), name


@pytest.mark.parametrize("name", ["tutorial.md", "exports.md"])
def test_the_manual_prints_what_it_says(name, request, monkeypatch):
    monkeypatch.chdir(request.config.rootpath)
    page = (request.config.rootpath / "docs" / name).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", page, re.S)
    assert len(examples) > 1
    assert len(examples[0][0].splitlines()) <= 10
    names = {}
    for code, expected in examples:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, names)
        assert re.sub(" +\n", "\n", printed.getvalue()).strip() == expected.strip()


def test_show_draws_the_table_that_was_asked_for(sample):
    status, out, _ = command("show", sample.source, "--find", "cellars")
    assert (status, b"Tycho" in out, b"Americas" in out, b"\x1b" in out) == (0, True, False, False)
    status, out, messages = command("show", sample.source, "--find", "celars")
    assert (status, out) == (1, b"")
    assert "Table 2: Cellars" in messages[1]
