from pathlib import Path

import lxml.html
import pytest

FILES = sorted((Path(__file__).parents[2] / "training_data" / "tables").glob("*.html"))
ROLES = {"table_header", "column_header", "row_header", "body", "note", "stub_head"}


def tables_in(path):
    return lxml.html.document_fromstring(path.read_text(encoding="utf-8")).xpath("//table")


def role_of(cell):
    return cell.xpath("ancestor-or-self::*[@data-role][1]/@data-role")[0]


def test_there_are_hundreds_of_different_tables_with_every_role():
    tables = [table for path in FILES for table in tables_in(path)]
    assert len({table.text_content() for table in tables}) == len(tables) >= 240
    assert {role_of(cell) for table in tables for cell in table.iter("td", "th")} == ROLES | {"layout"}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_table_is_page_layout_or_has_a_body(path):
    for table in tables_in(path):
        roles = {role_of(cell) for cell in table.iter("td", "th") if cell.text_content().strip()}
        assert roles == {"layout"} or "body" in roles <= ROLES, f"line {table.sourceline}"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_levels_stand_on_row_headers_and_each_has_a_parent(path):
    for table in tables_in(path):
        previous = -1
        for cell in table.xpath(".//*[@data-level]"):
            level = int(cell.get("data-level"))
            assert role_of(cell) == "row_header", f"line {cell.sourceline}"
            assert 0 <= level <= previous + 1, f"line {cell.sourceline}"
            previous = level
