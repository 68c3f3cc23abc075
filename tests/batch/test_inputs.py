import gzip
import json
import tracemalloc

import pytest
from archives import page, write_records

from tuml.batch.inputs import find_files, loaded, read_items
from tuml.readers import sources


def items_of(*paths):
    return [loaded(item) for item in read_items(find_files(paths, "html"), "html")]


def test_a_folder_gives_its_documents_and_collections_in_order(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("c.HTM", "b/inner.html", ".hidden.html", "~$lock.docx", "logo.png"):
        (tmp_path / name).write_text(page(1))
    write_records(tmp_path / "a.jsonl", 2)
    (tmp_path / "sources.tsv").write_text("file\turl\nc.HTM\thttps://example.com\n")
    (tmp_path / "out.jsonl").write_text('{"html": "<p>", "enriched_html": []}\n')
    skipped = []
    names = [item.origin.name for item in read_items(find_files([tmp_path], "html", skipped.append), "html")]
    assert names == ["d0", "d1", str(tmp_path / "b" / "inner.html"), str(tmp_path / "c.HTM")]
    assert skipped == [str(tmp_path / name) for name in ("logo.png", "out.jsonl", "sources.tsv")]


def test_what_cannot_be_opened_keeps_its_place(tmp_path):
    faults = [item.fault for item in items_of(tmp_path / "a.html", tmp_path / "b.jsonl", tmp_path)]
    assert faults[:2] == ["No such file or directory"] * 2
    assert "has no documents" in faults[2]


@pytest.mark.parametrize("text", ['{"html": "<p>"}\n', '[\n {\n  "html": "<p>"}]', "id;html\n1;<p>\n"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_collection_without_its_suffix_is_known_by_its_content(tmp_path, text, pack):
    (tmp_path / "export").write_bytes(pack(text.encode()))
    (item,) = items_of(tmp_path / "export")
    assert (item.document, item.origin.name) == ("<p>", f"{tmp_path / 'export'}#1")


@pytest.mark.parametrize("text", ["<!doctype\nhtml\n>", "{{ title }}<table>", "[1] <table>"])
def test_a_page_without_its_suffix_is_a_page(tmp_path, text):
    (tmp_path / "page").write_text(text)
    assert [item.document for item in items_of(tmp_path / "page")] == [text.encode()]


def test_records_on_one_line_are_told_apart(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([{"html": "<p>"}, {}]))
    assert items_of(tmp_path / "a.json")[1].origin.place.endswith("a.json, line 1, record 2")


@pytest.mark.parametrize(("name", "pack"), [("a.html", bytes), ("a.gz", gzip.compress)])
def test_a_document_past_the_limit_is_refused(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(sources, "MAX_DOCUMENT_BYTES", 2**20)
    (tmp_path / name).write_bytes(pack(b"<p>" * 2**19))
    assert "larger than 1 MB" in items_of(tmp_path / name)[0].fault


def test_memory_does_not_grow_with_a_collection(tmp_path):
    def peak(count):
        (tmp_path / "a.json").write_text(json.dumps([{"html": page(1) * 10}] * count))
        tracemalloc.start()
        assert sum(1 for _ in read_items(find_files([tmp_path / "a.json"], "html"), "html")) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(6000) < 1.2 * peak(1000)


@pytest.mark.parametrize("start", ["<p>", "<p> ", "<p>\ud800"])
def test_a_long_page_is_a_page_wherever_its_first_block_ends(tmp_path, start):
    data = (start + "😀" * 100_000).encode("utf-16", "surrogatepass")
    (tmp_path / "page").write_bytes(data)
    assert [item.document == data for item in items_of(tmp_path / "page")] == [True]
