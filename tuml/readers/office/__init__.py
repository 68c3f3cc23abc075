"""Word and Excel files to HTML."""

from tuml.errors import InputError
from tuml.extras import require
from tuml.readers.html_writer import document_html
from tuml.readers.office.package import open_package


def office_to_html(data: bytes) -> str:
    with open_package(data) as package:
        main = package.main_part()
        kind = package.root_name(main)
        if kind == "document":
            from tuml.readers.office.docx import document_blocks

            return document_html(document_blocks(package, main))
        if kind == "workbook":
            require("openpyxl", "office")
            from tuml.readers.office.xlsx import workbook_blocks

            return document_html(workbook_blocks(package, main))
    raise InputError(f"this Office file holds a {kind}, not a Word document or an Excel workbook. Save it as PDF")
