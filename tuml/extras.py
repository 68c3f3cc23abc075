"""Optional dependencies, imported when they are first needed."""

from importlib import import_module
from typing import Any

from tuml.errors import MissingExtraError


def require(module: str, extra: str) -> Any:
    """Import `module`, or say how to install the extra that brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{module} is not installed. In tuml's folder, run: pip install '.[{extra}]'"
        ) from error
