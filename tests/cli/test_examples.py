import re
import shlex
from pathlib import Path

import pytest
from archives import page, write_records
from commands import tuml

DOCS = Path(__file__).parents[2] / "docs"


def blocks(name, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / name).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("filings").mkdir()
    for path in ("page.html", "filings/a.html"):
        Path(path).write_text(page(1))
    write_records(Path("docs.jsonl"), 2)


@pytest.mark.parametrize("line", "".join(blocks("commands.md", "sh") + blocks("archives.md", "sh")).splitlines())
def test_the_commands_of_the_manual_run(line):
    assert tuml(*shlex.split(line)[1:]).status == 0


def test_the_code_of_the_archives_page_runs(capsys):
    exec("".join(blocks("archives.md", "python")), {})
    assert capsys.readouterr().out.splitlines()[1:] == ["d0 1 1 []", "d1 2 1 []", "1"]
