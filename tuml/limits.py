"""What tuml refuses to read. docs/limits.md explains each figure."""

MAX_DOCUMENT_BYTES = 512 * 2**20  # also after decompression
MAX_TAGS = 30_000_000
MAX_NESTING = 2_000
MAX_GRID_AREA = 50_000_000  # rows times distinct columns, summed over a document's tables
