"""`tuml enrich`."""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Exit, Option

from tuml.cli import options
from tuml.cli.messages import FAILED
from tuml.cli.output import protect_inputs


def enrich(
    inputs: options.Inputs,
    output: options.Output = None,
    field: options.Field = "html",
    extended: Annotated[
        bool, Option("--extended", help="Add confidences, quantities and periods to the JSON.")
    ] = False,
    all_tables: options.AllTables = False,
    model: options.Model = None,
    spacy_model: options.SpacyModel = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    resume: Annotated[bool, Option("--resume", help="Go on from where a run with the same -o stopped.")] = False,
) -> None:
    """Find the tables of documents, in Watson's schema.

    \b
    tuml enrich page.html
    tuml enrich docs.jsonl --field html -o enriched.jsonl
    tuml enrich filings/ --jobs 8 -o filings.jsonl.gz
    """
    from tuml.batch.task import lasting_objects

    with lasting_objects():
        from tuml.cli.enrich_run import Rendering, Run
        from tuml.pipeline import Enricher

    enricher = Enricher(model, spacy_model, all_tables=all_tables)
    is_alone = len(inputs) == 1 and (inputs[0] == "-" or not Path(inputs[0]).is_dir())
    is_gzipped = output is not None and output.suffix.lower() == ".gz"
    run = Run(enricher, inputs, Rendering(field, extended, is_alone, is_gzipped), jobs, scheduler, model, spacy_model)
    protect_inputs(output, [*filter(None, [model])])
    protect_inputs(output, (file.path for file in run.files()))
    if resume and (obstacle := run.obstacle_to_resuming(output)):
        raise BadParameter(obstacle, param_hint="--resume")
    if not run.write(output, resume=resume):
        raise Exit(FAILED)
