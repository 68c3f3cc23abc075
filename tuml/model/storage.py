"""The model file: a zip of plain arrays and one JSON header. Loading it never runs code."""

import json
import os
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from tokenize import TokenError

import numpy as np

from tuml.errors import ModelError
from tuml.features import DEFAULT_EXTRACTORS, Extractor
from tuml.features.cells import Array
from tuml.files import MODELS, replacing
from tuml.limits import MAX_MODEL_BYTES
from tuml.model import lexicon
from tuml.model.classifier import RoleModel
from tuml.model.forest import MAX_LEAVES, Forest
from tuml.model.stages import CLASSES

FORMAT, VERSION = "tuml roles", 1
DEFAULT_MODEL = MODELS / "roles.npz"
_TREE_ARRAYS = [field.name for field in fields(Forest) if field.name != "names"]
_DAMAGE = (ValueError, LookupError, TypeError, EOFError, SyntaxError, RuntimeError, OSError, MemoryError)


def save_model(model: RoleModel, path: str | os.PathLike[str], rehearsal: dict[str, Array] | None = None) -> None:
    """`rehearsal` is what `tuml train` needs, beside the model, to adapt it."""
    arrays = {"lexicon": model.lexicon, **(rehearsal or {})}
    arrays |= {"cell_calibration": model.cell_calibration, "table_calibration": model.table_calibration}
    names = {}
    for stage in CLASSES:
        forest = getattr(model, stage)
        if not isinstance(forest, Forest):
            raise ModelError("only HistGradientBoostingClassifier can be saved; pass this model to Enricher instead")
        names[stage] = forest.names
        arrays |= {f"{stage}.{name}": getattr(forest, name) for name in _TREE_ARRAYS}
    header = {"format": FORMAT, "version": VERSION, "features": names, "about": model.about}
    arrays["header"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with replacing(path) as file:
        np.savez_compressed(file, **arrays)  # type: ignore[arg-type]


def load_model(path: str | os.PathLike[str], extractors: Sequence[Extractor] = DEFAULT_EXTRACTORS) -> RoleModel:
    """Open a model file. One that was trained with extractors of your own needs them again."""
    arrays = read_arrays(path, rehearsal=False)
    try:
        header = json.loads(arrays["header"].tobytes())
        if header["format"] != FORMAT:
            raise ValueError("it is another kind of file")
        if header["version"] > VERSION:
            raise ModelError(
                f"{path}: model format {header['version']} is newer than this tuml's {VERSION}; upgrade tuml"
            )
        rows, columns, cells = (
            _checked(Forest(header["features"][stage], *(arrays[f"{stage}.{name}"] for name in _TREE_ARRAYS)), classes)
            for stage, classes in CLASSES.items()
        )
        calibration = arrays["cell_calibration"].reshape(2), arrays["table_calibration"].reshape(3)
        counts = arrays["lexicon"].reshape(lexicon.SHAPE).astype(np.uint16)
        if not all(np.isfinite(weights).all() for weights in calibration):
            raise ValueError("its calibration is broken")
        return RoleModel(counts, rows, columns, cells, *calibration, extractors, header["about"])
    except ModelError:
        raise
    except _DAMAGE as error:
        raise _not_a_model(path, error) from error


def read_arrays(path: str | os.PathLike[str], rehearsal: bool) -> dict[str, Array]:
    """Either the arrays for predicting, or those for adapting."""
    if not os.path.isfile(path):
        raise ModelError(f"{path}: no such model file; `tuml train DATA -o FILE` makes one")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_MODEL_BYTES >> 20} MB")
        with np.load(path, allow_pickle=False) as file:
            return {name: np.asarray(file[name]) for name in file.files if name.startswith("rehearsal") == rehearsal}
    except (*_DAMAGE, zipfile.BadZipFile, zlib.error, TokenError) as error:
        raise _not_a_model(path, error) from error


def _not_a_model(path: str | os.PathLike[str], error: Exception) -> ModelError:
    cause = f"it has no {error}" if isinstance(error, KeyError) else error
    return ModelError(f"{path}: not a whole tuml model ({cause}); copy it again, or make one with `tuml train`")


def _checked(forest: Forest, classes: int) -> Forest:
    """Refuse arrays that are not trees, which could otherwise loop or read out of bounds."""
    splits = np.flatnonzero(forest.feature >= 0)
    children = np.concatenate((forest.left[splits], forest.right[splits]))
    nodes = np.arange(len(forest.feature))
    sizes = np.diff(forest.roots, append=len(nodes))
    tree = np.searchsorted(forest.roots, nodes, "right")
    indexes = (forest.roots, forest.outputs, forest.feature, forest.left, forest.right)
    is_sound = (
        all(array.dtype.kind == "i" and array.ndim == 1 for array in indexes)
        and all(isinstance(name, str) for name in forest.names)
        and forest.baseline.shape == (classes,)
        and forest.threshold.shape == forest.value.shape == nodes.shape
        and forest.outputs.shape == forest.roots.shape
        and np.array_equal(np.sort(np.concatenate((children, forest.roots))), nodes)
        and (children > np.tile(splits, 2)).all()
        and ((sizes > 0) & (sizes < 2 * MAX_LEAVES)).all()
        and (tree[children] == tree[np.tile(splits, 2)]).all()
        and ((forest.outputs >= 0) & (forest.outputs < classes)).all()
        and (forest.feature < len(forest.names)).all()
        and (len(splits) > 0) == bool(forest.names)
        and (abs(np.concatenate((forest.value, forest.baseline))) < 1e9).all()
    )
    if not is_sound:
        raise ValueError("its trees are broken")
    return forest


@cache
def default_model() -> RoleModel:
    return load_model(DEFAULT_MODEL)
