import gc
import gzip
import json
import pickle
import re
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import rows, source_holds, texts

import tuml
from scripts.compare_with_browser import tag_soup
from training_data.generator import generate

SCHEMA = jsonschema.Draft202012Validator(json.loads((Path(__file__).parents[1] / "docs/schema.json").read_text()))
LISTS = ("table_headers", "column_headers", "row_headers", "body_cells")
SEEDS = st.integers(0, 10**6)
MADE = SEEDS.map(lambda seed: next(generate(1, seed))["html"])
EVERYTHING = tuml.Enricher(all_tables=True)


def check_invariants(result):
    for table, found in zip(result.tables, result.to_dict()["tables"], strict=True):
        ids = [cell["cell_id"] for name in LISTS for cell in found[name]]
        assert sorted(ids) == sorted({cell.cell_id for cell in table.cells})
        assert len(ids) == len(table.cells)
        headers = {side: {cell["cell_id"] for cell in found[f"{side}_headers"]} for side in ("row", "column")}
        assert found["body_cells"]
        for cell in found["body_cells"]:
            assert all(set(cell[f"{side}_header_ids"]) <= headers[side] for side in headers)
        for cell in table.body_cells:
            for attribute in cell.attributes:
                assert cell.begin <= attribute.begin < attribute.end <= cell.end
                assert source_holds(result.html, attribute.begin, attribute.end, attribute.text)
        for item in (*table.cells, *table.contexts):
            assert re.search("[⁰-⁻¹²³]", item.text) or source_holds(result.html, item.begin, item.end, item.text)


def without_offsets(value):
    if isinstance(value, dict):
        return {k: without_offsets(v) for k, v in value.items() if k != "location" and not k.endswith(("_id", "_ids"))}
    return [without_offsets(item) for item in value] if isinstance(value, list) else value


def meaning(document):
    return without_offsets(EVERYTHING.enrich(document).to_dict(extended=True))


@given(MADE | SEEDS.map(tag_soup))
def test_every_result_keeps_the_invariants_and_the_schema(html):
    result = EVERYTHING.enrich(html)
    check_invariants(result)
    SCHEMA.validate(result.to_dict(extended=True))


@given(MADE)
def test_the_result_does_not_depend_on_how_the_page_was_saved(html):
    expected = meaning(html)
    variants = [
        html.encode("utf-16"),
        html.encode("utf-8-sig"),
        b'<meta charset="gb18030">' + html.encode("gb18030"),
        gzip.compress(html.encode()),
        html.replace("\n", "\r\n"),
        re.sub(r"</?\w+", lambda tag: tag[0].upper(), html),
        re.sub(r'="([\w-]+)"(?!/)', r"=\1", html),
        re.sub(r'="([^"\'<>]*)"', r"='\1'", html),
        re.sub(r"\s*(</?t[dhr]\b[^>]*>)\s*", r"\1", html, flags=re.A),
        re.sub(r"(</t[dhr]>)", r"\1\n  <!-- gap -->", html),
    ]
    assert all(meaning(variant) == expected for variant in variants)


def test_the_result_does_not_depend_on_the_batch():
    documents = [record["html"] for record in generate(150, seed=41)]
    together = [result.to_dict(extended=True) for result in EVERYTHING.enrich_batch(documents)]
    assert together == [EVERYTHING.enrich(html).to_dict(extended=True) for html in documents]


def test_a_page_without_tables():
    assert tuml.enrich("<p>Nothing here.</p>").to_dict() == tuml.enrich("").to_dict() == {"tables": []}


def test_header_texts_can_be_mapped():
    html = rows("|2031|2030", "Net sales|5|6", "Costs|3|4")
    (table,) = tuml.Enricher(normalize={"Net sales": "Revenue"}).enrich(html).tables
    assert [header.text_normalized for header in table.row_headers] == ["Revenue", "Costs"]


def test_a_result_can_be_pickled_before_its_values_are_read(case):
    result = pickle.loads(pickle.dumps(tuml.enrich(case("14"))))
    assert [cell.quantity.value for cell in result.tables[0].body_cells if cell.quantity] == [9410, 8660, -1730, 2045]


def test_the_collector_is_left_as_it_was(case):
    tuml.enrich(case("05")).to_dict()
    assert gc.isenabled()


def test_an_unfitted_model_is_refused():
    with pytest.raises(tuml.ModelError, match="after fit"):
        tuml.Enricher(model=object())


def test_a_long_table_comes_out_whole():
    (table,) = tuml.enrich(rows("Item|Count", *(f"<td><font>Item {n}|<td><div>{n + 7}" for n in range(5000)))).tables
    assert texts(table.body_cells[-1].row_headers) == ["Item 4999"]
    assert len(table.body_cells) == 5000


@pytest.mark.parametrize("kind", ["sec", "web"])
def test_real_pages(shared, kind):
    paths = sorted((shared / "pages" / kind).glob("*.gz"))
    assert paths
    for path in paths:
        result = tuml.enrich(path)
        check_invariants(result)
        SCHEMA.validate({"tables": [table.to_dict() for table in result.tables[:: 10 if kind == "sec" else 2]]})
