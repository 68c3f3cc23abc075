"""Know what each number in a table means."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tuml.errors import InputError, LabelError, LimitError, ModelError, TableNotFoundError, TumlError

if TYPE_CHECKING:
    from tuml.model.storage import load_model
    from tuml.pipeline import Enricher, enrich
    from tuml.schema import BodyCell, Cell, HeaderCell, Period, Quantity, Result, Role, Table

# Imported when first used, so that the command starts quickly.
_HOMES = {
    "load_model": "tuml.model.storage",
    **dict.fromkeys(("Enricher", "enrich"), "tuml.pipeline"),
    **dict.fromkeys(("BodyCell", "Cell", "HeaderCell", "Period", "Quantity", "Result", "Role", "Table"), "tuml.schema"),
}

__all__ = [
    "BodyCell",
    "Cell",
    "Enricher",
    "HeaderCell",
    "InputError",
    "LabelError",
    "LimitError",
    "ModelError",
    "Period",
    "Quantity",
    "Result",
    "Role",
    "Table",
    "TableNotFoundError",
    "TumlError",
    "enrich",
    "load_model",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tuml' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
