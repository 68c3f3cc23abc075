import pytest

from tuml import Index


def _table(title, *rows):
    head, *body = (row.split("|") for row in rows)
    lines = ["<tr>" + "".join(f"<th>{text}</th>" for text in head) + "</tr>"]
    for label, *values in body:
        lines.append(f"<tr><th>{label}</th>" + "".join(f"<td>{text}</td>" for text in values) + "</tr>")
    return f"<table><caption>{title}</caption>{''.join(lines)}</table>"


@pytest.fixture(scope="session")
def table():
    """HTML for a title and rows, whose cells are separated by bars."""
    return _table


@pytest.fixture(scope="session")
def pages():
    return {
        "sales": "<p>Café ☕ 😀 report.</p>"
        + _table(
            "Net sales (in millions)",
            "Region|2022|2023",
            "Americas|$1,690|$1,625",
            "Europe|$951|$943",
            "Japan|$259|$242",
        ),
        "staff": _table("Employees", "Office|Engineers|Managers", "Zürich|41|7", "Europe|120|18", "Lisbon|33|4"),
        "人口": _table(
            "各省常住人口", "地区|2010年|2020年", "广东省|10430|12601", "山东省|9579|10153", "河南省|9402|9937"
        ),
    }


@pytest.fixture
def index(tmp_path, pages):
    index = Index(tmp_path / "tables.db")
    for name, html in pages.items():
        index.add(name, html)
    return index
