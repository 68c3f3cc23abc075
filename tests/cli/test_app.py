import re
import subprocess
import sys
from pathlib import Path

import pytest
from commands import tuml
from typer.main import get_command

from tuml.cli.app import app

COMMANDS = get_command(app).commands
MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def section(title):
    found = re.search(rf"^## {title}\n(.*?)(?=^## |\Z)", MANUAL, re.MULTILINE | re.DOTALL)
    assert found, f"docs/commands.md has no section '{title}'"
    return found[1]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    options = {option for parameter in COMMANDS[name].params for option in parameter.opts if option.startswith("--")}
    assert set(re.findall(r"--[a-z-]+", section(f"tuml {name}"))) >= options
    assert tuml(name, "--help").status == 0


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "tuml", "--help"]
    imported = set(re.findall(r"\| +(\w+)", subprocess.run(command, capture_output=True, text=True, check=True).stderr))
    assert "typer" in imported
    assert not imported & {"numpy", "lxml", "spacy", "sklearn", "pandas", "rich", "joblib"}


def test_the_version():
    assert re.fullmatch(rb"tuml \d+\.\d+\S*\n", tuml("--version").out)
