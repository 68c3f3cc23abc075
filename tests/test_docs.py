"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shutil
from pathlib import Path

import pytest

import tuml

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted((ROOT / "models").glob("*.md"))]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("name", ["README.md", "docs/library.md", "docs/training.md", "docs/watson.md"])
def test_the_python_examples_run(name, tmp_path, monkeypatch):
    for folder in ("docs/samples", "training_data/tables"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    examples = blocks(name, "python")
    assert examples
    exec("\n".join(examples), {"__name__": "example"})


def test_the_output_page_shows_a_real_cell(case):
    (shown,) = map(json.loads, blocks("docs/output.md", "json"))
    assert shown in tuml.enrich(case("spec-tax")).to_dict()["tables"][0]["body_cells"]


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in tuml.__all__ if not re.search(rf"`(tuml\.)?{name}\b", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_resolve(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
