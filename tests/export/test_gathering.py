import pytest

import tuml

pytest.importorskip("pandas")


def test_a_table_taken_out_of_its_result_knows_its_place(sample):
    facts = sample.find("cellars").facts()
    assert set(zip(facts.source, facts.table, strict=True)) == {(sample.source, 2)}


def test_the_newest_report_wins_in_any_order(labelled):
    old = labelled("CC RBB", "|2023|2022", "NORTH & EAST|5|4", source="b")
    new = labelled("CC RBB", "|2024|2023", "North and East|7|6", source="a")
    for reports in ([old, new], [new, old]):
        facts = tuml.facts(reports, latest=True)
        assert dict(zip(facts.year, facts.value, strict=True)) == {2022: 4, 2023: 6, 2024: 7}
        assert set(facts.label) == {"North and East"}
    assert len(tuml.facts([old, new])) == 4


def test_labels_that_one_report_tells_apart_stay_apart(labelled):
    facts = tuml.facts(labelled("C RB RB", "|2024", "C|1", "C++|2"), latest=True)
    assert facts.label.tolist() == ["C", "C++"]


def test_the_header_asked_about_stays_where_it_tells_values_apart(labelled):
    result = labelled("CCC RBBB", "|Product revenue|Service revenue|Staff", "North|1|2|3")
    assert result.facts(about="revenues").label.tolist() == ["North > Product revenue", "North > Service revenue"]


def test_the_total_revenue_of_a_region_is_not_dropped_as_a_total(labelled):
    result = labelled("CC RBB RBB", "|Total revenue|Staff", "North|1|2", "Total|1|2")
    assert result.facts(about="revenue", totals=False).label.tolist() == ["North"]


def test_nothing_is_left_out_in_silence(sample):
    with pytest.raises(tuml.TableNotFoundError, match=r"Cellars.* is about 'revenue'"):
        sample.find("cellars").facts(about="revenue")
    with pytest.raises(tuml.InputError, match="it broke"):
        tuml.facts([sample, tuml.Result([], "", notices=["it broke"])])
    with pytest.raises(TypeError, match="not a str"):
        tuml.facts(["page.html"])


def test_no_facts_still_have_their_columns(sample):
    assert tuml.facts([]).columns.tolist() == sample.facts().columns.tolist()
