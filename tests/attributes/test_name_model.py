import numpy as np
import pytest

from tuml.attributes.name_model import FORMAT_VERSION, load_model
from tuml.errors import ModelError


def test_a_saved_model_loads_unchanged(tmp_path):
    model = load_model()
    model.save(tmp_path / "copy.npz")
    copy = load_model(tmp_path / "copy.npz")
    texts = ["Marie Curie", "Net income"]
    assert (copy.known, copy.countries) == (model.known, model.countries)
    assert np.array_equal(*(m.text.probabilities(m.features.bags(texts)) for m in (model, copy)))


def test_a_newer_format_is_refused(tmp_path):
    np.savez(tmp_path / "new.npz", version=FORMAT_VERSION + 1)
    with pytest.raises(ModelError, match="Upgrade tuml"):
        load_model(tmp_path / "new.npz")


def test_a_broken_file_is_named(tmp_path):
    (tmp_path / "broken.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(ModelError, match=r"broken\.npz: cannot read"):
        load_model(tmp_path / "broken.npz")
