import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import grid_of
from turbohtml import unescape

from tuml.readers.locating import Locator


@pytest.mark.parametrize(
    ("content", "text", "marks"),
    [
        ("4.5<sup>2</sup>", "4.5", ("2",)),
        ("Sales<sup>(1)(2)</sup>", "Sales", ("1", "2")),
        ("China<sup><a href=#n>[note 3]</a></sup>", "China", ("note 3",)),
        ('12<span style="position:relative;top:-3pt">a,b</span>', "12", ("a", "b")),
        ("<sup>(1)</sup>3,400", "3,400", ("1",)),
        ("<sup>1</sup>Before taxes.", "1 Before taxes.", ()),
        ("<sup>(3)</sup>", "(3)", ()),
        ("Area (km<sup>2</sup>)", "Area (km2)", ()),
        ("1.2 × 10<sup>-3</sup>", "1.2 × 10⁻³", ()),
        ("21<sup>st</sup>", "21st", ()),
        ("5<sup>1</sup>/<sub>2</sub>", "5 1/2", ()),
    ],
)
def test_raised_text(content, text, marks):
    grid = grid_of(f"<table><tr><td>{content}</table>")
    assert (grid.texts[0], grid.marks.get(0, ())) == (text, marks)


@given(st.lists(st.sampled_from(["ab", "7", "amp", "&amp;", "&#8364;", " ", "&nbsp;", "\n", "😀"]), min_size=1))
def test_every_word_is_found_in_the_source(pieces):
    source = "".join(pieces)
    text = " ".join(unescape(source).split())
    locator, begin = Locator(source, text, [(0, len(source))]), 0
    for word in text.split():
        assert unescape(source[slice(*locator.locate(begin, begin + len(word)))]) == word
        begin += len(word) + 1
