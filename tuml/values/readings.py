"""From a document's tables to the reading of each body cell."""

from collections.abc import Sequence

from tuml.schema import BodyCell, Reading, Table
from tuml.values.inheritance import inherit_scales
from tuml.values.locales import read_locale
from tuml.values.periods import FiscalYears
from tuml.values.tables import TableReader


def read_document(tables: Sequence[Table], language: str, html: str) -> dict[BodyCell, Reading]:
    readers = [TableReader(table) for table in tables if table.body_cells]
    votes = sum(reader.votes[0] for reader in readers), sum(reader.votes[1] for reader in readers)
    units = {statement.unit for reader in readers for statement, _ in reader.statements}
    locale = read_locale(tables, language, votes, units)
    years = FiscalYears({head.when for reader in readers for head in reader.contents.heads.values()})
    inherit_scales(readers, html)
    readings: dict[BodyCell, Reading] = {}
    for reader in readers:
        reader.read(locale, years, readings)
    return readings
