import pytest

import tuml


@pytest.mark.parametrize(
    ("words", "number"),
    [("REVENUES by regions", 1), ("production", 2), ("depth kepler", 2), ("dividénd", 3), ("shareholders", 3)],
)
def test_words_of_the_title_section_or_headers(sample, words, number):
    assert sample.find(words) is sample.tables[number - 1]


def test_a_title_counts_for_more_than_a_header():
    table = "<table><caption>{}</caption><tr><th>Item<th>2024<tr><th>{}<td>1<tr><th>Other<td>2</table>"
    result = tuml.enrich(table.format("Summary", "Revenue") + table.format("Revenue", "North"))
    assert result.find("revenue").number == 2


def test_chinese_words_are_found_inside_a_header(labelled):
    result = labelled("C RB", "|本期营业收入", "华东|1")
    assert result.find("营业收入") is result.tables[0]


@pytest.mark.parametrize("words", ["", "...", "cell", "revenue kepler"])
def test_no_match_is_never_the_first_table(sample, words):
    with pytest.raises(tuml.TableNotFoundError):
        sample.find(words)


def test_the_error_lists_the_nearest_first(sample):
    with pytest.raises(tuml.TableNotFoundError) as raised:
        sample.find("celars")
    assert str(raised.value).splitlines()[1] == "  table 2, 'Table 2: Cellars', without celars"
    with pytest.raises(tuml.TableNotFoundError, match="has no tables"):
        tuml.enrich("<p>Hello").find("hello")
