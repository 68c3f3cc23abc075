import json
from pathlib import Path

import pytest

from tuml import LabelError
from tuml.training import in_view, read_labelled

TABLE = "<table><tr><th>Fruit<th>Kilos<tr><td>Fig<td>4</table>"


def written(tmp_path, name, text, encoding="utf-8"):
    (path := tmp_path / name).write_text(text, encoding)
    return path


def test_labels_of_format_1_still_open():
    (table,) = read_labelled(Path(__file__).parents[1] / "stored" / "labels-1.jsonl")
    assert (table.roles, table.group, table.links) == ("SCRB", "orchard", {3: {"row": [2], "col": [1]}})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_lines_as_people_save_them(tmp_path, encoding):
    line = json.dumps({"html": TABLE, "roles": "ccr?"})
    assert [t.roles for t in read_labelled(written(tmp_path, "a.JSONL", f"\r\n{line}\r\n\r\n", encoding))] == ["CCR?"]


def test_html_labels_are_inherited_and_may_be_partial(tmp_path):
    html = """<table data-role="body"><tr data-role="Column-Header"><td><td>Kilos
        <tr><td data-role="row_header" data-level="0">Fruit<td>9
        <tr><td data-role="row_header" data-level="1">Fig<td>4</table>
        <table><tr><td data-role="row_header">Port<td>Oban</table><table><tr><td>not labelled</table>"""
    first, second = read_labelled(written(tmp_path, "a.html", html))
    assert (first.roles, second.roles, first.links[5]) == ("?CRBRB", "R?", {"row": [2, 4]})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.html", '<table>\n<tr><td data-role="heading">x</table>', r"a\.html:2: data-role='heading'.*column_header"),
        ("a.html", TABLE, "no labelled table"),
        ("a.jsonl", "\n" + json.dumps({"html": TABLE, "roles": "CCR"}), r"a\.jsonl:2: 3 labels for 4 cells"),
        ("a.jsonl", json.dumps({"html": TABLE, "roles": "CCRX"}), "cell 3 has the label 'X'"),
        ("a.jsonl", json.dumps({"html": TABLE, "roles": "CCRB", "links": {"9": {}}}), "cells from 0 to 3"),
        ("a.jsonl", json.dumps({"html": TABLE, "roles": "CCRB", "version": 2}), "upgrade"),
        ("a.jsonl", '{"html": ', r"a\.jsonl:1: broken JSON"),
    ],
)
def test_bad_labels_name_the_place_and_the_fix(tmp_path, name, text, message):
    with pytest.raises(LabelError, match=message):
        read_labelled(written(tmp_path, name, text))


def test_views_take_markup_away(tmp_path):
    html = "<table><thead><tr><TH class=x colspan=2><b>A</b></TH></table>"
    (table,) = read_labelled(written(tmp_path, "a.jsonl", json.dumps({"html": html, "roles": "C"})))
    assert in_view(table, "no-th").html == "<table><tbody><tr><td class=x colspan=2><b>A</b></td></table>"
    assert in_view(table, "bare").html == '<table><tr><td colspan="2">A</td></table>'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_lines_may_end_in_any_way(tmp_path, line_end):
    line = json.dumps({"html": TABLE, "roles": "CCRB"}) + line_end
    assert len(read_labelled(written(tmp_path, "a.jsonl", line * 2))) == 2
