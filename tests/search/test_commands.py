import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tuml import Index, TumlError, serve
from tuml.cli.app import app

DOCS = Path(__file__).parents[2] / "docs"


def run(*arguments, input=""):
    return CliRunner().invoke(app, list(map(str, arguments)), input=input)


def index_from_a_pipe(db, text):
    command = [sys.executable, "-m", "tuml", "index", "-", "--db", db]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")


def test_the_manuals_examples(tmp_path, monkeypatch, pages):
    monkeypatch.chdir(tmp_path)
    Path("reports").mkdir()
    Path("reports/sales.html").write_text(pages["sales"], "utf-8")
    manual = (DOCS / "search.md").read_text("utf-8")
    examples = re.findall(r"^\$ tuml (.*)\n((?:[^$`].*\n)*)", manual, re.MULTILINE)
    assert len(examples) == 3
    for command, shown in examples:
        ran = run(*shlex.split(command))
        assert (ran.exit_code, ran.output) == (0, shown)
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert names["hit"].answer.text == "$943"


def test_a_line_out_for_each_line_in(index):
    questions = ["Europe 2023", "", "山东 2020年", "x" * 20_000, 'Lisbon" OR']
    ran = run("search", "--db", index.database.name, "--json", "-", input="\r\n".join(questions))
    replies = [json.loads(line)["table_results"] for line in ran.stdout.splitlines()]
    assert [reply[0]["source_document_id"] if reply else None for reply in replies] == [
        "sales",
        None,
        "人口",
        None,
        "staff",
    ]
    assert replies[0][0]["answer"]["quantity"]["value"] == "943000000"
    assert ran.exit_code == 1
    assert "line 4" in ran.stderr


def test_each_answer_comes_before_the_next_question_is_read(index):
    command = [sys.executable, "-m", "tuml", "search", "--db", index.database.name, "--json", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"Lisbon\n")
        process.stdin.flush()
        assert b'"staff"' in process.stdout.readline()


def test_a_document_cannot_steer_the_terminal(index, table):
    index.add("a\x1b[2J\nb", table("T\x1b]0;x\x07", "K|Crates|B", "Plums\x9b1m|5\u202e|6", "Figs|7|8"))
    printed = run("search", "--db", index.database.name, "plums", "crates").stdout
    assert printed.startswith(r"1. a\x1b[2J\nb")
    assert all(line.isprintable() for line in printed.split("\n"))


def test_documents_from_standard_input_do_not_replace_each_other(tmp_path, pages):
    for name in ("sales", "staff"):
        assert index_from_a_pipe(tmp_path / "t.db", pages[name]).returncode == 0
    assert len(Index(tmp_path / "t.db").documents()) == 2


def test_failures_and_repeated_ids_are_reported(tmp_path, pages):
    records = [{"document_id": "a", "html": pages["sales"]}, {"html": 1}, {"document_id": "a", "html": pages["staff"]}]
    ran = index_from_a_pipe(tmp_path / "t.db", "\n".join(map(json.dumps, records)))
    assert ran.returncode == 1
    assert all(words in ran.stderr for words in ("line 2", "two documents are named 'a'", "indexed 1 document "))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "example.invalid", "localhost.invalid"])
def test_serving_other_machines_needs_a_key(tmp_path, monkeypatch, host):
    monkeypatch.delenv("TUML_API_KEY", raising=False)
    monkeypatch.setattr("tuml.search.api._listening", lambda *_: pytest.fail("it went on to listen"))
    ran = run("serve", "--db", tmp_path / "t.db", "--host", host)
    assert ran.exit_code == 2
    assert "needs an API key" in ran.stderr
    assert run("serve", "--db", tmp_path / "t.db", "--host", host, "--api-key", "").exit_code == 2
    with pytest.raises(TumlError, match="needs an API key"):
        serve(tmp_path / "t.db", host=host)
    assert not (tmp_path / "t.db").exists()
