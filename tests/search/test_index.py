import json
import os
import pickle
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import tuml
from tuml import Index, LimitError
from tuml.search import NotFoundError, ranking, store
from tuml.search.entries import entry_of

ROOT = Path(__file__).parents[2]


def found(index, question, **options):
    return [hit.document_id for hit in index.search(question, **options)]


def test_a_hit_points_at_the_cell_with_its_headers_value_and_source(index, pages):
    hit = index.search("What were net sales in Europe in 2023?")[0]
    answer = hit.answer
    assert (hit.document_id, hit.number, hit.title) == ("sales", 1, "Net sales (in millions)")
    assert (answer.text, answer.row_headers, answer.column_headers) == ("$943", ["Europe"], ["2023"])
    assert answer.quantity[:2] == (Decimal(943_000_000), "USD")
    assert pages["sales"][slice(*answer.location)] == "$943"
    assert pages["sales"][hit.html_offset :] == hit.html
    assert hit.table == tuml.enrich(pages["sales"]).tables[0].to_dict()


def test_chinese(index):
    hit = index.search("2020年山东的人口是多少？")[0]
    assert (hit.document_id, hit.answer.text) == ("人口", "10153")


def test_a_row_is_found_by_any_of_its_cells_and_the_answer_is_another(index, table):
    index.add("people", table("Board", "Seat|Name|Joined", "A|Ada Quill|2011", "B|Bo Renner|2015", "C|Cy Marsh|2019"))
    assert index.search("When has Bo Renner joined?")[0].answer.text == "2015"


def test_a_label_named_in_full_beats_a_longer_one(index, table):
    index.add("a", table("Costs", "Item|2022|2023", "Rent of spare storage rooms|1|2", "Rent|3|4", "Power|5|6"))
    assert index.search("rent 2023")[0].answer.text == "4"


def test_a_title_alone_finds_a_table_but_no_cell(index):
    (hit,) = index.search("employees")
    assert (hit.document_id, hit.answer) == ("staff", None)


def test_contexts_and_values_are_searched(index, table):
    index.add("notes", "<p>The following table shows our hedging.</p>" + table("", "Kind|A|B", "x|77,123|2", "y|3|4"))
    assert found(index, "hedging") == found(index, "77123") == ["notes"]


@given(st.text(st.characters() | st.sampled_from('"*^:(){}+-\0\ud800 ')))
@example('" OR body: NEAR(a b) AND NOT ^x* {titles}:')
def test_a_question_is_never_query_syntax(index, noise):
    assert "staff" in found(index, f"{noise} Lisbon {noise}")


def test_no_words_find_nothing_and_too_many_are_refused(index):
    assert found(index, "") == found(index, '"*') == found(index, "zebra") == []
    with pytest.raises(LimitError, match="10,000 characters"):
        index.search("europe " * 2000)


def test_tables_with_only_common_terms_come_last_and_are_not_lost(index, monkeypatch):
    whole = [(hit.document_id, hit.score) for hit in index.search("Lisbon Europe")]
    monkeypatch.setattr(ranking, "_SCORED_FIRST", 1)
    assert [(hit.document_id, hit.score) for hit in index.search("Lisbon Europe")] == whole
    assert [name for name, _ in whole] == ["staff", "sales"]


def test_adding_again_replaces(index, pages):
    index.add("staff", pages["sales"])
    assert found(index, "Lisbon") == []
    assert sorted(found(index, "Japan")) == ["sales", "staff"]


def test_deleting_is_all_or_nothing(index):
    with pytest.raises(NotFoundError, match="no document 'nope'"):
        index.delete("staff", "nope")
    assert found(index, "Lisbon") == ["staff"]
    index.delete("staff", "人口")
    assert (found(index, "Lisbon"), index.documents()) == ([], ["sales"])


def test_collections_keep_documents_apart(index, pages):
    index.add("staff", pages["sales"], collection="other")
    assert found(index, "Japan", collections=["other"]) == ["staff"]
    assert found(index, "Lisbon", collections="other") == []
    with pytest.raises(NotFoundError, match="no collection 'nope'"):
        index.search("Japan", collections=["nope"])


@pytest.mark.parametrize("jobs", [1, 2])
def test_paths_and_ids_name_documents_and_a_bad_one_keeps_its_earlier_version(tmp_path, monkeypatch, pages, jobs):
    monkeypatch.chdir(tmp_path)
    index = Index("tables.db")
    index.add("bad", pages["staff"])
    Path("a.html").write_text(pages["sales"], "utf-8")
    records = [{"document_id": "zh", "body": pages["人口"]}, {"body": "<p>No table</p>"}, {"document_id": "bad"}]
    Path("b.jsonl").write_text("\n".join(map(json.dumps, records)))
    (notice,) = index.add_paths(["./a.html", "b.jsonl"], field="body", jobs=jobs)
    assert notice.startswith("b.jsonl, line 3")
    assert index.documents() == ["a.html", "b.jsonl#2", "bad", "zh"]
    assert found(index, "Lisbon") == ["bad"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8(index, tmp_path, table):
    path = tmp_path / os.fsdecode(b"caf\xe9.html")
    path.write_text(table("Beans", "Kind|Kilos|Bags", "Robusta|1|2", "Arabica|3|4"))
    assert index.add_paths([path]) == []
    assert found(index, "robusta")[0].endswith(r"caf\udce9.html")
    index.delete(str(path))


def test_a_workbooks_answer_names_its_sheet_and_cell(index, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["Fruit", "Crates", "Pallets"], ["Apples", 30, 2], ["Quinces", 45, 3], ["Pears", 12, 1]):
        book.active.append(row)
    book.save(tmp_path / "stock.xlsx")
    index.add_paths([tmp_path / "stock.xlsx"])
    assert index.search("crates of quinces")[0].answer.origin == {"sheet": "Sheet", "cell": "B3"}


def test_a_search_during_a_write_sees_the_index_as_it_was(index, pages):
    with index.database.writing() as connection:
        connection.execute("PRAGMA cache_size = 1")  # so that the unfinished write reaches the disk
        store.put_document(connection, "default", entry_of("staff", tuml.enrich(pages["sales"] * 50)))
        assert found(index, "Lisbon") == ["staff"]
    assert found(index, "Lisbon") == []


KILLED_WHILE_REPLACING = """
import os, pickle, signal, sys
from tuml.search import Index, store

class Tables(list):
    def __iter__(self):
        yield from self[:-1]
        os.kill(os.getpid(), signal.SIGKILL)

entry = pickle.load(sys.stdin.buffer)
with Index(sys.argv[1]).database.writing() as connection:
    connection.execute("PRAGMA cache_size = 1")
    store.put_document(connection, "default", entry._replace(tables=Tables(entry.tables)))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_in_the_middle_of_a_document_leaves_its_earlier_version(index, pages):
    entry = pickle.dumps(entry_of("staff", tuml.enrich(pages["sales"] * 50)))
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_REPLACING, index.database.name], input=entry)
    assert killed.returncode == -9
    assert os.path.getsize(f"{index.database.name}-wal") > 0
    assert (found(index, "Lisbon"), found(index, "Japan")) == (["staff"], ["sales"])
    with index.database.writing() as connection:
        connection.execute("INSERT INTO words (words) VALUES ('integrity-check')")
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_the_scoring_script(tmp_path, pages):
    corpus, questions = tmp_path / "corpus.jsonl", tmp_path / "questions.jsonl"
    corpus.write_text("\n".join(json.dumps({"id": name, "html": html}) for name, html in pages.items()))
    asked = [
        ("Americas 2022", "sales", 1690),
        ("Japan 2022", "sales", 1),
        ("Europe 2022", "staff", 1),
        ("x", "人口", 1),
    ]
    questions.write_text("\n".join(json.dumps({"question": q, "table": t, "answer": a}) for q, t, a in asked))
    printed = subprocess.check_output([sys.executable, ROOT / "scripts/score_search.py", corpus, questions], text=True)
    assert printed.splitlines()[1].split() == ["all", "4", "0.500", "0.750", "0.250", "0.500"]
