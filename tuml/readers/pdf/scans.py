"""Telling a picture of print, which may hold tables, from a photograph or a blank page."""

from typing import Any

import numpy as np
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from tuml.readers.pdf.parts import Page

_FEW_WORDS = 80  # a scanner's or a court's stamp may be real text on a scanned page
_PIXELS = 1000  # along the longer side
_STRIPS = 6  # looked at one by one, because a scan is never quite straight


def is_scanned(source: Any, pages: list[Page]) -> bool:
    """Whether the page shows lines of print that its text layer lacks."""
    words = sum(len(page.words) for page in pages)
    if words > _FEW_WORDS or not max(source.get_size()) > 0 or (words and not _is_covered(source)):
        return False
    scale = _PIXELS / max(source.get_size())
    grey = source.render(scale=scale, grayscale=True).to_numpy().squeeze().copy()
    if grey.ndim != 2 or min(grey.shape) < _STRIPS:
        return False
    paper = int(np.median(grey))
    for page in pages:
        for word in page.words:
            box = page.shown((word.x0, word.top, word.x1, word.bottom))
            x0, top, x1, bottom = (max(0, round(edge * scale)) for edge in box)
            grey[max(0, top - 1) : bottom + 2, max(0, x0 - 1) : x1 + 2] = paper
    ink = grey < paper - 50
    return paper > 150 and ink.mean() < 0.3 and (_is_print(ink) or _is_print(ink.T))


def _is_covered(source: Any) -> bool:
    """Whether pictures take up most of the page, unlike a chart under its heading."""
    bounds = [image.get_bounds() for image in source.get_objects(filter=[FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > 0.6 * source.get_width() * source.get_height())


def _is_print(ink: np.ndarray) -> bool:
    """Whether upright strips hold bands as low as a line of text and as finely broken as letters: not a logo."""
    bands = []
    for strip in np.array_split(ink, _STRIPS, axis=1):
        strokes = (strip[:, 1:] & ~strip[:, :-1]).sum(axis=1)
        edges = np.flatnonzero(np.diff(np.concatenate([[0], strokes >= 4, [0]])))
        heights = edges[1::2] - edges[::2]
        bands.append(int(((heights >= 3) & (heights <= 20)).sum()))
    return max(bands) >= 4 and sum(bands) >= 8
