import gzip
import json

import pytest
from ibm_watson.discovery_v2 import TableResultTable
from pages import rows, with_roles

import tuml

LISTS = ("table_headers", "column_headers", "row_headers", "body_cells")


def test_a_rows_own_header_comes_before_its_sections():
    table = with_roles(rows("|2031", "<td><b>Assets</b>|", "Current assets:|", "Cash|5"), "C R R RB")
    assert table.to_dict()["body_cells"][-1]["row_header_texts"] == ["Cash", "Assets", "Current assets:"]


def test_cells_share_no_lists(case):
    first, second = tuml.enrich(case("16")).to_dict()["tables"][0]["body_cells"][:2]
    first["row_header_texts"].clear()
    assert second["row_header_texts"] == ["Aquarium"]


def test_an_absent_title_has_the_specs_empty_form(case):
    (table,) = tuml.enrich(case("05")).to_dict()["tables"]
    assert table["title"] == table["section_title"] == {"text": "", "location": {"begin": 0, "end": 0}}


@pytest.mark.parametrize("name", ["spec-tax", "spec-key", "14"])
def test_ibms_sdk_round_trips_our_tables(case, name):
    for table in tuml.enrich(case(name)).to_dict()["tables"]:
        assert TableResultTable.from_dict(table).to_dict() == table


@pytest.mark.parametrize("extended", [False, True])
def test_text_extensions_for_pandas_builds_a_data_frame(case, extended):
    extensions = pytest.importorskip(
        "text_extensions_for_pandas", reason="needs text-extensions-for-pandas and pandas<3"
    )
    reader = extensions.io.watson.tables
    frame = reader.make_table(reader.parse_response(tuml.enrich(case("16")).to_dict(extended)))
    assert frame.loc["Aquarium", ("Visitors", "Children")] == 77


def test_cell_locations_are_watsons(shared):
    def locations(tables):
        return {(c["location"]["begin"], c["location"]["end"]) for t in tables for name in LISTS for c in t[name]}

    wanted = found = 0
    for path in (shared / "watson").glob("*.json.gz"):
        document = json.loads(gzip.decompress(path.read_bytes()))
        theirs = locations(document["tables"])
        wanted += len(theirs)
        found += len(theirs & locations(tuml.enrich(document["html"], all_tables=True).to_dict()["tables"]))
    assert found / wanted >= 0.999
