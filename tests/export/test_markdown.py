from html import escape

from hypothesis import example, given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from tuml.schema import Passage


def test_paths_are_flattened_and_footnotes_follow(sample):
    text = sample.to_markdown()
    assert "|  | Year ended December 31, > 2025 | Year ended December 31, > 2024 | Change |" in text
    assert "| Revenue > Asia Pacific \\[1\\] | 1,651 | 1,255 | 31.6% |" in text
    assert "(Dollars in millions)" in text
    assert "\\[1\\] Includes sales to craft in lunar orbit." in text


@given(st.text("ab1.\\`*_[]()<>&;#!~-+=:/$", min_size=1, max_size=12).map(lambda text: text + "z"))
@example("<img src=x onerror=alert(1)> ![a](b) &amp; a|b")
@example("1. one")
@example("# one #")
def test_text_renders_as_itself(labelled, text):
    cell = escape(text).replace("|", "&#124;")
    (table,) = labelled("T C RB", f"<td colspan=2>{cell}", f"|{cell}", f"{cell}|{cell}").tables
    table.title = Passage(f"Title {text[:-1]}".strip(), 0, 0)
    page = html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(table.to_markdown()))
    assert {node.tag for node in page.iter()} <= {"div", "h3", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert [node.text for node in page.iter("h3", "p", "th", "td") if node.text] == [table.title.text, *[text] * 4]
