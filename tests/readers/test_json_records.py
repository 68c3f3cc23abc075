import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuml.readers import streams
from tuml.readers.json_records import read_json

RECORDS = [{"document_id": f"d{n}", "tags": [{"a": "}"}], "html": f"<td>Zürich\n€{n}\u2028</td>"} for n in range(3)]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


def read(data, field="html"):
    return list(read_json(iter([data.encode() if isinstance(data, str) else data]), field))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        LINES,
        LINES.rstrip(),
        LINES.replace("\n", "\r\n\r\n"),
        LINES.replace("\n", "\r"),
        LINES.replace("\n", "\n\ufeff"),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2).replace("\n", "\r\n"),
        "\n".join(json.dumps(record, indent="\t") for record in RECORDS),
    ],
    ids=range(8),
)
def test_every_way_of_saving_gives_the_same_records(text, encoding):
    entries = read(text.encode(encoding))
    assert [entry.record.to_dict() for entry in entries] == RECORDS
    assert [(entry.document_id, entry.html) for entry in entries] == [(r["document_id"], r["html"]) for r in RECORDS]
    assert not any(b"\n" in entry.record.json or b"\r" in entry.record.json for entry in entries)


@given(st.lists(values, min_size=1, max_size=4), st.sampled_from([None, 1]), st.booleans(), st.integers(1, 40))
def test_records_do_not_depend_on_where_blocks_end(others, indent, is_array, size):
    records = [{"other": other, "html": "<p>é"} for other in others]
    text = json.dumps(records, indent=indent) if is_array else "\n".join(json.dumps(r, indent=indent) for r in records)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "_BLOCK", 4)
        entries = read_json(iter([text[at : at + size].encode() for at in range(0, len(text), size)]), "html")
        assert [json.loads(entry.record.json) for entry in entries] == records


@given(st.lists(st.sampled_from([*'{}[]",:\\ \n\r1e\0é', '"html"', "null", '{"html":"x"}'])))
def test_any_text_gives_documents_or_errors(parts):
    assert all(entry.html or entry.error for entry in read("".join(parts)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"html": "<td>cut', "the JSON is broken at character 18"),
        (b'{"html":', "the JSON is broken"),
        (b"42 apples", "not a JSON object"),
        (b"[1, 2]", "not a JSON object"),
        (b'{"html": "\xe9"}', "not UTF-8"),
        (b'{"html": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"body": "<p>"}', "no field 'html'; it has 'body'"),
        (b'{"html": null}', "is empty"),
        (b'{"html": 5}', "holds a number"),
        (b'{"html": ["<p>", "<p>"]}', "holds a list"),
        (b'{"html": "<p>", "html": "<b>"}', "2 fields are named 'html'"),
    ],
    ids=range(11),
)
def test_a_bad_line_costs_only_itself(line, cause):
    before, bad, after = read('{"html": "€"}\n'.encode() + line + '\n{"html": "£"}\n'.encode())
    assert (before.html, after.html, after.line) == ("€", "£", 3)
    assert bad.line == 2
    assert cause in str(bad.error)


def test_an_indented_array_goes_on_after_a_broken_record():
    first, broken, last = read(json.dumps(RECORDS, indent=2).replace('"d1"', "d1"))
    assert (first.document_id, last.document_id) == ("d0", "d2")
    assert f"lines {broken.line} to {last.line - 1} were not read" in str(broken.error)


def test_an_array_that_is_cut_short_says_so():
    assert "cut short" in str(read(json.dumps(RECORDS)[:-1])[3].error)
    assert "rest of the file was not read" in str(read(json.dumps(RECORDS)[:-20])[2].error)


def test_a_gzip_file_that_is_cut_short_gives_what_it_has():
    data = gzip.compress("".join(f'{{"html": "{n}"}}\n' for n in range(5000)).encode())
    *whole, last = read_json(streams.read_blocks(io.BufferedReader(io.BytesIO(data[:-500]))), "html")
    assert len(whole) > 4000
    assert [entry.html for entry in whole] == [str(n) for n in range(len(whole))]
    assert "gzip file is broken" in str(last.error)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (b" \n", "empty"), (bytes(range(256)) * 9, "binary")], ids=range(3)
)
def test_a_file_without_text_gets_one_error(data, cause):
    (entry,) = read(data)
    assert cause in str(entry.error)


def test_a_record_past_the_limit_is_refused_before_its_end(monkeypatch):
    def endless():
        yield b'{"html": "'
        while True:
            yield b"x" * 100_000

    monkeypatch.setattr(streams, "MAX_RECORD_CHARACTERS", 2**20)
    (entry,) = read_json(endless(), "html")
    assert "larger than 1 MB" in str(entry.error)
