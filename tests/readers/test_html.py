import pytest
from pages import grid_of

from scripts.compare_with_browser import differences, offline_page, tag_soup
from tuml import LimitError
from tuml.readers import grid as grid_module
from tuml.readers.html import read_html, read_markup
from tuml.readers.markup import Markup

TABLE = "<table><tr><td>a<td>b</table>"


def cell_text(content, head=""):
    return grid_of(f"{head}<table><tr><td>{content}</td></tr></table>").texts[0]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<b>1</b>,<i>200</i>", "1,200"),
        ("<p>one</p><p>two</p>", "one two"),
        ('<div style="display:inline">one</div>two', "onetwo"),
        ('<span style="display:block">one</span>two', "one two"),
        ("a<!-- b --><script>c</script><style>d{}</style><template>e</template>", "a"),
        ("<span hidden>a</span>b<span style='visibility:hidden'>)</span>", "b"),
        ("<span style='visibility:hidden'>a<b style='visibility:visible'>b</b></span>", "b"),
        ("&nbsp;&#8203;", ""),
        ("co&shy;operate &amp; 1 < 2 &#150;", "cooperate & 1 < 2 –"),
        ('<a title="a>b">c</a>', "c"),
        ("\ud800x\x00", "x"),
    ],
)
def test_a_cell_holds_what_a_browser_shows(content, text):
    assert cell_text(content) == text


@pytest.mark.parametrize(
    "html",
    [
        f"<html><body></body></html>{TABLE}",
        f'<img src="data:image/png;base64,{"A" * 20_000_000}">{TABLE}',
        f'<?xml version="1.0"?><html><head><title/></head><body><div style="display:none"/>{TABLE}',
        "<font>" * 5000 + "<div>" * 5000 + TABLE,
        f"<style>body{{display:none}}</style><body>{TABLE}",
    ],
    ids=["after the end", "huge image", "xhtml", "unclosed tags", "shown by a script"],
)
def test_tables_are_not_lost(html):
    assert grid_of(html).texts == ["a", "b"]


def test_real_depth_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="500 deep"):
        read_html("<div>" * 600 + TABLE + "</div>" * 600)


def test_a_grid_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(grid_module, "MAX_GRID_AREA", 1000)
    with pytest.raises(LimitError, match="grid places"):
        read_html("<table>" + "<tr><td rowspan=0>x" * 100)


def test_hidden_cells_and_rows_take_no_place():
    grid = grid_of("<table><tr hidden><td>x<tr><td style='display:none'>y<td>z")
    assert (grid.texts, grid.rows, grid.columns) == (["z"], [0], [0])


def test_a_location_runs_from_the_first_visible_text_to_the_last_mark():
    html = "<table><tr><td>\n <span hidden>0</span><b>4.5</b><sup>2</sup>\n</td><td>&nbsp;</td></table>"
    grid = grid_of(html)
    assert [html[begin:end] for begin, end in zip(grid.begins, grid.ends, strict=True)] == ["4.5</b><sup>2", "&"]


def test_nested_tables_each_have_their_own_text_and_markup():
    html = f"<table><tr><td>before{TABLE}after</table><p>end"
    outer, inner = read_html(html).grids
    assert (outer.texts, inner.texts) == (["before after"], ["a", "b"])
    assert [html[slice(*grid.markup)] for grid in (outer, inner)] == [html.removesuffix("<p>end"), TABLE]


@pytest.mark.parametrize(
    ("start", "tables"),
    [("", 0), ("<!DOCTYPE html>", 1), ("<!-- saved -->\n<!doctype html>", 1), ("<br><!doctype html>", 0)],
)
def test_a_table_ends_a_paragraph_only_under_a_leading_doctype(start, tables):
    assert len(read_html(f"{start}<p hidden>{TABLE}").grids) == tables


@pytest.mark.parametrize("html", ["", "only text", "<!-- only a comment -->"])
def test_markup_may_have_no_tags(html):
    assert read_markup(Markup(html)).grids == []


def test_tag_soup_reads_as_chromium_shows_it(browser):
    page = offline_page(browser)
    assert [(seed, found) for seed in range(60) for found in differences(page, tag_soup(seed))] == []


def test_the_comparison_sees_a_difference(browser):
    html = "<style>td:last-child{display:none}</style>" + TABLE
    assert list(differences(offline_page(browser), html)) == [
        "table 0: the browser shows 1 cells with text, and tuml reads 2"
    ]
