"""Opening a PDF, and refusing one whose text cannot all be read."""

import re
import threading
import zlib
from contextlib import closing

import pypdfium2

from tuml import limits
from tuml.errors import InputError, LimitError
from tuml.readers.pdf.extract import read_page
from tuml.readers.pdf.parts import Page
from tuml.readers.pdf.scans import is_scanned

_PDFIUM = threading.Lock()  # PDFium must not be entered by two threads, even for different files
# Pictures and fonts have more in their dictionaries than a length and a filter.
_PACKED_CONTENT = re.compile(
    rb"obj\s{0,9}<<(?=[^>]{0,60}/FlateDecode)(?:\s*+/(?:Length\s[\d\sR]{1,30}+|Filter[\s\[]*+/FlateDecode[\s\]]*+)){2}"
    rb">>\s*+stream\r?\n"
)
_CHUNK = 2**14
_ADD_TEXT = "tuml reads a PDF's text layer; add one, for example with: ocrmypdf --redo-ocr"


def read_pages(data: bytes) -> list[Page]:
    pages: list[Page] = []
    scanned: list[int] = []
    drawn = False
    with _PDFIUM, closing(_open(data)) as document:
        if pypdfium2.raw.FPDF_GetSecurityHandlerRevision(document) < 0:
            _check_page_contents(data)
        if len(document) > limits.MAX_PDF_PAGES:
            raise LimitError(
                f"the PDF has {len(document):,} pages, past the limit of {limits.MAX_PDF_PAGES:,}. Split it"
            )
        for number in range(1, len(document) + 1):
            try:
                with closing(document[number - 1]) as source:
                    found = read_page(source, number)
                    drawn = drawn or pypdfium2.raw.FPDFPage_CountObjects(source) > 0
                    if is_scanned(source, found):
                        scanned.append(number)
            except pypdfium2.PdfiumError as error:
                raise InputError(f"page {number} of the PDF is broken. Get the file again") from error
            pages += found
            if len(scanned) > 10:
                break
    if scanned:
        raise InputError(f"{_name_pages(scanned)} scanned: the print is a picture. {_ADD_TEXT}")
    if not pages:
        cause = f"it is scanned or holds only pictures. {_ADD_TEXT}" if drawn else "its pages are blank or broken"
        raise InputError(f"the PDF has no text: {cause}")
    return pages


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted. Save a copy without the password") from error
        raise InputError("the PDF is broken or cut short. Get the file again") from error


def _check_page_contents(data: bytes) -> None:
    """PDFium shows what it can of a damaged page without a word, and unpacks a page of any size."""
    size = position = 0
    while found := _PACKED_CONTENT.search(data, position):
        position = data.find(b"endstream", found.end())
        if position < 0:
            break
        packed = data[found.end() + 2 : position]  # some programs get the header or the checksum wrong
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        try:
            for start in range(0, len(packed), _CHUNK):
                size += 0 if inflater.eof else len(inflater.decompress(packed[start : start + _CHUNK]))
                if size > limits.MAX_DOCUMENT_BYTES:
                    raise LimitError(
                        f"the PDF's pages unpack past the limit of {limits.MAX_DOCUMENT_BYTES:,} bytes. Split it"
                    )
        except zlib.error as error:
            raise InputError(
                f"the PDF is broken at byte {found.end():,}, in a page's content. Get the file again"
            ) from error


def _name_pages(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"page {numbers[0]} of the PDF is"
    return f"pages {', '.join(map(str, numbers[:10]))}{' and more' if len(numbers) > 10 else ''} of the PDF are"
