"""Bytes to text, by a browser's rules."""

from turbohtml.detect import detect


def decode(data: bytes) -> str:
    """The text that offsets index: line ends as in the file, and no byte-order mark."""
    return data.decode(detect(data).codec or "utf-8", "replace").removeprefix("\ufeff")
