import os
import re
from itertools import pairwise
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from tuml.attributes import TYPES, AttributeFinder, Column, default_pipeline
from tuml.errors import ModelError

WORDS = "1 12 250 1998 1,234.5 3:46 $ % ( ) [ ] - , . / May years Paris John Inc. and of Street 年 万 北京 张伟 ½ ß"
PIECES = WORDS.split() + [" "] * 12
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map(lambda p: " ".join("".join(p).split()) or "x")
ANY_TEXT = TEXTS | st.text(st.characters(), min_size=1)


def columns_of(texts):
    cells = st.lists(st.tuples(texts, st.sampled_from(["", "Founded", "City"])), min_size=1, max_size=5)
    column = st.builds(lambda header, cells: Column(header, *map(list, zip(*cells, strict=True))), texts, cells)
    return st.lists(column, max_size=4)


@pytest.fixture(scope="module")
def extended():
    nlp = default_pipeline()
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "ORG", "pattern": "Blue Team 7"}])
    return AttributeFinder(nlp)


@given(columns_of(ANY_TEXT))
def test_entities_are_in_order_inside_the_text(finder, columns):
    for column, cells in zip(columns, finder.find(columns), strict=True):
        for text, entities in zip(column.texts, cells, strict=True):
            assert all(0 <= begin < end <= len(text) and kind in TYPES for begin, end, kind in entities)
            assert all(first[1] <= second[0] for first, second in pairwise(entities))


@given(columns_of(TEXTS))
def test_a_column_does_not_depend_on_its_batch(finder, columns):
    assert finder.find(columns) == [finder.find([column])[0] for column in columns]


@given(columns_of(TEXTS))
def test_docs_carry_the_same_entities(finder, extended, columns):
    assert extended.find(columns) == finder.find(columns)


def test_an_empty_column(finder):
    assert finder.find([Column("Name", [], [])]) == [[]]


@pytest.mark.parametrize(
    "unit", ["1", "1,", "1 ", "1-", "111 ", "A", "A ", "A.", "Ab, ", "(", "one ", "$", "一", "公司", "5 May "]
)
def test_a_long_repetitive_cell_is_read_to_its_end(read, unit):
    assert read(unit * 10_000 + " ; costs $5")[0][-1] == ("$5", "Currency")


def test_the_pipeline_reads_plain_text():
    doc = default_pipeline()("Siemens AG paid $5 million.")
    assert [(span.text, span.label_) for span in doc.ents] == [
        ("Siemens AG", "Organization"),
        ("$5 million", "Currency"),
    ]


def test_a_ruler_wins_and_the_header_still_counts(read, extended):
    found = read("Blue Team 7", "1998", header="Units", finder=extended)
    assert found == [[("Blue Team 7", "Organization")], [("1998", "Number")]]


def test_a_disabled_component_does_not_run(read):
    nlp = default_pipeline()
    nlp.disable_pipe("tuml_names")
    assert read("Siemens AG", "$5", finder=AttributeFinder(nlp)) == [[], [("$5", "Currency")]]


def test_a_saved_pipeline_loads_by_its_path(read, extended, tmp_path):
    extended.nlp.to_disk(tmp_path)
    found = read("Blue Team 7", "5%", finder=AttributeFinder(str(tmp_path)))
    assert found == [[("Blue Team 7", "Organization")], [("5%", "Percentage")]]


def test_a_missing_pipeline_is_named():
    with pytest.raises(ModelError, match="cannot load the spaCy pipeline 'xx_no_such_model'"):
        AttributeFinder("xx_no_such_model")


@pytest.fixture(scope="module")
def english():
    name = os.environ.get("TUML_TEST_SPACY_MODEL", "en_core_web_sm")
    if name == "en_core_web_sm" and not spacy.util.is_package(name):
        pytest.skip("needs en_core_web_sm, installed or at the path in $TUML_TEST_SPACY_MODEL")
    return AttributeFinder(name)


def test_the_labels_of_en_core_web_sm_are_mapped(read, english):
    text = "Tim Cook said in London on 5 May 2020 that Microsoft paid $3 million, or 5%, for the first 40 shops."
    kinds = [kind for _, kind in read(text, finder=english)[0]]
    assert kinds[:6] == ["Person", "Location", "DateTime", "Organization", "Currency", "Percentage"]
    assert set(kinds) <= set(TYPES)


def test_our_patterns_join_another_pipeline(read, english):
    english.nlp.add_pipe("tuml_patterns", before="ner")
    [found] = read("Tim Cook stayed for 30 years", finder=english)
    english.nlp.remove_pipe("tuml_patterns")
    assert found == [("Tim Cook", "Person"), ("30 years", "Duration")]


def test_the_examples_in_the_manual_run():
    page = (Path(__file__).parents[2] / "docs" / "attributes.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
