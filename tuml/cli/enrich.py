"""`tuml enrich`."""

import sys
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from tuml.cli import options
from tuml.errors import TumlError
from tuml.files import replacing


def enrich(
    inputs: options.Inputs,
    output: options.Output = None,
    field: options.Field = "html",
    extended: Annotated[bool, Option("--extended", help="Add confidences, quantities and periods.")] = False,
    all_tables: options.AllTables = False,
    model: options.Model = None,
    spacy_model: options.SpacyModel = None,
) -> None:
    """Find the tables of documents, and print them in Watson's schema."""
    import orjson

    from tuml.pipeline import Enricher
    from tuml.readers.sources import unpacked

    enricher = Enricher(model, spacy_model, all_tables=all_tables)
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as file:
        for name in inputs:
            data = unpacked(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
            if not name.removesuffix(".gz").endswith(".jsonl"):
                file.write(orjson.dumps(enricher.enrich(data).to_dict(extended)) + b"\n")
                continue
            lines = map(orjson.loads, data.splitlines())
            while records := list(islice(lines, 200)):
                results = enricher.enrich_batch([record[field] for record in records])
                for record, result in zip(records, results, strict=True):
                    if isinstance(result, TumlError):
                        raise result
                    file.write(orjson.dumps(record | {f"enriched_{field}": [result.to_dict(extended)]}) + b"\n")
