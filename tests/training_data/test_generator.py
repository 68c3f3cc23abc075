import json
import os
import re
import subprocess
import sys
from pathlib import Path

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from training_data.generator import generate
from training_data.generator.records import KINDS, LANGUAGES
from training_data.generator.words import vocabulary


@pytest.fixture(scope="module")
def records():
    return list(generate(1000, seed=1))


def cells_of(record):
    return lxml.html.document_fromstring(record["html"]).xpath("//td|//th")


def text_of(cell):
    return cell.text_content().replace("\u200b", "").strip()


def places_of(record):
    """The rows and columns that each cell covers, worked out from the HTML alone."""
    taken, places = set(), []
    for top, row in enumerate(lxml.html.document_fromstring(record["html"]).iter("tr")):
        left = 0
        for cell in row:
            while (top, left) in taken:
                left += 1
            rows, columns = (
                range(top, top + int(cell.get("rowspan", 1))),
                range(left, left + int(cell.get("colspan", 1))),
            )
            covered = {(y, x) for y in rows for x in columns}
            assert not covered & taken, record["id"]
            taken |= covered
            places.append((rows, columns))
    return places


def check_labels(record):
    cells, roles = cells_of(record), record["roles"]
    assert len(cells) == len(roles), record["id"]
    assert all(text_of(cell) for cell, role in zip(cells, roles, strict=True) if role != "?"), record["id"]
    if record["links"] or record["source"] not in {"made_captioned", "made_two_keys", "made_ticks"}:
        assert set(record["links"]) == {str(index) for index, role in enumerate(roles) if role == "B"}
    for index, links in record["links"].items():
        assert all(roles[header] == "R" for header in links["row"]), record["id"]
        assert all(roles[header] == "C" for header in links["col"]), record["id"]
        for headers in links.values():
            assert [*headers, int(index)] == sorted({*headers, int(index)}), record["id"]


def test_labels_match_the_cells_and_links_point_at_earlier_headers(records):
    for record in records:
        check_labels(record)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers())
def test_any_seed_gives_sound_labels(seed):
    for record in generate(5, seed):
        check_labels(record)


def test_a_value_stands_beside_its_own_row_header_and_under_its_own_column_header(records):
    for record in records:
        places, cells = places_of(record), cells_of(record)
        for index, links in record["links"].items():
            rows, columns = places[int(index)]
            if links["row"]:
                assert rows[0] in places[links["row"][-1]][0], record["id"]
            if links["col"]:
                assert columns[0] in places[links["col"][-1]][1] or text_of(cells[int(index)]) in ")%", record["id"]


def test_every_kind_language_dialect_and_role_occurs(records):
    kinds, languages, dialects, _ = map(set, zip(*(record["id"].split("/") for record in records), strict=True))
    assert kinds == {f"made_{kind}" for kind in KINDS}
    assert languages == set(LANGUAGES)
    assert dialects == {"plain", "semantic", "word", "excel", "filing", "converted"}
    assert {role for record in records for role in record["roles"]} == set("TCRSBN?")


def test_deep_hierarchies_and_missing_headers_occur(records):
    depths = {(len(links["row"]), len(links["col"])) for record in records for links in record["links"].values()}
    assert depths >= {(0, 0), (0, 1), (1, 0), (1, 1), (2, 2), (3, 1), (1, 3)}


def of_kind(records, kind):
    found = [record for record in records if record["source"] == f"made_{kind}"]
    assert found
    return found


def test_two_keys_both_head_a_value_but_a_year_that_describes_an_entity_does_not(records):
    counts = {len(links["row"]) for record in of_kind(records, "two_keys") for links in record["links"].values()}
    assert counts == {1, 2, 3}


def test_captions_follow_their_values(records):
    for record in of_kind(records, "captioned"):
        assert re.fullmatch("(B+C+)+", record["roles"].replace("?", ""))
        assert not record["links"]


@pytest.mark.parametrize("kind", ["self_labelled", "like_items"])
def test_cells_that_stand_alone_are_never_row_headers(records, kind):
    assert not any(set(record["roles"]) & set("RS") for record in of_kind(records, kind))


def test_a_long_corner_is_a_row_header_that_spans_rows(records):
    for record in of_kind(records, "long_corner"):
        corner = record["roles"].index("R")
        assert corner < record["roles"].index("C")
        assert int(cells_of(record)[corner].get("rowspan")) > 2


def test_small_tables_have_plain_row_headers(records):
    for record in of_kind(records, "small"):
        names = [cell for cell, role in zip(cells_of(record), record["roles"], strict=True) if role == "R"]
        assert 1 <= len(names) <= 3
        assert all(cell.tag == "td" and not cell.xpath(".//b|.//strong") for cell in names)


def test_only_layout_tables_have_no_labels(records):
    for record in records:
        assert record.get("layout", False) == (set(record["roles"]) == {"?"}), record["id"]


def test_the_seed_alone_decides_the_tables(records):
    assert list(generate(20, seed=1)) == records[:20]
    assert not {record["html"] for record in generate(20, seed=2)} & {record["html"] for record in records[:20]}


def test_the_command_prints_the_same_tables_in_another_process(records):
    command = [sys.executable, "-m", "training_data.generator", "100", "--seed", "1"]
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment)
    assert [json.loads(line) for line in printed.splitlines()] == records[:100]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_shared_word_list(language):
    assert set(vocabulary(language)) >= set(vocabulary("de"))
    assert all(entry for entries in vocabulary(language).values() for entry in entries)
