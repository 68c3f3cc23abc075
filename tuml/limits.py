"""What tuml refuses to read. docs/limits.md explains each figure."""

MAX_DOCUMENT_BYTES = 512 * 2**20  # also after decompression
MAX_TAGS = 30_000_000
MAX_NESTING = 500  # browsers themselves flatten a page past 512
MAX_GRID_AREA = 50_000_000  # rows times the cells in each, a cell counting in every row that it spans
MAX_PDF_PAGES = 10_000
MAX_MODEL_BYTES = 512 * 2**20  # unpacked
MAX_WORKBOOK_CELLS = 5_000_000  # with something in them
