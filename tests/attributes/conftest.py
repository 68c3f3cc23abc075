import pytest

from tuml.attributes import AttributeFinder, Column


@pytest.fixture(scope="session")
def finder():
    return AttributeFinder()


@pytest.fixture(scope="session")
def read(finder):
    """For each text of one column, its entities as (text, type)."""

    def read(*texts, header="", labels=None, finder=finder):
        [found] = finder.find([Column(header, list(texts), labels or [""] * len(texts))])
        return [[(text[begin:end], kind) for begin, end, kind in cell] for text, cell in zip(texts, found, strict=True)]

    return read
