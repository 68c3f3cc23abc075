import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from training_data.generator import generate
from tuml.model.layout import is_layout
from tuml.readers.html import read_html

PROSE = "The harbour was dredged in the spring, so that larger boats can now moor at the northern pier all year round."


def table(*rows, attributes=""):
    cells = ("".join(f"<td>{text}</td>" for text in row.split("|")) for row in rows)
    return f"<table {attributes}>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def judged(html):
    return is_layout(read_html(html).grids[0])


LAYOUT = {
    "blank": table("&nbsp;|", "|"),
    "one text": table(PROSE),
    "bullets": table("|•|Boats", "|•|Nets"),
    "footnotes": table(f"(1)|{PROSE}", "(2)|Not audited."),
    "raised footnote": table(f"<sup>1</sup>|{PROSE}"),
    "numbered heading": table("Item 7A.|Market risk"),
    "section number": table("6.2|<b>Technical data</b>"),
    "page number": table("Harbour Inc. Annual Report|17"),
    "page of pages": table("Harbour rules|Page 2 of 9"),
    "signature": table("|HARBOUR INC.", "By:|/s/ Ann Lee", "Title:|Treasurer"),
    "check boxes": table("Large filer|☒|Small filer|☐"),
    "navigation": table("<a href=a>Home</a>|<a href=b>Boats</a>|<a href=c>Tides</a>"),
    "prose in columns": table(f"{PROSE}|{PROSE}"),
    "e-mail": table("Hello Ann,", PROSE, "<a href=a>Pay now</a>"),
    "wrapper": table("<a href=a>Home</a>|Tides" + table("Day|Height", "Monday|4"), "Harbour office"),
    "title lines": table("<b>Harbour Inc.</b>", "<b>BALANCE SHEETS</b>", "(In thousands)"),
}
DATA = {
    "one row": table("Total|120|340"),
    "one pair": table("Employees|42"),
    "a pair in one cell": table("Invoice number: 123"),
    "keys and values": table("Name|Ann Lee", "Port|Hull"),
    "exhibit index": table("3.1|Articles of incorporation", "3.2|By-laws"),
    "contents": table("<a href=a>Business</a>|<a href=a>4</a>", "<a href=b>Risks</a>|<a href=b>9</a>"),
    "all text": table(f"Dredging|{PROSE}", f"Mooring|{PROSE}"),
    "ranking": table("1.|Hull", "2.|Leith"),
    "bullets with values": table("•|Boats|12", "•|Nets|30"),
    "invoice in an e-mail": table("Mooring|$19.99", "Total|$19.99", attributes="role=presentation"),
    "roll of signers": table("Signature|Title|Date", "/s/ Ann Lee|Director|May 1, 2030"),
    "boxes as values": table("Feature|Basic|Plus", "Radio|☐|☒"),
    "list under a header": table("<b>Ports</b>", "Hull", "Leith"),
    "captioned": "<table><caption>Boats</caption><tr><td>12</table>",
    "holds a table": table("Name|Ann Lee", "Port|Hull", "Boats|" + table("Skiff|2")),
}


@pytest.mark.parametrize("name", LAYOUT)
def test_layout_is_left_out(name):
    assert judged(LAYOUT[name])


@pytest.mark.parametrize("name", DATA)
def test_data_is_kept(name):
    assert not judged(DATA[name])


@given(st.lists(st.sampled_from(["•", "(1)", "/s/ Ann", "☐", PROSE, "Page 3", "Boats"]), min_size=3, max_size=8))
def test_a_column_of_amounts_is_data_whatever_its_labels(labels):
    assert not judged(table(*(f"{label}|1,{number}00" for number, label in enumerate(labels))))


def test_generated_tables():
    verdicts = {True: [], False: []}
    for record in generate(1500, 11):
        verdicts[bool(record.get("layout"))].append(judged(record["html"]))
    assert sum(verdicts[True]) >= 0.8 * len(verdicts[True])
    assert sum(verdicts[False]) <= len(verdicts[False]) / 500


@pytest.mark.parametrize("source", ["wikibox", "techdocs", "canlaw"])
def test_real_tables_of_text_are_kept(shared, source):
    with gzip.open(shared / "corpus" / f"{source}.train.jsonl.gz") as lines:
        verdicts = [judged(json.loads(line)["html"]) for line in lines]
    assert sum(verdicts) <= len(verdicts) / 500
