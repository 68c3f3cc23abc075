"""Telling a picture of print, which may hold tables, from a photograph or a blank page."""

from typing import Any

import numpy as np

from tuml.readers.pdf.parts import Page

_FEW_WORDS = 40  # a scanner's or a court's stamp may be real text on a scanned page
_PIXELS = 1000  # along the longer side
_STRIPS = 6  # looked at one by one, because a scan is never quite straight


def is_scanned(source: Any, pages: list[Page]) -> bool:
    """Whether the page shows lines of print that its text layer lacks."""
    if sum(len(page.words) for page in pages) > _FEW_WORDS or not max(source.get_size()) > 0:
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
    return paper > 150 and ink.mean() < 0.3 and max(_lines_of_print(ink), _lines_of_print(ink.T)) >= 3


def _lines_of_print(ink: np.ndarray) -> int:
    """The most bands in any upright strip that are as low as a line of text and as finely broken as letters."""
    most = 0
    for strip in np.array_split(ink, _STRIPS, axis=1):
        strokes = (strip[:, 1:] & ~strip[:, :-1]).sum(axis=1)
        edges = np.flatnonzero(np.diff(np.concatenate([[0], strokes >= 5, [0]])))
        heights = edges[1::2] - edges[::2]
        most = max(most, int(((heights >= 3) & (heights <= 20)).sum()))
    return most
