"""`tuml search`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from tuml.cli.index import Database
from tuml.cli.messages import FAILED, printable, say
from tuml.cli.output import opened
from tuml.errors import InputError

if TYPE_CHECKING:
    from tuml.search import Answer, Hit


def search(
    question: Annotated[
        list[str], Argument(metavar="QUESTION", help="Plain words, or - for a question on each line of standard input.")
    ],
    db: Database,
    count: Annotated[int, Option("--count", "-n", metavar="N", min=1, max=10**9, help="How many tables to show.")] = 10,
    collection: Annotated[
        list[str] | None, Option("--collection", metavar="ID", help="Search only this collection; may be repeated.")
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print a line of Discovery's table_results for each question.")
    ] = False,
) -> None:
    """Find the tables, and the cells, that answer a question.

    \b
    tuml search --db tables.db "net sales in Europe in 2023"
    tuml search --db tables.db --json - < questions.txt
    """
    from tuml.search import Index

    index = Index(db, create=False)
    is_stream, has_failed = question == ["-"], False
    with opened(None) as output:
        for number, text in enumerate(_lines() if is_stream else [" ".join(question)], 1):
            try:
                hits = index.search(text, count, collections=collection or None)
            except InputError as error:
                say(f"standard input, line {number}: {error}" if is_stream else str(error))
                hits, has_failed = [], True
            if as_json:
                output.write(b'{"table_results":[' + b",".join(hit.to_json() for hit in hits) + b"]}\n")
            else:
                lines = [f"? {text}", *_described(hits), ""] if is_stream else _described(hits)
                output.write("".join(f"{printable(line)}\n" for line in lines).encode(sys.stdout.encoding, "replace"))
                if not hits and not has_failed:
                    say("no table shares a word with the question")
            output.flush()  # a program may be waiting for this answer before it asks again
    if has_failed:
        raise Exit(FAILED)


def _lines() -> Iterator[str]:
    from tuml.readers.encoding import decode

    if sys.stdin is None:
        raise InputError("standard input is closed")
    for line in sys.stdin.buffer:
        yield decode(line).strip()


def _described(hits: Sequence[Hit]) -> Iterator[str]:
    for rank, hit in enumerate(hits, 1):
        collection = "" if hit.collection_id == "default" else f" in {hit.collection_id}"
        place = "".join(
            f", {key} {hit.answer.origin[key]}"
            for key in ("page", "sheet", "cell")
            if hit.answer and key in hit.answer.origin
        )
        yield f"{rank}. {hit.document_id}{collection}, table {hit.number}{place}{f': {hit.title}' if hit.title else ''}"
        if hit.answer:
            yield f"   {_answer_line(hit.answer)}"


def _answer_line(answer: Answer) -> str:
    headers = " | ".join(" > ".join(path) for path in (answer.row_headers, answer.column_headers) if path)
    line = f"{headers}: {answer.text}" if headers else answer.text
    if not answer.quantity:
        return line
    value = f"{answer.quantity.value:,f} {answer.quantity.unit or ''}".rstrip()
    return line if value.replace(" ", "") == answer.text.replace(" ", "") else f"{line} = {value}"
