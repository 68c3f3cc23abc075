"""PDF, Word and Excel files to HTML, and from a converted cell back to its place in the file."""

import re
from html import unescape
from typing import Any

from tuml.errors import InputError

# PDF viewers accept a little junk, such as mail headers, before the signature. Markup there means a web page.
_PDF = re.compile(rb"(?:\xef\xbb\xbf|[^<]{0,1024}[\r\n])?\s{0,1024}%PDF-\d")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ORIGIN = re.compile(
    r'<t[dh] (?:data-page="(?P<page>\d+)" data-box="(?P<box>-?\d+\.\d(?: -?\d+\.\d){3})"'
    r'|data-sheet="(?P<sheet>[^"]*)" data-cell="(?P<cell>[A-Z]+\d+)")'
)


def convert(data: bytes) -> str | None:
    """The HTML of a PDF, DOCX or XLSX file, recognised by its content; None for anything else.

    Raises InputError for a file that is scanned, encrypted, broken or of a related kind that tuml does not read.
    """
    if data.startswith(_ZIP):
        from tuml.readers.office import office_to_html

        return office_to_html(data)
    if _PDF.match(data):
        from tuml.readers.pdf import pdf_to_html

        return pdf_to_html(data)
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("the Office file is encrypted. Save a copy without the password")
        raise InputError("this is an old binary Office file, such as .doc or .xls. Save it as .docx or .xlsx")
    return None


def origin(html: str, tag_begin: int) -> dict[str, Any]:
    """Where the cell whose tag starts at `tag_begin` of converted HTML stood in its file.

    `{"page": 3, "box": [x0, top, x1, bottom]}` for a PDF, in points from the top left corner of the page as it is
    shown; `{"sheet": "Q1", "cell": "B7"}` for a workbook; otherwise `{}`.
    """
    found = _ORIGIN.match(html, tag_begin)
    if not found:
        return {}
    if found["page"]:
        return {"page": int(found["page"]), "box": [float(edge) for edge in found["box"].split()]}
    return {"sheet": unescape(found["sheet"]), "cell": found["cell"]}
