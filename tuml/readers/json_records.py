"""Collections in JSON: an object a line, an array of objects, or indented objects one after another."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tuml.errors import InputError
from tuml.readers.records import DECODER, Entry, Members, Record, entry, has_surrogates
from tuml.readers.streams import Window, decoded, peek

# Files that were joined end to end keep their byte-order marks, and DOS ended a file with Ctrl-Z.
_GAP = re.compile(r"[\s,\ufeff\x1a]*")
_LINE_BREAK = re.compile(r"[\r\n]\s*")
_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_ANY_JSON = re.compile(r'^\[\s*\]|\{\s*"[^"\0]{0,100}"\s*:')
_LONGEST_TOKEN = 16  # such as -Infinity, or a pair of \u escapes


class _BrokenRecordError(Exception):
    """A record whose end cannot be found by parsing it."""


def looks_like_json(head: bytes) -> bool:
    return bool(_START.match(_as_text(head)))


def _as_text(head: bytes) -> str:
    return head.decode(json.detect_encoding(head), "replace")


def read_json(blocks: Iterator[bytes], field: str) -> Iterator[Entry]:
    head, blocks = peek(blocks)
    if b"\0" in head and not _ANY_JSON.search(_as_text(head)):
        yield Entry(0, error=InputError("the file is binary, not JSON"))
        return
    window = Window(decoded(blocks, json.detect_encoding(head)))
    try:
        yield from _entries(window, field)
    except InputError as error:
        yield Entry(window.line, error=error)


def _entries(window: Window, field: str) -> Iterator[Entry]:
    gap = window.skip(_GAP)
    if not window.next_character:
        yield Entry(0, error=InputError("the file is empty"))
    has_arrays, is_open = window.next_character == "[", False
    while window.next_character:
        if has_arrays and window.next_character == ("]" if is_open else "["):
            window.take(window.position + 1)
            is_open = not is_open
        else:
            line, indent = window.line, len(re.split("[\r\n]", gap)[-1])
            try:
                yield _entry(window, field, is_open)
            except _BrokenRecordError as error:
                last = _pass_over(window, indent)
                if is_open and not window.next_character:
                    yield Entry(line, error=InputError(f"{error}; the rest of the file was not read"))
                    return
                lost = f"; lines {line} to {last} were not read" if last > line else ""
                yield Entry(line, error=InputError(f"{error}{lost}"))
        gap = window.skip(_GAP)
    if is_open:
        raise InputError("the file ends before the ']' of its array, so it may have been cut short")


def _entry(window: Window, field: str, in_array: bool) -> Entry:
    line = window.line
    if window.next_character != "{" and not in_array:
        raise _BrokenRecordError("the line is not a JSON object")
    value, end = _next_value(window)
    text = window.take(end)
    if not isinstance(value, Members):
        return Entry(line, error=InputError("the array holds something other than an object"))
    if has_surrogates(text):
        return Entry(line, error=InputError("the record is not UTF-8. Save the file as UTF-8"))
    if window.line > line:
        text = _LINE_BREAK.sub("", text)  # a JSON string holds no line break, so these stand between tokens
    names = tuple(name for name, _ in value)
    return entry(line, Record(text.encode(), names), names, [member for _, member in value], field)


def _next_value(window: Window) -> tuple[Any, int]:
    while True:
        try:
            value, end = DECODER.raw_decode(window.text, window.position)
            if end < len(window.text) or not isinstance(value, str) or not window.widen():
                return value, end
        except json.JSONDecodeError as error:
            may_go_on = error.msg.startswith("Unterminated") or error.pos > len(window.text) - _LONGEST_TOKEN
            if not (may_go_on and window.widen()):
                cause = error.msg.removesuffix(" at").removesuffix(" starting")
                place = f"at character {error.pos - window.position + 1} of the record"
                raise _BrokenRecordError(f"the JSON is broken {place} ({cause})") from error
        except RecursionError as error:
            raise _BrokenRecordError("the JSON is nested too deeply to read") from error


def _pass_over(window: Window, indent: int) -> int:
    """Leave a broken record: its first line, and those that are indented under it or close it. Gives its last line."""
    while True:
        last = window.line
        window.take_line()
        if not _goes_on(window, indent):
            return last


def _goes_on(window: Window, indent: int) -> bool:
    """Whether the line that starts here still belongs to a record that began at `indent`."""
    window.hold(indent + 1)
    start = window.text[window.position : window.position + indent + 1]
    return len(start) > indent and not start.strip(" \t}")
