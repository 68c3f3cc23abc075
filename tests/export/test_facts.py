import csv
import io

import pytest

import tuml
from tuml.export.facts import CSV_HEADER, csv_rows, facts_of


def read(result):
    return list(csv.DictReader(io.StringIO((CSV_HEADER + csv_rows(result)).decode())))


def test_a_split_amount_is_one_fact(case):
    result = tuml.enrich(case("14"))
    net = [fact for fact in read(result) if fact["row_path"] == "Net result"]
    assert [(f["value"], f["unit"], f["column_path"], f["year"]) for f in net] == [
        ("-1730", "USD", "2031", "2031"),
        ("2045", "USD", "2030", "2030"),
    ]
    assert result.html[int(net[1]["begin"]) : int(net[1]["end"])] == "2,045"


def test_a_fact_says_all_about_its_value(sample):
    fact = read(sample)[6]
    assert fact["source"] == sample.source
    assert 0.5 < float(fact["confidence"]) <= 1
    assert list(fact.values())[1:14] == [
        "1",
        "Table 1: Revenue and operating income by region",
        "Results of operations",
        "Revenue > Asia Pacific",
        "Year ended December 31, > 2025",
        "Revenue > Asia Pacific",
        "1,651",
        "1651000000",
        "USD",
        "6",
        "2025-01-01/2025-12-31",
        "2025",
        "false",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("+A1", "'+A1"),
        ("a;=1+1", "a;'=1+1"),
        ("-1,730", "-1,730"),
        ("-", "-"),
        ('a "b", c', 'a "b", c'),
    ],
)
def test_text_is_never_a_formula(labelled, text, written):
    (fact,) = read(labelled("C RB", f"|{text}", f"{text}|{text}", source=text))
    assert {fact[name] for name in ("source", "row_path", "column_path", "text")} == {written}


@pytest.mark.parametrize(
    ("last", "is_total"),
    [("Total|1", True), ("合计|1", True), ("|579", True), ("Acme Inc.|579", True), ("Pears|580", False)],
)
def test_totals_are_known_by_their_words_or_their_sum(labelled, last, is_total):
    roles = "C RB RB" + ("B" if last[0] == "|" else "RB")
    facts = facts_of(labelled(roles, "|Sold", "Apples|123", "Plums|456", last).tables[0])
    assert [fact.is_total for fact in facts] == [False, False, is_total]


def test_small_numbers_that_add_up_by_chance_are_no_total(labelled):
    facts = facts_of(labelled("C RB RB RB", "|Sold", "Apples|1", "Plums|2", "Pears|3").tables[0])
    assert not any(fact.is_total for fact in facts)


def test_a_note_is_no_fact(labelled):
    result = labelled("C RB N", "|Sold", "Apples|1", "<td colspan=2>Source: the orchard")
    assert [fact["text"] for fact in read(result)] == ["1"]
    assert "Source: the orchard" in result.to_markdown()
    assert "Source: the orchard" in result.chunks()[0]["text"]
