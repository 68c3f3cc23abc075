import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from pages import body, texts

import tuml
from tuml.model.storage import DEFAULT_MODEL

STORED = Path(__file__).parents[1] / "stored" / "model-1.npz"


def changed(tmp_path, **changes):
    arrays = dict(np.load(STORED))
    np.savez(
        path := tmp_path / "changed.npz", **arrays | {name: change(arrays[name]) for name, change in changes.items()}
    )
    return path


def test_a_model_of_format_1_still_opens_and_predicts(case):
    (table,) = tuml.Enricher(STORED).enrich(case("16")).tables
    assert texts(body(table, "77").column_headers) == ["Visitors", "Children"]


def test_the_shipped_models_are_small():
    assert sum(path.stat().st_size for path in DEFAULT_MODEL.parent.iterdir()) < 10_000_000


def test_a_newer_model_asks_for_an_upgrade(tmp_path):
    def newer(header):
        return np.frombuffer(json.dumps(json.loads(header.tobytes()) | {"version": 2}).encode(), np.uint8)

    with pytest.raises(tuml.ModelError, match=r"format 2 is newer.*upgrade"):
        tuml.load_model(changed(tmp_path, header=newer))


def test_trees_that_loop_are_refused(tmp_path):
    with pytest.raises(tuml.ModelError, match="trees are broken"):
        tuml.load_model(changed(tmp_path, **{"rows.left": np.zeros_like}))


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_truncated_and_foreign_files_are_refused_and_no_code_runs(tmp_path):
    trap = Trap(tmp_path / "ran")
    (tmp_path / "cut.npz").write_bytes(STORED.read_bytes()[:5000])
    (tmp_path / "pickle.npz").write_bytes(pickle.dumps(trap))
    np.savez(tmp_path / "objects.npz", header=np.array([trap], object))
    np.savez(tmp_path / "other.npz", weights=np.zeros(3))
    for name in ("cut", "pickle", "objects", "other", "missing"):
        with pytest.raises(tuml.ModelError, match=rf"{name}\.npz.*tuml train"):
            tuml.load_model(tmp_path / f"{name}.npz")
    assert not trap.path.exists()
