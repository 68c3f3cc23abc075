"""Data flows one way: a part of tuml imports only the parts that come before it."""

import ast
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "tuml"
ORDER = [
    *("errors", "limits", "extras", "files", "memory", "document", "schema", "readers", "features", "model"),
    *("attributes", "values", "assemble", "pipeline", "batch", "training", "export", "search"),
    *("__init__", "cli", "__main__"),
]
# Methods that hand their object to a later part, such as `Table.to_pandas`, import it when they are called.
CONVENIENCES = {("schema", "export"), ("pipeline", "batch")}


def imported_parts(node):
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    else:
        return []
    parts = [[*name.split("."), ""][1] for name in names if name.split(".")[0] == "tuml"]
    return [part if part in ORDER else "__init__" for part in parts]


def test_imports_point_one_way():
    backwards = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for part in imported_parts(node):
                if ORDER.index(part) > ORDER.index(own) and not (node.col_offset and (own, part) in CONVENIENCES):
                    backwards.append(f"{path.relative_to(PACKAGE)}:{node.lineno} imports {part}")
    assert backwards == []


def test_enriching_loads_neither_scikit_learn_nor_an_extra():
    code = "import sys, tuml; tuml.enrich('<table><tr><th>A<th>B<tr><td>x<td>1').to_dict(True); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "tuml.model.forest" in loaded
    assert not {"sklearn", "pandas", "openpyxl", "pypdfium2", "fastapi", "distributed"} & set(loaded)
