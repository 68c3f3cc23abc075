import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers.saved_files import rows_of

from tuml import limits
from tuml.errors import LimitError
from tuml.readers.convert import origin
from tuml.readers.html_writer import Run, TableCell, runs_html, sheet_origin, table_html

printable = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("<>&\"'"), min_size=1)


def test_open_places_are_filled_around_spans():
    cells = [TableCell(0, 1, "a", rows=2), TableCell(1, 2, "b"), TableCell(2, 0, "c", columns=2)]
    assert rows_of(table_html(cells)) == [["", "a", ""], ["", "a", "b"], ["c", "c", ""]]


def test_neighbouring_runs_share_their_tags():
    runs = [Run("Net ", bold=True), Run("sales", bold=True), Run("1", raised=True), Run("\x00\nx", italic=True)]
    assert runs_html(runs) == "<b>Net sales</b><sup>1</sup><i><br>x</i>"


@given(printable)
def test_any_text_and_sheet_name_come_back(text):
    html = table_html([TableCell(0, 0, runs_html([Run(text)]), sheet_origin(text, "B7"))])
    assert lxml.html.fromstring(html).text_content().strip() == text
    assert origin(html, html.index("<td")) == {"sheet": text, "cell": "B7"}


def test_a_sparse_table_past_the_limit_is_refused_before_it_is_filled():
    with pytest.raises(LimitError, match="places"):
        table_html([TableCell(limits.MAX_GRID_AREA, 5, "x")])
