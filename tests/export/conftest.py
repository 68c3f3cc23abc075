import pytest
from pages import rows, with_roles

from tuml.schema import Readings, Result
from tuml.values import read_values


@pytest.fixture(scope="session")
def labelled():
    """A result of one table from given roles, with its values read, so that no model is involved."""

    def make(roles, *lines, source="page.html"):
        html = rows(*lines)
        table = with_roles(html, roles)
        readings = Readings(lambda tables: read_values(tables, "en"))
        readings.tables = [table]
        for cell in table.body_cells:
            cell.readings = readings
        return Result([table], html, source)

    return make


@pytest.fixture(scope="session")
def sample(request):
    import tuml

    return tuml.enrich(request.config.rootpath / "docs" / "samples" / "annual-report.html")
