"""Results as Watson's JSON, which docs/output.md describes."""

from functools import cache

from tuml.memory import collector_paused
from tuml.schema import BodyCell, Cell, HeaderCell, Json, Passage, Reading, Result, Table

_ABSENT = Passage("", 0, 0)


def result_json(result: Result, extended: bool) -> Json:
    with collector_paused():
        tables = [table_json(table, extended) for table in result.tables]
    return {"html": result.html, "tables": tables} if result.is_converted else {"tables": tables}


def table_json(table: Table, extended: bool) -> Json:
    lists = {
        "table_headers": [_cell(cell) for cell in table.table_headers],
        "column_headers": [_header(cell) for cell in table.column_headers],
        "row_headers": [_header(cell) for cell in table.row_headers],
        "body_cells": _body_cells(table.body_cells),
    }
    found: Json = {
        "location": table.location._asdict(),
        "text": table.text,
        "section_title": _passage(table.section_title or _ABSENT),
        "title": _passage(table.title or _ABSENT),
        **lists,
        "key_value_pairs": [
            {"key": _side(*pair.key), "value": [_side(*value) for value in pair.values]}
            for pair in table.key_value_pairs
        ],
        "contexts": [_passage(context) for context in table.contexts],
    }
    if extended:
        found |= {"confidence": table.confidence, "layout": table.is_layout}
        for name, items in lists.items():
            for item, cell in zip(items, getattr(table, name), strict=True):
                item["confidence"], item["footnote_marks"] = cell.confidence, list(cell.marks)
                item |= table.origins.get(cell, ())
        for item, cell in zip(lists["body_cells"], table.body_cells, strict=True):
            item |= _reading(cell.reading)
    return found


def _passage(passage: Passage) -> Json:
    return {"text": passage.text, "location": {"begin": passage.begin, "end": passage.end}}


def _side(cell: Cell, passage: Passage) -> Json:
    return {"cell_id": cell.cell_id, **_passage(passage)}


def _cell(cell: Cell) -> Json:
    return {
        "cell_id": cell.cell_id,
        "location": {"begin": cell.begin, "end": cell.end},
        "text": cell.text,
        "row_index_begin": cell.row_index_begin,
        "row_index_end": cell.row_index_end,
        "column_index_begin": cell.column_index_begin,
        "column_index_end": cell.column_index_end,
    }


def _header(cell: HeaderCell) -> Json:
    found = _cell(cell)
    found["text_normalized"] = cell.text_normalized
    return found


def _links(headers: tuple[HeaderCell, ...], own: int = 0) -> tuple[list[str], list[str], list[str]]:
    """Ids, texts and normalised texts. Watson puts a row's own headers before those of its sections."""
    ordered = headers[-own:] + headers[:-own] if own else headers
    return [h.cell_id for h in ordered], [h.text for h in ordered], [h.text_normalized for h in ordered]


def _body_cells(cells: list[BodyCell]) -> list[Json]:
    links = cache(_links)
    items = []
    for cell in cells:
        item = _cell(cell)
        ids, texts, normalized = links(cell.row_headers, cell.own_row_headers)
        item["row_header_ids"] = [*ids]
        item["row_header_texts"] = [*texts]
        item["row_header_texts_normalized"] = [*normalized]
        ids, texts, normalized = links(cell.column_headers)
        item["column_header_ids"] = [*ids]
        item["column_header_texts"] = [*texts]
        item["column_header_texts_normalized"] = [*normalized]
        item["attributes"] = attributes = []
        for kind, text, begin, end in cell.attributes:
            attributes.append({"type": kind, "text": text, "location": {"begin": begin, "end": end}})
        items.append(item)
    return items


def _reading(reading: Reading) -> Json:
    quantity, period = reading.quantity, reading.period
    return {
        "quantity": quantity and {**quantity._asdict(), "value": format(quantity.value, "f")},
        "no_quantity_reason": reading.reason,
        "period": period and {"start": period.start and period.start.isoformat(), "end": period.end.isoformat()},
        "date": reading.date,
    }
