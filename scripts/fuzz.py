"""Fuzz the parsers that we wrote, for a bounded time, with seeded mutations of valid inputs.

    python scripts/fuzz.py --seconds 60

Anything but a result or a `TumlError` is a find, as is an input that takes seconds. It is printed with its seed.
"""

import argparse
import io
import json
import random
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

import tuml  # noqa: E402
from scripts.compare_with_browser import tag_soup  # noqa: E402
from training_data.generator import generate  # noqa: E402
from tuml.training import evaluate, read_labelled  # noqa: E402

_MARKUP = [
    *"<>/&;#\"'= \n\x00\x1f\ud800😀²İ",
    "<sup>",
    "</sup>",
    "<br>",
    "&#x",
    "&amp",
    "<table>",
    "</td>",
    " colspan=999",
    " rowspan=0",
]
_CSS = (
    "{|}|;|:|,|>|.a|#b|td|@media screen{|/*|*/|!important|"
    "padding|margin:|font:|font-size:|-|1e9|9em|0|.|%|display:none|(|)| "
)
_VALUES = (
    "0|1|12|31|2024|0000|9999|999999999999999999999999999999|.|,|'| |-|–|−|(|)|%|$|€|US$|万|亿|元|年|月|日|±|<"
    "|/|:|e|E|×10|⁻|³|²|½|٣|１|△|"
    "million|Mio.|in thousands|per share|Feb|February|30,|Q4|FY|months ended|Three|weeks|as of|to|n/a|*|[1]"
)
_SLOW = 2.0  # seconds


def _mutated(text: str, chance: random.Random) -> str:
    for _ in range(chance.randint(1, 12)):
        at = chance.randrange(len(text) + 1)
        piece = chance.choice(["", chance.choice(_MARKUP), text[chance.randrange(len(text) + 1) :][:20]])
        text = text[:at] + piece + text[at + chance.choice((0, 0, 1, 9)) :]
    return text


def _words(pieces: str, chance: random.Random) -> str:
    return chance.choice(("", " ")).join(chance.choices(pieces.split("|"), k=chance.randint(1, 8)))


def _enrich(html: str) -> None:
    result = tuml.enrich(html, all_tables=True)
    result.to_dict(extended=True), result.to_markdown(), result.chunks()
    for table in result.tables:
        for cell in table.body_cells:
            assert all(cell.begin <= found.begin < found.end <= cell.end for found in cell.attributes)


def offsets(chance: random.Random, _: Path) -> None:
    seed = chance.randrange(10**6)
    _enrich(_mutated(chance.choice((tag_soup(seed), next(generate(1, seed))["html"])), chance))


def styles(chance: random.Random, _: Path) -> None:
    sheet, inline = ("".join(_words(_CSS, chance) for _ in range(4)) for _ in range(2))
    _enrich(f'<style>{sheet}</style><table><tr><td class=a id=b style="{inline}"><span style="{inline}">x<td>1</table>')


def values(chance: random.Random, _: Path) -> None:
    """Quantities and dates, in the cells, in their headers and in the text before."""
    lead, *cells = (escape(_words(_VALUES, chance)) for _ in range(10))
    rows = "<tr><td><th>{}<th>{}<tr><td><th>{}<th>{}<tr><th>{}<td>{}<td>{}<tr><th>Total<td>{}<td>{}".format(*cells)
    _enrich(f"<p>{lead}</p><table>{rows}</table>")


def labels(chance: random.Random, folder: Path) -> None:
    record = next(generate(1, chance.randrange(10**6)))
    record[chance.choice([*record, "version", "other"])] = chance.choice(
        (None, 1, "x", [1], {"1": 2}, {"0": {"row": [-1]}})
    )
    page = chance.choice(sorted((ROOT / "training_data" / "tables").glob("*.html"))).read_text()[:3000]
    text = chance.choice((json.dumps(record), _mutated(json.dumps(record), chance), _mutated(page, chance)))
    (path := folder / "labels").write_text(text, errors="replace")
    evaluate(read_labelled(path))


def models(chance: random.Random, folder: Path) -> None:
    arrays = dict(np.load(ROOT / "tests" / "stored" / "model-1.npz"))
    array = arrays[name := chance.choice(sorted(arrays))].copy()
    array.flat[chance.randrange(array.size)] = chance.choice((0, 1, 3, 100))
    arrays[name] = chance.choice(
        (array, array, array[1:], array[None], array[:0], array.astype(str), array.astype(float))
    )
    np.savez(file := io.BytesIO(), **arrays)
    data = bytearray(file.getvalue())
    if chance.random() < 0.3:
        data[chance.choice((chance.randrange(200), -chance.randrange(1, 2000)))] = chance.randrange(256)
    (path := folder / "model.npz").write_bytes(data)
    tuml.load_model(path).predict(read_labelled(ROOT / "tests" / "stored" / "labels-1.jsonl")[0].grids()[0][:1])


def _finds(target: Callable[[random.Random, Path], None], seconds: float, folder: Path) -> int:
    seed, end, places = 0, time.monotonic() + seconds, set()
    while time.monotonic() < end:
        seed, start = seed + 1, time.process_time()
        try:
            with suppress(tuml.TumlError):
                target(random.Random(seed), folder)
            assert time.process_time() - start < _SLOW, "slow"
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := f"{frame.filename}:{frame.lineno}") not in places:
                places.add(place)
                print(f"{target.__name__}, seed {seed}: {error!r} at {place}")
    print(f"{target.__name__}: {seed} inputs, {len(places)} finds")
    return len(places)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60, help="for each parser")
    seconds = parser.parse_args().seconds
    tuml.enrich(next(generate(1))["html"])
    with tempfile.TemporaryDirectory() as folder:
        raise SystemExit(
            bool(sum(_finds(target, seconds, Path(folder)) for target in (offsets, styles, values, labels, models)))
        )


if __name__ == "__main__":
    main()
