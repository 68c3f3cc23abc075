"""The zip archive of XML parts that Word and Excel files are."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any, NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from tuml import limits
from tuml.errors import InputError, LimitError, TumlError

Element = Any  # lxml's
_SAFELY: dict[str, Any] = {"resolve_entities": False, "remove_comments": True, "remove_pis": True}


class Link(NamedTuple):
    kind: str  # the last word of the relationship's type, such as "styles"
    part: str


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.entries = {entry.filename.replace("\\", "/").lower(): entry for entry in archive.infolist()}

    def main_part(self) -> str:
        parts = [link.part for link in self.links("").values() if link.kind == "officeDocument"]
        if parts and parts[0].endswith(".bin"):
            raise InputError("this is a binary Excel workbook (.xlsb). Save it as .xlsx")
        if parts:
            return parts[0]
        if "content.xml" in self.entries and "mimetype" in self.entries:
            raise InputError("this is an OpenDocument file. Save it as .docx, .xlsx or PDF")
        raise InputError("this zip archive is not a Word or Excel file. Unpack it, and give tuml the files inside")

    def links(self, part: str) -> dict[str, Link]:
        """The parts that `part` refers to, by their ids."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing.lower() not in self.entries:
            return {}
        return {
            link.get("Id"): Link(
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in self.read(listing)
            if link.get("TargetMode") != "External"
        }

    def linked(self, part: str, kind: str) -> list[str]:
        """Some programs link to parts that they had no need to write."""
        return [
            link.part for link in self.links(part).values() if link.kind == kind and link.part.lower() in self.entries
        ]

    def read(self, part: str) -> Element:
        return etree.parse(self._open(part), etree.XMLParser(**_SAFELY)).getroot()

    def read_linked(self, part: str, kind: str) -> Element:
        """The part of this kind that belongs to `part`, or an empty element."""
        parts = self.linked(part, kind)
        return self.read(parts[0]) if parts else etree.Element(kind)

    def root_name(self, part: str) -> str:
        _, root = next(iter(etree.iterparse(self._open(part), events=("start",), **_SAFELY)))
        return local_name(root)

    def stream(self, part: str, *names: str) -> Iterator[Element]:
        """The elements of these names, each forgotten when the next is asked for."""
        for _, element in etree.iterparse(self._open(part), tag=[f"{{*}}{name}" for name in names], **_SAFELY):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]

    def _open(self, part: str) -> IO[bytes]:
        entry = self.entries.get(part.lower())
        if entry is None:
            raise InputError(f"the Office file is broken: its part {part!r} is missing. Get the file again")
        if entry.flag_bits & 1:
            raise InputError("the archive is encrypted. Save a copy without the password")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError("the Office file is packed in a way that Word and Excel never use. Save it again")
        return self.archive.open(entry)


@contextmanager
def open_package(data: bytes) -> Iterator[Package]:
    """Open the archive, and report whatever is wrong with it or its XML as an InputError."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            # zipfile never yields more than an entry declares.
            size = sum(entry.file_size for entry in archive.infolist())
            if size > limits.MAX_DOCUMENT_BYTES:
                raise LimitError(
                    f"the archive unpacks to {size:,} bytes, past the limit of {limits.MAX_DOCUMENT_BYTES:,}. Split it"
                )
            yield Package(archive)
    except TumlError:
        raise
    # The last three come from numbers and references in the XML that make no sense.
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        etree.XMLSyntaxError,
        ValueError,
        LookupError,
        OverflowError,
    ) as error:
        raise InputError(
            f"the Office file or zip archive is broken or cut short ({error}). Get the file again"
        ) from error


def local_name(element: Element) -> str:
    """The tag without its namespace, which differs between the transitional and the strict format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str, default: str = "") -> str:
    """The attribute of this name in any namespace; `default` also where `element` is None."""
    if element is not None:
        for key, value in element.items():
            if key.rpartition("}")[2] == name:
                return str(value)
    return default


def is_on(element: Element) -> bool:
    """Whether a switch such as `<b/>` or `<b val="0"/>` is there and on."""
    return element is not None and attribute(element, "val", "1") not in ("0", "false", "off")
