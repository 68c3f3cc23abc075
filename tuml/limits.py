"""What tuml refuses to read. docs/limits.md explains each figure."""

MAX_DOCUMENT_BYTES = 512 * 2**20  # also after decompression
MAX_RECORD_CHARACTERS = 256 * 2**20  # in a collection, where parsing takes up to four bytes for each
MAX_TAGS = 30_000_000
MAX_NESTING = 500  # browsers themselves flatten a page past 512
MAX_GRID_AREA = 20_000_000  # rows times the cells in each, a cell counting in every row that it spans
MAX_PDF_PAGES = 10_000
MAX_MODEL_BYTES = 512 * 2**20  # unpacked
MAX_WORKBOOK_CELLS = 5_000_000  # with something in them
MAX_QUESTION_CHARACTERS = 10_000
MAX_UPLOAD_BYTES = 256 * 2**20  # the body of a request that carries a document
MAX_REQUEST_BYTES = 2**20  # any other body, and a document's metadata
MAX_QUERY_RESULTS = 10_000  # a query's count plus its offset, as in Discovery
