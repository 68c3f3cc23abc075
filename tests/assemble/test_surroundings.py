import gzip
import re
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tuml


def table(label="Hull", last=""):
    return f"<table><tr><th>Port<th>Boats moored<tr><td>{label}<td>48<tr><td>Leith<td>31{last}</table>"


def text_of(passage):
    return passage and passage.text


def first(html):
    return tuml.enrich(html).tables[0]


def contexts(html):
    return [passage.text for passage in first(html).contexts]


def surroundings(found):
    return found.title, found.section_title, found.contexts, found.lead_in, found.footnotes


def test_the_example_of_the_specification(case):
    found = first(case("spec-tax-rates"))
    assert found.title.text == "Table 4: Reconciliation of tax rates"
    assert found.section_title.text == "Income taxes"
    assert [passage.text for passage in found.contexts] == [
        "The effective rate differs from the statutory rate for the reasons below.",
        "1 Before state taxes.",
        "As Table 4 shows, the settlement lowered the rate in both years.",
    ]
    assert found.footnotes["1"].text == "Before state taxes."


@pytest.mark.parametrize(
    ("html", "title"),
    [
        (table().replace("<tr>", "<caption> Boats &amp; ports </caption><tr>", 1), "Boats & ports"),
        (f"<figure><figcaption>Boats</figcaption>{table()}</figure>", "Boats"),
        (f"<p>Text.</p><figure>{table()}<figcaption>Boats</figcaption></figure>", "Boats"),
        (f"<figure><img><figcaption>A pier</figcaption></figure>{table()}", None),
        (f"<p>Tableau 2 – Bateaux</p><p>(en milliers)</p>{table()}", "Tableau 2 – Bateaux"),
        (f"<p>表3 船舶数量</p>{table()}", "表3 船舶数量"),
        (f"{table()}<p>Tabelle 1: Boote</p>", "Tabelle 1: Boote"),
        (f"<p><b>Table 1</b></p><p><i>Boats by port</i></p>{table()}", "Table 1 Boats by port"),
        (f"<p>Table 4 shows the boats.</p>{table()}", None),
        (f"<p>Table of Contents</p>{table()}", None),
        (f"<h2>Boats</h2>{table()}", None),
        (table().replace("<tr>", "<tr><td colspan=2><b>Table 7. Boats</b><tr>", 1), "Table 7. Boats"),
    ],
)
def test_title(html, title):
    assert text_of(first(html).title) == title


@pytest.mark.parametrize("pattern", ["<p>Table {0}: Boats</p>{1}", "{1}<p>Table {0}: Boats</p>"])
def test_captions_between_tables_go_the_same_way(pattern):
    tables = tuml.enrich("".join(pattern.format(number, table()) for number in (1, 2, 3))).tables
    assert [found.title.text for found in tables] == ["Table 1: Boats", "Table 2: Boats", "Table 3: Boats"]


def test_a_financial_statement_is_named_by_its_centred_line():
    lines = "HARBOUR INC. AND SUBSIDIARIES<br>CONSOLIDATED BALANCE SHEETS<br>(In millions)"
    found = first(f"<p><b>Auditor's report</b></p><p>All is well.</p><p align=center><b>{lines}</b></p>{table()}")
    assert found.title.text == found.section_title.text == "CONSOLIDATED BALANCE SHEETS"
    assert found.lead_in[-1].text == "(In millions)"


@pytest.mark.parametrize(
    ("before", "heading"),
    [
        ("<h2>Fleet <span>[<a href=e>edit</a>]</span></h2><p>Text.</p>", "Fleet"),
        ("<p><b>NOTE 9—FLEET</b></p><p>Text.</p><p><b>(In millions)</b></p>", "NOTE 9—FLEET"),
        ("<p><b>Ports</b></p><p><i>Fleet.</i> It grew.</p>", "Fleet"),
        ("<table><tr><td><b>Item 2.</b><td><b>Fleet</b></table><p>Text.</p>", "Item 2. Fleet"),
        ("<p><b>Fleet</b></p><p>Text.</p><p>17</p><h5><a href=t>Table of Contents</a></h5>", "Fleet"),
        ("<p><b>Fleet</b></p>" + "<p>Text.</p><p>3</p><p><b>Harbour Review</b></p>" * 5, "Fleet"),
        ("<p>Only <b>some</b> text.</p>", None),
    ],
)
def test_section_title(before, heading):
    assert text_of(first(before + table()).section_title) == heading


def test_contexts_are_related_sentences():
    before = "<p>Old news.</p><p>It rained. Mr. Lee of the U.S. office counted them as follows:</p>"
    after = "<p>Source: the office.</p><p>More boats moored at Hull. Lunch was late.</p><p>Boats moored at Hull.</p>"
    assert contexts(before + table() + after) == [
        "Mr. Lee of the U.S. office counted them as follows:",
        "Source: the office.",
        "More boats moored at Hull.",
    ]


def test_references_by_number():
    text = "<p>See Table&nbsp;<a href=t>2</a>. Table 21 differs. Tables 1 to 3 agree. A vegetable 2 days old.</p>"
    assert contexts(f"{text}<h2>Fleet</h2><p>Table 2. Boats</p>{table()}") == ["See Table 2.", "Tables 1 to 3 agree."]


@pytest.mark.parametrize(
    ("html", "mark"),
    [
        (table("Hull (1)") + "<table><tr><td>(1)<td>Tidal berths only.</table>", "1"),
        (table("Hull*") + "<p>* Tidal berths only.<br>** Closed.</p>", "*"),
        (table("Hull<sup>a</sup>") + "<p>A remark.</p><div><sup>a</sup><p>Tidal berths only.</p></div>", "a"),
        (table("Hull<sup>1</sup>") + "<ol><li>Tidal berths only.</ol>", "1"),
        (table("Hull<sup>1</sup>", "<tr><td colspan=2>Notes<br><sup>1</sup> Tidal berths only."), "1"),
        (table("Hull<sup>(2)</sup>") + f"<p>7</p>{table()}<p>(2) Tidal berths only.</p>", "2"),
        (table("Hull<sup><a href=#n>[5]</a></sup>") + "<h2>Notes</h2><ol><li id=n>^ Tidal berths only.</ol>", "5"),
    ],
)
def test_footnotes(html, mark):
    note = first(html).footnotes[mark]
    assert note.text == html[note.begin : note.end] == "Tidal berths only."


def test_nothing_reaches_across_a_data_table():
    _, second = tuml.enrich(f"<p>(In millions)</p>{table('Hull*')}<p>* In tons.</p>{table()}").tables
    assert second.lead_in == second.contexts == []


def test_a_page_inside_a_layout_cell_has_its_own_paragraphs():
    found = first(f"<table><tr><td><a href=h>Home</a><td><h2>Fleet</h2><p>We counted:</p>{table()}</table>")
    assert (found.section_title.text, found.contexts[0].text) == ("Fleet", "We counted:")


def test_many_tables_with_one_number_each_get_their_own_sentence():
    html = "".join(f"<h2>Port</h2><p>Table 1 has port {n}.</p><p>Table 1: Boats</p>{table()}" for n in range(300))
    for number, found in enumerate(tuml.enrich(html).tables):
        assert [passage.text for passage in found.contexts] == [f"Table 1 has port {number}."]


def letters(text):
    return re.sub(r"[\W\d_]", "", text)


def assert_located(html, found):
    passages = [found.title, found.section_title, *found.contexts, *found.lead_in, *found.footnotes.values()]
    for passage in filter(None, passages):
        source = unescape(re.sub(r"<[^>]*>", "", html[passage.begin : passage.end]))
        assert (source[0], source[-1]) == (passage.text[0], passage.text[-1])
        remaining = iter(letters(source))
        assert all(letter in remaining for letter in letters(passage.text))


PIECES = [
    *("<p>", "<br>", "<b>", "</b>", "<h2>", "</h2>", "<sup>1</sup>", "<a href=#x>", "</a>", "&nbsp;", " \n", "&amp;"),
    *("Boats moored. ", "Table 1: ", "See Table 1. ", "(1) ", "* ", "Note: ", "船。", "&#8220;T&#8221;", "in millions"),
    *(table("Hull<sup>1</sup>"), "<table><tr><td>•<td>Nets</table>"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=12), st.lists(st.sampled_from(PIECES), max_size=12))
def test_passages_stand_at_their_locations_with_or_without_layout_tables(before, after):
    html = "".join([*before, table("Hull<sup>1</sup>"), *after])
    tables = tuml.enrich(html).tables
    kept = [found for found in tuml.enrich(html, all_tables=True).tables if not found.is_layout]
    assert list(map(surroundings, tables)) == list(map(surroundings, kept))
    for found in tables:
        assert_located(html, found)
        assert found.contexts == sorted(set(found.contexts), key=lambda passage: passage.begin)
        assert found.title not in found.contexts and found.section_title not in found.contexts


@pytest.mark.parametrize("name", ["sec/DELL_10k", "web/article_pmc", "web/wikipedia_discography"])
def test_real_pages(shared, name):
    result = tuml.enrich(gzip.decompress((shared / "pages" / f"{name}.html.gz").read_bytes()))
    assert any(found.footnotes for found in result.tables)
    for found in result.tables:
        assert_located(result.html, found)


def test_the_example_in_the_manual(capsys):
    page = (Path(__file__).parents[2] / "docs" / "context.md").read_text(encoding="utf-8")
    code, output = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[:2]
    exec(code, {})
    assert capsys.readouterr().out == output
