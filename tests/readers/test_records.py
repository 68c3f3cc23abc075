import json
from decimal import Decimal

from tuml.readers.json_records import read_json
from tuml.readers.records import Record


def entry_of(text, field="html"):
    (entry,) = read_json(iter([text.encode()]), field)
    return entry


def test_fields_are_echoed_as_they_were_written():
    fields = f'"id": {"9" * 5000}, "x": 0.10000000000000000000001, "y": 1E400, "s": "\\ud800", "s": -0, "html": "<p>"'
    record = entry_of(f"{{{fields}}}").record
    assert record.with_fields({"new": b"[]"}) == f'{{{fields},"new":[]}}\n'.encode()
    assert record.to_dict()["x"] == Decimal("0.10000000000000000000001")
    assert record.to_dict()["id"] == 10**5000 - 1


def test_an_added_field_replaces_its_namesake():
    record = entry_of('{ "n" : 1.50 , "new": {"old": [1]}, "html": "<p>"}').record
    assert record.with_fields({"new": b"2"}) == b'{"n":1.50,"html":"<p>","new":2}\n'


def test_fields_are_added_to_an_empty_record():
    assert json.loads(Record.of({}).with_fields({"a": b"1", "b": b"2"})) == {"a": 1, "b": 2}


def test_a_lone_surrogate_keeps_the_offsets_of_the_html():
    assert entry_of('{"html": "a\\ud800b"}').html == "a\ufffdb"


def test_the_field_is_found_in_another_spelling_unless_that_is_ambiguous():
    entry = entry_of('{"Document ID": 7, "Page HTML": ["<p>"]}', "page_html")
    assert (entry.document_id, entry.html) == ("7", "<p>")
    assert entry_of('{"HTML": "a", "html": "b"}').html == "b"
    assert "2 fields" in str(entry_of('{"HTML": "a", "Html": "b"}').error)
