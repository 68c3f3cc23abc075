"""`tuml serve`."""

from typing import Annotated

from typer import BadParameter, Option

from tuml.cli import options
from tuml.cli.index import Database
from tuml.cli.messages import printable, say
from tuml.errors import TumlError


def serve(
    db: Database,
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="Where to listen. Any but loopback needs an API key.")
    ] = "127.0.0.1",
    port: Annotated[int, Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    api_key: Annotated[
        str | None,
        Option(
            "--api-key",
            metavar="KEY",
            envvar="TUML_API_KEY",
            help="What clients must send. Prefer the variable: other users can read a command line.",
        ),
    ] = None,
    all_tables: options.AllTables = False,
    model: options.Model = None,
    spacy_model: options.SpacyModel = None,
    jobs: options.Jobs = 2,
) -> None:
    """Serve an index through Watson Discovery's v2 API.

    \b
    tuml serve --db tables.db
    """
    from tuml.pipeline import Enricher
    from tuml.search import api

    try:
        api.check_protected(host, api_key)
    except TumlError as error:
        raise BadParameter(printable(str(error))) from error
    enricher = Enricher(model, spacy_model, all_tables=all_tables)
    if spacy_model:
        enricher.load()  # a bad one is refused before any request
    api.serve(
        db,
        enricher,
        host=host,
        port=port,
        api_key=api_key,
        jobs=jobs,
        on_ready=lambda url: say(f"serving {db} at {url}"),
    )
