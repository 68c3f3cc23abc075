"""Know what each number in a table means."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tuml.errors import InputError, LabelError, LimitError, ModelError, TableNotFoundError, TumlError

if TYPE_CHECKING:
    from tuml.export.gathering import facts
    from tuml.export.report import write_report
    from tuml.model.storage import load_model
    from tuml.pipeline import Enricher, enrich
    from tuml.schema import BodyCell, Cell, HeaderCell, Period, Quantity, Result, Role, Table
    from tuml.search import Index, serve

# Imported when first used, so that the command starts quickly.
_HOMES = {
    "facts": "tuml.export.gathering",
    "write_report": "tuml.export.report",
    "load_model": "tuml.model.storage",
    **dict.fromkeys(("Enricher", "enrich"), "tuml.pipeline"),
    **dict.fromkeys(("BodyCell", "Cell", "HeaderCell", "Period", "Quantity", "Result", "Role", "Table"), "tuml.schema"),
    **dict.fromkeys(("Index", "serve"), "tuml.search"),
}

__all__ = [
    "BodyCell",
    "Cell",
    "Enricher",
    "HeaderCell",
    "Index",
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
    "facts",
    "load_model",
    "serve",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tuml' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
