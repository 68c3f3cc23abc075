import gzip
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

import tuml
from tuml import Index
from tuml.search import IndexFileError

STORED = Path(__file__).parents[1] / "stored" / "index-1.db.gz"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


def test_an_index_of_format_1_still_opens_answers_and_changes(tmp_path, pages):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress(STORED.read_bytes()))
    index = Index(path, create=False)
    answer = index.search("net sales in Europe in 2023")[0].answer
    assert (answer.text, answer.quantity.value) == ("$943", Decimal(943_000_000))
    assert index.search("2020年山东的人口")[0].answer.text == "10153"
    assert index.search("engineer in Zurich")[0].table["title"]["text"] == "Employees"
    index.add("staff", pages["sales"])
    assert index.search("Lisbon") == []


@pytest.mark.parametrize("create", [True, False])
@pytest.mark.parametrize("content", [b"\n", b"<table></table>" * 100, None])
def test_a_foreign_file_is_refused_and_left_as_it_was(tmp_path, content, create):
    path = tmp_path / "theirs.db"
    path.write_bytes(content) if content else execute(path, "CREATE TABLE documents (a)")
    before = path.read_bytes()
    with pytest.raises(IndexFileError, match=r"theirs\.db: the file is not a tuml index"):
        Index(path, create=create)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (before, ["theirs.db"])


def test_a_newer_format_is_refused(index):
    execute(index.database.name, "PRAGMA user_version = 2")
    with pytest.raises(IndexFileError, match=r"has format 2.*Upgrade tuml"):
        Index(index.database.name)


def test_a_missing_index_is_not_made_by_looking(tmp_path):
    with pytest.raises(IndexFileError, match="no such index"):
        Index(tmp_path / "typo.db", create=False)
    assert os.listdir(tmp_path) == []


def test_a_file_that_was_cut_short_says_so(index):
    os.truncate(index.database.name, 8192)
    with pytest.raises(IndexFileError, match=r"malformed.*again"):
        Index(index.database.name).search("Europe")


def test_many_writers_may_start_on_one_new_file(tmp_path, pages):
    path, result = tmp_path / "a ?#%41.db", tuml.enrich(pages["sales"])
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda name: Index(path).add(name, result), "abcdefgh"))
    assert Index(path).documents() == list("abcdefgh")
    assert path.exists()


def test_an_index_in_a_read_only_folder_can_be_searched(index, tmp_path):
    tmp_path.chmod(0o555)
    try:
        if os.access(tmp_path, os.W_OK):
            pytest.skip("this user may write anywhere")
        assert Index(index.database.name, create=False).search("Lisbon")
    finally:
        tmp_path.chmod(0o755)
