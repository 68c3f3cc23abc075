"""Files too large to hold, read a block at a time."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain

from turbohtml.detect import detect

from tuml.errors import InputError, LimitError
from tuml.limits import MAX_RECORD_CHARACTERS

_BLOCK = 1 << 18
_LINE_END = re.compile(r"[\r\n](?:(?<=\n)|\n|(?=.))")
_BEYOND_ASCII = bytes(range(128, 256))
# Where Python knows a browser's encoding by another name.
_PYTHON_CODECS = {
    "Big5": "big5hkscs",
    "EUC-KR": "cp949",
    "GBK": "gb18030",
    "Shift_JIS": "cp932",
    "windows-874": "cp874",
}


def read_blocks(file: BufferedReader) -> Iterator[bytes]:
    """The content of a file, unpacked if it is gzip."""
    stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    try:
        while block := stream.read1(_BLOCK):
            yield block
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip file is broken ({error})") from error


def peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the first bytes to tell a file's kind, and the blocks again from their start."""
    head = bytearray()
    try:
        while len(head) < _BLOCK and (block := next(blocks, b"")):
            head += block
    except InputError as error:  # what came before the break is still worth reading
        blocks = _failing(error)
    return bytes(head), chain([bytes(head)], blocks)


def _failing(error: InputError) -> Iterator[bytes]:
    yield b""
    raise error


def decoded(blocks: Iterator[bytes], codec: str) -> Iterator[str]:
    """Text in which a byte that the codec cannot read is a lone surrogate, so that it spoils only its own record."""
    texts = codecs.iterdecode(blocks, codec, "surrogateescape")
    try:
        yield next(texts, "").removeprefix("\ufeff")
        yield from texts
    except UnicodeDecodeError as error:
        raise InputError(f"the rest of the file is not {codec}, as its start is") from error


def decoded_by_content(blocks: Iterator[bytes]) -> Iterator[str]:
    """Text in an undeclared encoding, which shows only where the bytes first leave ASCII."""
    for block in blocks:
        if not block.isascii():
            sample, rest = peek(blocks)
            # The sample must not end inside a character, and a record's <meta charset> says nothing of this file.
            sample = (block + sample).rstrip(_BEYOND_ASCII).replace(b"<", b" ")
            name = detect(block if sample.isascii() else sample).encoding or "UTF-8"
            yield from decoded(chain([block], rest), _PYTHON_CODECS.get(name, name))
            return
        yield block.decode()


def check_record_length(length: int) -> None:
    if length > MAX_RECORD_CHARACTERS:
        limit = f"{MAX_RECORD_CHARACTERS >> 20} MB, which is the limit"
        raise LimitError(f"the record is larger than {limit}; the rest of the file was not read")


class Window:
    """The part of a long text that is being read: `text` from `position` on, which is on line `line`."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.text, self.position, self.line = "", 0, 1
        self._blocks = blocks
        self._fault: InputError | None = None

    def widen(self) -> bool:
        """Drop what has been read and at least double the rest; false at the end of the text."""
        if self._fault:
            raise self._fault
        unread = len(self.text) - self.position
        check_record_length(unread)
        parts, added = [], 0
        try:
            while (
                added <= min(unread, MAX_RECORD_CHARACTERS - unread) and (block := next(self._blocks, None)) is not None
            ):
                parts.append(block)
                added += len(block)
        except InputError as error:
            self._fault = error  # raised once the text before it has been read
            if not added:
                raise
        if added:
            self.text, self.position = "".join([self.text[self.position :], *parts]), 0
        return added > 0

    def hold(self, length: int) -> None:
        """Have `length` characters at hand, if that many can be read."""
        try:
            while len(self.text) - self.position < length and self.widen():
                pass
        except InputError:
            if not self.next_character:
                raise

    def take(self, end: int) -> str:
        """The text up to `end`, which becomes the position."""
        taken = self.text[self.position : end]
        self.position = end
        self.line += taken.count("\n")
        if "\r" in taken:
            self.line += taken.count("\r") - taken.count("\r\n")
        return taken

    def skip(self, pattern: re.Pattern[str]) -> str:
        """Take what a pattern that always matches finds here, however far it runs."""
        while True:
            found = pattern.match(self.text, self.position)
            assert found
            if found.end() < len(self.text) or not self.widen():
                return self.take(found.end())

    def take_line(self) -> str:
        """The rest of the line with its end; empty at the end of the text."""
        while not (found := _LINE_END.search(self.text, self.position)) and self.widen():
            pass
        return self.take(found.end() if found else len(self.text))

    @property
    def next_character(self) -> str:
        return self.text[self.position : self.position + 1]
