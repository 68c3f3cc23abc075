"""The facts of many documents as one DataFrame, narrowed to what is asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tuml.errors import InputError, TableNotFoundError
from tuml.export.facts import Fact, facts_of, facts_with_sides
from tuml.export.finding import Query, words_of
from tuml.export.text import SEPARATOR, name_of, printable, section_of, title_of
from tuml.extras import require
from tuml.memory import collector_paused
from tuml.schema import Result, Table

if TYPE_CHECKING:
    import pandas


def facts(
    sources: Result | Table | Iterable[Result | Table],
    *,
    about: str | None = None,
    totals: bool = True,
    latest: bool = False,
) -> pandas.DataFrame:
    """One row for each value of some results or tables.

    `about` keeps the values whose headers, or else whose title, have these words, and takes that header out of `label`.
    `totals=False` leaves out totals. `latest=True` takes each period from the newest document that reports it, and
    spells each label as that document does.
    """
    require("pandas", "pandas")
    query = None if about is None else Query(about)
    documents: list[list[Fact]] = []
    for source in [sources] if isinstance(sources, Result | Table) else sources:
        with collector_paused():
            found = [fact for t in _tables(source) for fact in (_about(t, query) if query else facts_of(t))]
        if query and not found and isinstance(source, Table):
            place = f"{source.source}: " if source.source else ""
            raise TableNotFoundError(printable(f"{place}no value of {name_of(source)!r} is about {about!r}"))
        found = found if totals else [fact for fact in found if not fact.is_total]
        if documents and documents[-1] and found and found[0].source and found[0].source == documents[-1][0].source:
            documents[-1] += found
        else:
            documents.append(found)
    with collector_paused():
        return _frame(_latest(documents) if latest else [fact for found in documents for fact in found])


def _tables(source: Result | Table) -> list[Table]:
    if isinstance(source, Table):
        return [source]
    if not isinstance(source, Result):
        raise TypeError(f"facts takes results or tables, not a {type(source).__name__}; call tuml.enrich first")
    if source.notices:
        raise InputError("; ".join(source.notices))
    return source.tables


def _about(table: Table, query: Query) -> list[Fact]:
    is_in = cache(query.is_in)
    every = list(facts_with_sides(table))
    whole, short = [], []
    for fact, row, column, is_sum in every:
        if is_in(fact.label):
            # A "Total revenue" with nothing else to its name is the total; that of a region is not.
            labels = [label for label in row.labels + column.labels if not is_in(label)]
            is_total = is_sum or any(label in labels for label in row.totals + column.totals)
            whole.append(fact)
            short.append(fact._replace(label=SEPARATOR.join(labels), is_total=is_total) if labels else fact)
    if not whole:
        names = " ".join([title_of(table), section_of(table), *(cell.text for cell in table.table_headers)])
        return [fact for fact, *_ in every] if is_in(names) else []
    times = Counter((fact.label, _time(fact)) for fact in short)
    return [cut if times[cut.label, _time(cut)] == 1 else fact for fact, cut in zip(whole, short, strict=True)]


def _time(fact: Fact) -> str | int | None:
    """A year is the same year whether or not a document says on which day it ends."""
    return fact.period if fact.period and not _is_a_year(fact.period) else fact.year


@lru_cache(maxsize=4096)
def _is_a_year(period: str) -> bool:
    start, _, end = period.partition("/")
    return bool(end) and 360 < (date.fromisoformat(end) - date.fromisoformat(start)).days < 372


def _last_day(facts: list[Fact]) -> str:
    days = (fact.period[-10:] if fact.period else f"{fact.year}-12-31" for fact in facts if fact.year)
    return max(days, default="")


def _latest(documents: list[list[Fact]]) -> list[Fact]:
    by_age = sorted(documents, key=_last_day)
    reporter = {_time(fact): number for number, found in enumerate(by_age) for fact in found}
    kept = [[f for f in found if not f.year or reporter[_time(f)] == number] for number, found in enumerate(by_age)]
    return list(_spelt_alike(kept))


def _spelt_alike(documents: list[list[Fact]]) -> Iterator[Fact]:
    """Labels that differ only in case, punctuation or "&" take the newest spelling, unless one document has both."""
    key = cache(lambda label: tuple(words_of(label)))
    labels = [dict.fromkeys(fact.label for fact in found) for found in documents]
    newest = {key(label): label for found in labels for label in found}
    distinct = {words for found in labels for words, times in Counter(map(key, found)).items() if times > 1}
    for fact in (fact for found in documents for fact in found):
        words = key(fact.label)
        yield fact if words in distinct or newest[words] == fact.label else fact._replace(label=newest[words])


def _frame(found: list[Fact]) -> pandas.DataFrame:
    import numpy
    import pandas

    columns = dict(zip(Fact._fields, zip(*found, strict=True) if found else [()] * len(Fact._fields), strict=True))
    kinds = {"table": int, "value": float, "is_total": bool, "confidence": float, "begin": int, "end": int}
    arrays = {}
    for name, items in columns.items():
        if name in ("scale", "year"):
            numbers = numpy.array([item or 0 for item in items], dtype=numpy.int64)
            arrays[name] = pandas.arrays.IntegerArray(numbers, numpy.array([item is None for item in items], bool))
        else:
            arrays[name] = numpy.array(items, dtype=kinds.get(name, object))
    return pandas.DataFrame(arrays, copy=False)
