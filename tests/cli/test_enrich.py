import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest
from archives import page, write_records
from commands import tuml

from tuml import enrich
from tuml.model.storage import DEFAULT_MODEL


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(page(1))
    write_records(Path("docs.jsonl"), 3)


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


@pytest.mark.parametrize("extended", [False, True])
def test_a_page_gives_what_the_library_gives(extended):
    status, out, messages = tuml("enrich", "page.html", *["--extended"] * extended)
    assert (status, messages) == (0, [])
    assert json.loads(out) == enrich(page(1)).to_dict(extended)


def test_standard_input_may_be_a_packed_page_or_a_collection():
    assert tuml("enrich", "-", stdin=gzip.compress(page(1).encode())) == tuml("enrich", "page.html")
    assert tuml("enrich", "-", stdin=Path("docs.jsonl").read_bytes()) == tuml("enrich", "docs.jsonl")
    assert tuml("enrich", "-", stdin=b"<p>No tables.</p>").out == b'{"tables":[]}\n'


def test_a_record_gains_a_field_named_after_its_html():
    Path("a.json").write_text(json.dumps([{"n": 1, "body": page(1)}], indent=2))
    expected = {"n": 1, "body": page(1), "enriched_body": [enrich(page(1)).to_dict()]}
    assert lines(tuml("enrich", "a.json", "--field", "body").out) == [expected]


def test_enriching_again_changes_nothing():
    once = tuml("enrich", "docs.jsonl").out
    assert lines(tuml("enrich", "-", stdin=once).out) == lines(once)


def test_a_converted_file_brings_its_html():
    workbook = pytest.importorskip("openpyxl").Workbook()
    for row in (["", 2023, 2024], ["Revenue", 5, 6], ["Costs", 3, 4]):
        workbook.active.append(row)
    workbook.save("a.xlsx")
    html = tuml("convert", "a.xlsx").out.decode()
    alone = json.loads(tuml("enrich", "a.xlsx").out)
    converted, plain = lines(tuml("enrich", "a.xlsx", "page.html").out)
    assert alone["html"] == html
    assert converted == {"source": "a.xlsx", "html": html, "enriched_html": [{"tables": alone["tables"]}]}
    assert list(plain) == ["source", "enriched_html"]


def test_each_bad_input_gets_one_message_and_keeps_its_place():
    Path("empty.html").touch()
    Path("binary.html").write_bytes(bytes(range(256)))
    Path("bad.jsonl").write_text('{"html": \n{"id": 7, "notices": ["own"]}\n')
    status, out, messages = tuml("enrich", "absent.html", "empty.html", "binary.html", "bad.jsonl", "page.html")
    *failed, good = lines(out)
    assert status == 1
    assert [f"tuml: {line['notices'][-1]['description']}" for line in failed] == messages
    places = ["absent.html", "empty.html", "binary.html", "bad.jsonl, line 1", "bad.jsonl, line 2"]
    assert [message.split(": ")[1] for message in messages] == places
    assert (failed[-1]["id"], failed[-1]["notices"][0]) == (7, "own")
    assert good["enriched_html"][0]["tables"]


def test_names_cannot_steer_the_terminal():
    _, out, (message,) = tuml("enrich", "a\x1b[2J\n\udcff.html", "page.html")
    assert message.startswith(r"tuml: a\x1b[2J\n\udcff.html: ")
    assert lines(out)[0]["source"] == "a\x1b[2J\n\udcff.html"


def test_layout_tables_are_counted_or_kept():
    bullet = b"<table><tr><td>&bull;</td><td>We expect demand to keep growing in the coming year.</td></tr></table>"
    assert tuml("enrich", "-", stdin=bullet).messages == ["tuml: left out 1 layout table; --all-tables keeps them"]
    assert len(json.loads(tuml("enrich", "-", "--all-tables", stdin=bullet).out)["tables"]) == 1


def test_a_folder_can_hold_its_own_output():
    for _ in range(2):
        status, _, messages = tuml("enrich", ".", "-o", "out.jsonl")
        assert status == 0
        assert len(lines(Path("out.jsonl").read_bytes())) == 4
    assert len(messages) == 1
    assert "skipped 1 file" in messages[0]


@pytest.mark.parametrize("arguments", [["page.html"], ["."], ["docs.jsonl", "--model", "page.html"]])
def test_an_input_is_never_overwritten(arguments):
    assert tuml("enrich", *arguments, "-o", "./page.html").status == 2
    assert Path("page.html").read_text() == page(1)


@pytest.mark.parametrize("arguments", [["absent.html"], ["-"], ["page.html", "--model", "docs.jsonl"]])
def test_a_run_that_reads_nothing_leaves_the_earlier_output(arguments):
    Path("out.json").write_text("earlier")
    assert tuml("enrich", *arguments, "-o", "out.json").status == 1
    assert Path("out.json").read_text() == "earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["docs.jsonl", "out.json", "page.html"]


def test_an_unwritable_output_is_named():
    assert tuml("enrich", "page.html", "-o", "absent/out") == (1, b"", ["tuml: absent/out: No such file or directory"])


def test_a_custom_model_is_used():
    shutil.copy(DEFAULT_MODEL, "mine.npz")
    assert tuml("enrich", "page.html", "--model", "mine.npz") == tuml("enrich", "page.html")
    assert "absent.npz" in tuml("enrich", "page.html", "--model", "absent.npz").messages[0]


def test_facts_have_one_header_and_may_be_packed():
    assert tuml("enrich", "docs.jsonl", "-o", "facts.csv.gz").status == 0
    data = gzip.decompress(Path("facts.csv.gz").read_bytes())
    assert data == tuml("enrich", "docs.jsonl", "--format", "facts").out
    assert [row["source"] for row in csv.DictReader(data.decode().splitlines())] == sorted(["d0", "d1", "d2"] * 4)


def test_markdown_chunks_and_workbooks():
    assert b"| Costs | (40) | (55) |" in tuml("enrich", "page.html", "--format", "markdown").out
    long = page(1).replace("</table>", "<tr><td>Other</td><td>1</td><td>2</td></tr>" * 30 + "</table>").encode()
    chunks = lines(tuml("enrich", "-", "--format", "chunks", "--chunk-size", 200, stdin=long).out)
    assert len(chunks) > 1
    assert all(len(chunk["text"]) <= 200 for chunk in chunks)
    assert tuml("enrich", "docs.jsonl", "-o", "out.xlsx").status == 0
    assert len(pytest.importorskip("openpyxl").load_workbook("out.xlsx").worksheets) >= 3


@pytest.mark.parametrize(
    "arguments",
    [
        "page.html --jobs 0",
        "page.html --resume",
        "- --resume -o out",
        "page.html --resume -o out.xlsx",
        "page.html -o out.xlsx.gz",
        "page.html --chunk-size 500",
        "page.html --format chunks --chunk-size 5",
    ],
)
def test_wrong_usage(arguments):
    assert tuml("enrich", *arguments.split()).status == 2
