"""The number, unit, period and date that each body cell stands for. docs/values.md gives the rules."""

from collections.abc import Sequence

from tuml.schema import BodyCell, Reading, Table

__all__ = ["read_values"]


def read_values(tables: Sequence[Table], language: str, html: str = "") -> dict[BodyCell, Reading]:
    """Read one document's tables; cells that say nothing are left out.

    `language` is its lower-case `lang`, or "". In `html`, which the tables' offsets index, the running text may state
    a scale for all tables.
    """
    from tuml.values.readings import read_document  # late: most runs never ask, and its patterns take time to compile

    return read_document(tables, language, html)
