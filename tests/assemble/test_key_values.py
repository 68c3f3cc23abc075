from html import escape, unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tuml


def table(*rows):
    cells = ("".join(f"<td>{text}</td>" for text in row.split("|")) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def pairs(found):
    return [(pair.key[1].text, " ".join(value.text for _, value in pair.values)) for pair in found.key_value_pairs]


def pairs_in(html):
    return pairs(tuml.enrich(html, all_tables=True).tables[0])


def test_the_two_kinds_of_the_specification(case):
    result = tuml.enrich(case("spec-key-values"))
    beside, inside = result.tables
    assert pairs(beside) == [("Item number", "123456789"), ("Date", "1/1/2019"), ("Amount", "$1,000")]
    assert pairs(inside) == [
        ("项目编号", "123456789"),
        ("金额", "$1000"),
        ("Date", "1/1/2019"),
        ("Address", "123 Anywhere Dr"),
    ]
    for pair in beside.key_value_pairs + inside.key_value_pairs:
        for _, passage in (pair.key, *pair.values):
            assert result.html[passage.begin : passage.end] == passage.text


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            table("Name|Ann Lee|Date|1 May 2030", "City|Hull|Amount|$12"),
            [("Name", "Ann Lee"), ("Date", "1 May 2030"), ("City", "Hull"), ("Amount", "$12")],
        ),
        (table("Berth:||Skipper:|Ann Lee"), [("Skipper", "Ann Lee")]),
        (table("Berth|:|North", "Skipper|:|Ann Lee"), [("Berth", "North"), ("Skipper", "Ann Lee")]),
        (table("Item|Count|Price", "Rope|2|$8", "Net|1|$30", "|Total:|$46"), [("Total", "$46")]),
        (table("Balance due:|$|1,200"), [("Balance due", "$ 1,200")]),
        (table("Ship to:|Bill to:", "Hull|Leith"), [("Ship to", "Hull"), ("Bill to", "Leith")]),
        (table("Ohio|43004", "(State of birth)|(Zip Code)"), [("State of birth", "Ohio"), ("Zip Code", "43004")]),
        (table("Boat: Sea Star<br>Home port: Hull"), [("Boat", "Sea Star"), ("Home port", "Hull")]),
        (table("Start: 10:30|Site: http://example.org"), [("Start", "10:30"), ("Site", "http://example.org")]),
        ("<table><tr><td rowspan=2>Ports:<td>Hull<tr><td>Leith</table>", [("Ports", "Hull Leith")]),
    ],
)
def test_pairs(html, expected):
    assert pairs_in(html) == expected


@pytest.mark.parametrize(
    "rows",
    [
        ("Engine|Ratio|Link", "Petrol|6.5:1|http://example.org", "Diesel|18:1|std::vector"),
        ("|2030|2029", "Revenue|10|9", "Less: returns|2|1", "Total:|8|8"),
        ("Port|Boats", "Hull|48", "Leith|31", "Dover|12"),
        ("Country|Capital", "France|Paris", "Peru|Lima", "Japan|Tokyo"),
        ("2028|4.5", "2029|4.9", "2030|5.1"),
        ("Name|Age|City|Score", "Ann|31|Hull|4", "Bob|45|Leith|7"),
        ("Film|Year|Takings", "Harbour: The Return|2030|12", "Nets|2029|9", "Source: our own count"),
    ],
)
def test_matrices_and_series_have_none(rows):
    assert pairs_in(table(*rows)) == []


@given(st.lists(st.text("aB1:：()$ &é表", max_size=12).map(escape), min_size=2, max_size=8), st.integers(1, 4))
def test_every_side_is_trimmed_and_stands_at_its_location(texts, width):
    html = table("Date: 1/1/2019", *("|".join(texts[start : start + width]) for start in range(0, len(texts), width)))
    (found,) = tuml.enrich(html, all_tables=True).tables
    assert found.key_value_pairs
    for pair in found.key_value_pairs:
        for cell, passage in (pair.key, *pair.values):
            assert passage.text == " ".join(unescape(html[passage.begin : passage.end]).split()) != ""
            assert cell.begin <= passage.begin < passage.end <= cell.end
