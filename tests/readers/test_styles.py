import pytest
from pages import grid_of

from tuml.document import Align


def look(cell, css=""):
    return grid_of(f"<style>{css}</style><table class=wide id=main><tr>{cell}</table>").looks[0]


@pytest.mark.parametrize(
    ("cell", "css", "is_bold"),
    [
        ("<th>x", "", True),
        ('<th style="font-weight:normal">x', "", False),
        ('<td><font style="FONT: BOLD 10pt Times">x</font>', "", True),
        ("<td class=xl24>x", "<!-- .xl24 {font-weight:700} -->", True),
        ("<td>x", "table.wide td {font-weight:bold}", True),
        ("<td>x", "table.other td {font-weight:bold}", False),
        ("<td>x", "table > td {font-weight:bold}", False),
        ("<td class=a>x", "#main td {font-weight:bold} .a {font-weight:normal}", True),
        ('<td style="font-weight:normal">x', "td {font-weight:bold !important}", True),
        ("<td>x", "@media screen { td {font-weight:bold} }", True),
        ("<td>x", "@media print { td {font-weight:bold} }", False),
    ],
)
def test_the_cascade(cell, css, is_bold):
    assert look(cell, css).bold == is_bold


@pytest.mark.parametrize(
    ("cell", "pixels"),
    [
        ('<td style="padding:2px 1pt 2px 12pt">x', 16),
        ('<td><p style="margin-left:2em;text-indent:-1em">x', 16),
        ("<td>&nbsp;&nbsp;x", 8),
        ('<td><font style="margin-left:18pt"></font>x', 24),
        ('<td><p class="sub2">x', 24),
    ],
)
def test_indentation_adds_up(cell, pixels):
    assert look(cell).indent == pixels


def test_attributes_give_alignment_and_shading():
    found = look("<td align=RIGHT bgcolor=silver>x")
    assert (found.align, found.background > 0) == (Align.RIGHT, True)


def test_a_class_can_hide_text_unless_a_rule_that_we_cannot_match_may_show_it():
    css = "<style>.key, .tab {display:none} .tab:first-child {display:inline}</style>"
    assert grid_of(css + "<table><td><span class=tab>a</span><span class=key>b</span>").texts == ["a"]
