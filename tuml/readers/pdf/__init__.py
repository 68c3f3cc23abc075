"""PDF to HTML: words and rules, then phrases and lines, then tables and paragraphs."""

from tuml.extras import require
from tuml.readers.html_writer import document_html


def pdf_to_html(data: bytes) -> str:
    require("pypdfium2", "pdf")
    from tuml.readers.pdf.blocks import find_tables
    from tuml.readers.pdf.file import read_pages
    from tuml.readers.pdf.flow import reading_order
    from tuml.readers.pdf.lines import find_phrases
    from tuml.readers.pdf.ruled import find_ruled
    from tuml.readers.pdf.write import blocks_html

    pages = []
    for page in read_pages(data):
        grids, phrases = find_ruled(page, find_phrases(page))
        pages.append(reading_order(phrases, grids))
    return document_html(blocks_html(find_tables(pages)))
