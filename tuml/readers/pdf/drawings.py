"""The rules and shaded rectangles of a page, read through PDFium."""

import ctypes
import math
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from tuml.readers.pdf.parts import Box, Fill, Page, Rule, enclose, turn_box

WHITE = "ffffff"
_THICKEST_RULE = 3.2
_MOST_SEGMENTS = 5_000  # a longer path is an illustration


def read_drawings(handle: Any, page: Page, corner: tuple[float, float], quarters: int) -> None:
    """Add the rules and fills to `page`, whose top left `corner` is given in the PDF's own coordinates."""
    size = (page.height, page.width) if quarters % 2 else (page.width, page.height)
    to_page = PdfMatrix(1, 0, 0, -1, -corner[0], corner[1])
    objects = map(pdfium.FPDFPage_GetObject, repeat(handle), range(pdfium.FPDFPage_CountObjects(handle)))
    horizontals, verticals = [], []
    for box, colour in _shapes(objects, to_page):
        if not math.isfinite(sum(box)):
            continue
        x0, top, x1, bottom = box = turn_box(box, quarters, *size)
        if min(x1 - x0, bottom - top) > _THICKEST_RULE:
            if bottom - top < page.height / 3:
                page.fills.append(Fill(box, colour))
        elif colour == WHITE:
            continue
        elif x1 - x0 >= bottom - top:
            horizontals.append(Rule((top + bottom) / 2, x0, x1))
        else:
            verticals.append(Rule((x0 + x1) / 2, top, bottom))
    page.horizontals = join_rules(horizontals, drift=0.6, gap=0.6)
    page.verticals = [rule for rule in join_rules(verticals, drift=0.6, gap=1.6) if rule.end - rule.start > 5]


def join_rules(rules: list[Rule], drift: float, gap: float) -> list[Rule]:
    """Make one rule of those that continue each other, up to `drift` aside and `gap` apart."""
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if levels and rule.position - levels[-1][0].position <= drift:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    joined: list[Rule] = []
    for level in levels:
        position = (level[0].position + level[-1].position) / 2
        reach = -math.inf
        for _, start, end in sorted(level, key=lambda rule: rule.start):
            if start > reach + gap:
                joined.append(Rule(position, start, end))
            elif end > reach:
                joined[-1] = Rule(position, joined[-1].start, end)
            reach = max(reach, end)
    return joined


def _shapes(objects: Iterator[Any], to_page: PdfMatrix) -> Iterator[tuple[Box, str]]:
    """The filled areas, and the straight strokes as boxes without thickness."""
    fill_mode, stroked = ctypes.c_int(), ctypes.c_int()
    for item in objects:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:  # by far the most
            continue
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(item)
            yield from _shapes((pdfium.FPDFFormObj_GetObject(item, i) for i in range(count)), _placed(item, to_page))
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:  # some programs draw rules as stretched pictures
            x0, top, x1, bottom = box = _bounds(item, to_page)
            if min(x1 - x0, bottom - top) <= _THICKEST_RULE:
                yield box, "000000"
        elif kind == pdfium.FPDF_PAGEOBJ_PATH and pdfium.FPDFPath_GetDrawMode(item, fill_mode, stroked):
            count = pdfium.FPDFPath_CountSegments(item)
            if count > _MOST_SEGMENTS:
                continue
            if fill_mode.value and (colour := _colour(item, pdfium.FPDFPageObj_GetFillColor)):
                if count <= 5:
                    yield _bounds(item, to_page), colour
                else:
                    yield from ((enclose(edges), colour) for edges in _outlines(item, count, to_page) if len(edges) > 2)
            if stroked.value and (colour := _colour(item, pdfium.FPDFPageObj_GetStrokeColor)):
                yield from ((edge, colour) for edges in _outlines(item, count, to_page) for edge in edges)


def _placed(item: Any, to_page: PdfMatrix) -> PdfMatrix:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix).multiply(to_page)


def _bounds(item: Any, to_page: PdfMatrix) -> Box:
    left, bottom, right, top = ctypes.c_float(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top)
    return _between(to_page.on_point(left.value, top.value), to_page.on_point(right.value, bottom.value))


def _between(one: tuple[float, float], other: tuple[float, float]) -> Box:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1])


def _colour(item: Any, getter: Any) -> str | None:
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    if getter(item, red, green, blue, alpha) and alpha.value:
        return f"{red.value:02x}{green.value:02x}{blue.value:02x}"
    return None


def _outlines(path: Any, count: int, to_page: PdfMatrix) -> list[list[Box]]:
    """The horizontal and vertical edges of each part of a path."""
    matrix = _placed(path, to_page)
    x, y = ctypes.c_float(), ctypes.c_float()
    outlines: list[list[Box]] = [[]]
    start = last = (0.0, 0.0)
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = matrix.on_point(x.value, y.value), pdfium.FPDFPathSegment_GetType(segment)
        edges = [_between(last, point)] if kind == pdfium.FPDF_SEGMENT_LINETO else []
        if kind == pdfium.FPDF_SEGMENT_MOVETO:
            outlines.append([])
            start = point
        elif pdfium.FPDFPathSegment_GetClose(segment):
            edges.append(_between(point, start))
        outlines[-1] += [edge for edge in edges if min(edge[2] - edge[0], edge[3] - edge[1]) < 0.5]
        last = point
    return outlines
