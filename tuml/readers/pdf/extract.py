"""The words of a page, read through PDFium."""

import ctypes
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from tuml.errors import InputError
from tuml.readers.pdf.drawings import read_drawings
from tuml.readers.pdf.parts import Box, Page, Word, turn_box

_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|[-.]bd?(?:it)?$|cmbx|sfbx|-w[6-9]", re.IGNORECASE)
_ITALIC = re.compile(r"ital|oblique|-\w*it$|cmti|sfti", re.IGNORECASE)
_FORCE_BOLD_FLAG, _ITALIC_FLAG = 1 << 18, 1 << 6
_WORD = re.compile(r"[^\s\x00\u200b\ufeff]+")
_LINE_END_HYPHENS = {0x02: "-", 0xFFFE: "-", 0xAD: "-"}
_PRESENTATION_FORMS = re.compile("[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]")
_SLANTED = 4  # a direction beside the four quarter turns


def read_page(source: Any, number: int) -> list[Page]:
    """A page, turned so that most of its text is upright; then one more for each other direction that text runs in."""
    left, bottom, right, top = source.get_bbox()
    width, height = right - left, top - bottom
    text_page = source.get_textpage()
    by_direction: dict[int, list[Word]] = defaultdict(list)
    for direction, word in _Characters(text_page.raw, number, left, top).words():
        by_direction[direction].append(word)
    text_page.close()

    pages: list[Page] = []
    for direction in sorted(by_direction, key=lambda key: -len(by_direction[key])):
        words, quarters = by_direction[direction], direction % 4
        if pages and direction != _SLANTED:
            words = _adopt_upended_labels(pages[0], words, source.get_rotation() // 90, width, height)
        if not words:
            continue
        size = (height, width) if quarters % 2 else (width, height)
        page = Page(number, *size, source.get_rotation() // 90 - quarters, words)
        if quarters:
            for word in words:
                _turn_word(word, quarters, width, height)
        if direction != _SLANTED:
            read_drawings(source.raw, page, (left, top), quarters)
        pages.append(page)
    return pages


def _turn_word(word: Word, quarters: int, width: float, height: float) -> None:
    box = turn_box((word.x0, word.top, word.x1, word.bottom), quarters, width, height)
    word.x0, word.top, word.x1, word.bottom = box
    word.baseline = [word.baseline, word.baseline, height - word.baseline, width - word.baseline][quarters]


def _adopt_upended_labels(page: Page, words: list[Word], shown: int, width: float, height: float) -> list[Word]:
    """Move short labels that are set on end, as over narrow columns, onto `page`; return the other words."""
    labels: list[list[Word]] = []
    for word in words:
        last = labels[-1][-1] if labels else None
        if last and word.order == last.order + 1 and abs(word.baseline - last.baseline) < 1:
            labels[-1].append(word)
        else:
            labels.append([word])
    left, right = min(word.x0 for word in page.words), max(word.x1 for word in page.words)
    others = []
    for label in labels:
        box = (
            min(w.x0 for w in label),
            min(w.top for w in label),
            max(w.x1 for w in label),
            max(w.bottom for w in label),
        )
        x0, top, x1, bottom = turn_box(box, shown - page.turns_to_shown, width, height)
        first = label[0]
        if bottom - top < page.height / 5 and left - first.size < x0 and x1 < right + first.size:
            text = " ".join(word.text for word in label)
            page.words.append(
                Word(text, x0, top, x1, bottom, bottom, first.size, first.bold, first.italic, first.order)
            )
        else:
            others += label
    page.words.sort(key=lambda word: word.order)
    return others


class _Characters:
    """PDFium's characters of one page. Each call costs a microsecond or two, so styles are read once a word."""

    def __init__(self, handle: Any, number: int, left: float, top: float) -> None:
        self.handle, self.number, self.left, self.top = handle, number, left, top
        self.rect, self.matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self.x, self.y, self.flags = ctypes.c_double(), ctypes.c_double(), ctypes.c_int()
        self.name = ctypes.create_string_buffer(256)
        self.styles: dict[bytes, tuple[bool, bool]] = {}

    def words(self) -> Iterator[tuple[int, Word]]:
        """Each word with the quarter turns that would make it upright. Sideways words have an x for a baseline."""
        text = self._text()
        self._refuse_if_unreadable(text)
        text = text.translate(_LINE_END_HYPHENS)
        order, heights = 0, None
        direction, baseline, size = 0, 0.0, 0.0
        for found in _WORD.finditer(text):
            for begin, end, box in self._pieces(*found.span(), is_plain=found[0].isalpha() and found[0].isascii()):
                if box[1::2] != heights or direction % 2:
                    heights = box[1::2]
                    direction, baseline, size = self._setting(begin)
                if 0.5 < size < 5000 and math.isfinite(sum(box)):
                    after_space = text[begin - 1 : begin] in (" ", "\xa0") and text[begin] < "\u2e80"
                    bold, italic = self._style(begin)
                    yield (
                        direction,
                        Word(_plain(text[begin:end]), *box, baseline, size, bold, italic, order, after_space),
                    )
                    order += 1

    def _text(self) -> str:
        """One character for each of PDFium's. Its text in one piece leaves out those that it cannot print."""
        count = max(0, pdfium.FPDFText_CountChars(self.handle))
        units = (ctypes.c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(self.handle, 0, count, units) == count + 1:
            return "".join(map(chr, units[:count]))
        codes = (pdfium.FPDFText_GetUnicode(self.handle, index) for index in range(count))
        return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)

    def _setting(self, index: int) -> tuple[int, float, float]:
        """The direction, baseline and size of a character."""
        matrix = self.matrix
        pdfium.FPDFText_GetMatrix(self.handle, index, matrix)
        pdfium.FPDFText_GetCharOrigin(self.handle, index, self.x, self.y)
        size = abs(pdfium.FPDFText_GetFontSize(self.handle, index)) * math.hypot(matrix.c, matrix.d)
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2) if math.isfinite(size + matrix.a + matrix.b) else 0
        direction = round(turns) % 4 if abs(turns - round(turns)) < 0.1 else _SLANTED
        return direction, self.x.value - self.left if direction % 2 else self.top - self.y.value, size

    def _refuse_if_unreadable(self, text: str) -> None:
        sample = range(0, len(text), 1 + len(text) // 60)
        verdicts = Counter(pdfium.FPDFText_HasUnicodeMapError(self.handle, index) for index in sample)
        if verdicts[1] > max(10, len(sample) / 2):
            raise InputError(
                f"page {self.number} of the PDF has fonts that do not say which characters they draw. "
                "Give it a new text layer, for example with: ocrmypdf --force-ocr"
            )

    def _pieces(self, begin: int, end: int, is_plain: bool) -> Iterator[tuple[int, int, Box]]:
        """Cut characters without white space between them where they change height or leap, as a footnote mark does."""
        rect, handle, get_box = self.rect, self.handle, pdfium.FPDFText_GetLooseCharBox
        get_box(handle, begin, rect)
        x0, x1, low, high = rect.left, rect.right, rect.bottom, rect.top
        if is_plain and end - begin > 2:  # the last letter is enough to tell that nothing happens in between
            get_box(handle, end - 1, rect)
            if rect.bottom == low and rect.top == high and 0 < rect.left - x0 < 0.7 * (high - low) * (end - begin - 1):
                yield begin, end, (x0 - self.left, self.top - high, rect.right - self.left, self.top - low)
                return
        for index in range(begin + 1, end):
            get_box(handle, index, rect)
            left, right, bottom, top = rect.left, rect.right, rect.bottom, rect.top
            if abs(bottom - low) < 0.4 and abs(top - high) < 0.4 and x0 - 1 < right and left < x1 + 0.3 * (top - low):
                x0, x1 = left if left < x0 else x0, right if right > x1 else x1
            elif abs(left - x0) < 0.4 and abs(right - x1) < 0.4 and low - 2 < top and bottom < high + 2:  # sideways
                low, high = min(low, bottom), max(high, top)
            else:
                yield begin, index, (x0 - self.left, self.top - high, x1 - self.left, self.top - low)
                begin, x0, x1, low, high = index, left, right, bottom, top
        yield begin, end, (x0 - self.left, self.top - high, x1 - self.left, self.top - low)

    def _style(self, index: int) -> tuple[bool, bool]:
        length = pdfium.FPDFText_GetFontInfo(self.handle, index, self.name, len(self.name), self.flags)
        name = self.name.value if 0 < length <= len(self.name) else b""
        if name not in self.styles:
            text, flags = name.decode("latin-1"), self.flags.value
            self.styles[name] = (
                bool(_BOLD.search(text) or flags & _FORCE_BOLD_FLAG),
                bool(_ITALIC.search(text) or flags & _ITALIC_FLAG),
            )
        return self.styles[name]


def _plain(text: str) -> str:
    """Join surrogate pairs, and spell out ligatures and the radicals that some fonts give for Chinese characters."""
    if text.isascii():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _PRESENTATION_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
