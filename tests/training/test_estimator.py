import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pages import rows
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tuml
from training_data.generator import generate
from tuml.features import DEFAULT_EXTRACTORS
from tuml.training import LabelledTable, TableClassifier, evaluate
from tuml.training.labelled import from_record

ROOT = Path(__file__).parents[2]


def made(count, seed):
    return [from_record(record, record["id"]) for record in generate(count, seed) if not record.get("layout")]


def house_style(seed):
    """Tables whose last column holds the row headers, which the default model does not expect."""
    chance = random.Random(seed)
    lines = [f"{chance.randint(10, 900)}|{chance.randint(10, 900)}|Bay {name}" for name in chance.sample("ABCDEFGH", 4)]
    return LabelledTable(rows("In|Out|Berth", *lines), "CCC" + "BBR" * 4, f"berths {seed}", "port", str(seed))


def test_adapting_learns_a_new_convention_and_keeps_the_rest(tmp_path):
    unseen, others = [house_style(seed) for seed in range(50, 60)], made(150, seed=77)
    TableClassifier().fit([house_style(seed) for seed in range(8)]).save(path := tmp_path / "mine.npz")
    model = tuml.load_model(path)
    assert evaluate(unseen).mean["tables"] < 0.5
    assert evaluate(unseen, model).mean["tables"] == 1
    assert evaluate(others, model).mean["tables"] >= evaluate(others).mean["tables"] - 0.03


def test_grid_search_with_groups_and_another_classifier():
    tables = made(50, seed=5)
    linear = make_pipeline(StandardScaler(), LogisticRegression(max_iter=300))
    search = GridSearchCV(
        clone(TableClassifier(classifier=linear)), {"classifier__logisticregression__C": [1e-7, 0.1]}, cv=GroupKFold(2)
    ).fit(tables, groups=[table.group for table in tables])
    assert search.best_params_ == {"classifier__logisticregression__C": 0.1}
    assert search.predict([rows("|2031|2030", "Sales|5.1|6.2", "Costs|3.4|4.0")]) == ["CCCRBBRBB"]


def test_a_model_with_a_users_feature_says_so_when_loaded_without_it(tmp_path):
    def berths(cells):
        return {"is_berth": np.array([text.startswith("Bay") for text in cells.texts])}

    extractors, tables = (*DEFAULT_EXTRACTORS, berths), [house_style(seed) for seed in range(6)]
    TableClassifier(None, (berths,)).fit([t.html for t in tables], [t.roles for t in tables]).save(
        path := tmp_path / "m.npz"
    )
    assert evaluate(tables, tuml.load_model(path, extractors)).mean["row_header"] == 1
    with pytest.raises(tuml.ModelError, match=r"is_berth.*extractors"):
        tuml.Enricher(path).enrich(tables[0].html)


def test_a_single_role_is_refused():
    with pytest.raises(tuml.LabelError, match="only one role"):
        TableClassifier().fit([rows("1|2", "3|4")], ["BBB?"])


def run(*arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout


def test_the_commands_print_scores_and_name_the_worst_tables(tmp_path):
    labels, model = tmp_path / "labels.jsonl", tmp_path / "mine.npz"
    records = [{"id": t.id, "html": t.html, "roles": t.roles} for t in map(house_style, range(8))]
    labels.write_text("".join(json.dumps(record) + "\n" for record in records))
    assert "berths 0: " in run("-m", "tuml", "evaluate", labels)
    printed = run("-m", "tuml", "train", labels, "-o", model)
    assert "2 tables held out" in printed
    assert [line.split()[-1] for line in printed.splitlines() if line.startswith(("before", "after"))] == [
        "0.000",
        "1.000",
    ]
    assert "Worst" not in run("-m", "tuml", "evaluate", labels, "--model", model)


def test_our_own_data_alone_builds_a_working_model(tmp_path):
    run("scripts/train_roles.py", "--generated", 500, "-o", path := tmp_path / "small.npz")
    assert evaluate(made(200, seed=99), tuml.load_model(path)).mean["tables"] > 0.75
