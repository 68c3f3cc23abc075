"""Train the model of names and write models/attributes.npz.

    python scripts/train_attributes.py --columns ../shared/attributes/*.train.jsonl.gz \
        --tables ../shared/corpus/*.train.jsonl.gz

Needs Faker (`pip install faker`), whose lists of names, places and words widen the data beyond English Wikipedia.
models/attributes.md describes the data.
"""

import argparse
import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import lxml.html
import numpy as np
from faker import Faker
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from tuml.attributes.columns import Column
from tuml.attributes.context import find_patterns
from tuml.attributes.name_model import (
    CLASSES,
    HEADER_BUCKETS,
    TEXT_BUCKETS,
    Bag,
    Floats,
    Linear,
    NameModel,
    TextFeatures,
    context_features,
    header_bags,
)
from tuml.attributes.names import masked
from tuml.attributes.runs import has_honorific, has_legal_form, read_runs
from tuml.attributes.tokens import fold as plain_word
from tuml.files import MODELS

FOLDS = 3
SOURCES_WITH_FEW_NAMES = {"techdocs", "pmc", "sec_xbrl", "govstat"}
LOCALES = (
    "en_US",
    "en_GB",
    "en_IN",
    "de_DE",
    "de_CH",
    "fr_FR",
    "es_ES",
    "es_MX",
    "it_IT",
    "nl_NL",
    "pt_BR",
    "pl_PL",
    "sv_SE",
)
LOCALES_OF_COUNTRIES = ("en_US", "de_DE", "fr_FR", "es_ES")

# For each of Faker's generators, its class and headers that such a column has (model-labelled).
GENERATED = {
    "name": (
        "Person",
        """Name, Employee, Contact, Officer, Director, Signature, Manager, Author, Customer name, Owner, Founder, CEO,
        Spouse, Approved by, Prepared by, Trustee, Executive, Student, Speaker, Assignee, Mitarbeiter, Ansprechpartner,
        Autor, Nom, Auteur, Responsable, Nombre, Empleado""",
    ),
    "company": (
        "Organization",
        """Company, Vendor, Supplier, Customer, Client, Subsidiary, Entity, Issuer, Employer, Bank,
        Counterparty, Lender,
        Auditor, Organization, Firma, Unternehmen, Hersteller, Société, Entreprise, Fournisseur, Empresa, Proveedor""",
    ),
    "city": ("Location", "City, Town, Office, Site, Place, Location, Destination, Stadt, Ort, Ville, Lieu, Ciudad"),
    "country": ("Location", "Country, Market, Region, Jurisdiction of incorporation, Origin, Land, Pays, País"),
    "administrative_unit": ("Location", "State, Province, Region, Jurisdiction, Bundesland, Région, Provincia"),
    "job": ("", "Title, Position, Role, Occupation, Job, Function, Department, Beruf, Poste, Fonction, Cargo"),
    "color_name": ("", "Color, Colour, Style, Finish, Farbe, Couleur"),
    "catch_phrase": ("", "Description, Product, Service, Project, Feature, Plan, Subject, Beschreibung, Descripción"),
    "word": (
        "",
        """Item, Type, Category, Status, Part, Unit, Method, Notes, Material, Option, Industry, Posten, Artikel,
        Produkt, Bezeichnung, Art, Produit, Article, Catégorie, Producto, Tipo, Concepto""",
    ),
}
NEUTRAL_HEADERS = ("", "", "", "Value", "Details", "Information", "Data", "2019", "Wert")


class Sample(NamedTuple):
    """A column whose cells have classes. The text of a cell that cannot be a name as a whole is ""."""

    group: str
    header: str
    texts: list[str]
    classes: list[int]
    labelled: bool  # as opposed to generated, or presumed to hold no names


def records(paths: Sequence[Path]) -> Iterator[dict]:
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def sample_of(group: str, header: str, texts: list[str], classes: list[int], labelled: bool = False) -> Sample:
    """The column as the name component meets it, after the patterns."""
    texts = [" ".join(text.split()) for text in texts]
    [found] = find_patterns([Column(header, texts, [""] * len(texts))], [[()] * len(texts)])
    readings = (read_runs(masked(text, entities)) for text, entities in zip(texts, found, strict=True))
    return Sample(group, header, [reading.head if reading else "" for reading in readings], classes, labelled)


def labelled_samples(paths: Sequence[Path]) -> Iterator[Sample]:
    for record in records(paths):
        cells = record["cells"]
        classes = [max((CLASSES.index(kind) for *_, kind in c["spans"] if kind in CLASSES), default=0) for c in cells]
        if "Person" in record["scored"]:
            yield sample_of(record["group"], record["header"], [cell["text"] for cell in cells], classes, True)


def generated_samples(rng: random.Random) -> Iterator[Sample]:
    for locale in LOCALES:
        fake = Faker(locale)
        fake.seed_instance(0)
        for generator, (kind, headers) in GENERATED.items():
            for number in range(30 if generator in ("name", "word") else 12):
                if hasattr(fake, generator):
                    texts = [getattr(fake, generator)() for _ in range(rng.randint(3, 20))]
                    header = rng.choice(headers.split(",")).strip()
                    capitalised = [text[0].upper() + text[1:] for text in texts]
                    yield sample_of(
                        f"{locale}{generator}{number}", header, capitalised, [CLASSES.index(kind)] * len(texts)
                    )


def country_names() -> frozenset[str]:
    fakes = [Faker(locale) for locale in LOCALES_OF_COUNTRIES]
    names = [name for fake in fakes for provider in fake.providers for name in getattr(provider, "countries", ())]
    return frozenset(name for name in names if isinstance(name, str)) | {"U.S.", "USA", "U.K.", "UK", "United States"}


def table_columns(table: dict) -> Iterator[tuple[str, list[str]]]:
    """The header and the distinct texts of each column, roughly: row spans are ignored."""
    headers, texts = defaultdict(str), defaultdict(dict)
    roles = iter(table["roles"])
    for row in lxml.html.fromstring(table["html"]).iter("tr"):
        place = 0
        for cell in row.iterchildren("td", "th"):
            role, text = next(roles, "?"), " ".join(" ".join(cell.itertext()).split())
            if role in "CS":
                headers[place] = text
            elif role in "RB" and text:
                texts[place][text] = None
            place += int(span) if (span := cell.get("colspan", "")).isdecimal() else 1
    return ((headers[place], list(cells)) for place, cells in texts.items())


def read_tables(paths: Sequence[Path], names: set[str]) -> tuple[frozenset[str], list[Sample]]:
    """The words that tables write in lower case, and columns presumed to hold no names."""
    lower, capitalised, samples, seen = Counter(), Counter(), [], set()
    for table in records(paths):
        if table["source"].startswith("hitab"):  # all in lower case
            continue
        for header, texts in table_columns(table):
            words = set(re.findall(r"(?<![\w./@-])[^\W\d_]{2,}(?![\w/@]|\.\w)", " ".join(texts)))
            lower.update(plain_word(word) for word in words if word.islower())
            capitalised.update(plain_word(word) for word in words if word.istitle())
            if table["source"] not in SOURCES_WITH_FEW_NAMES:
                continue
            runs = {text: reading.runs for text in texts if (reading := read_runs(text))}
            plain = [text for text in runs if not any(is_name(run.text, names) for run in runs[text])]
            new = [text for text in plain if text not in seen][:20]
            if new and len(plain) >= 0.8 * len(runs):
                seen.update(new)
                phrases = [run.text for text in new for run in runs[text] if " " in run.text and run.text != text]
                parts = (new, phrases, restyled(new, len(samples)))
                samples += [sample_of(table["group"], header, part, [0] * len(part)) for part in parts if part]
    common = (word for word, count in lower.items() if count * 8 >= capitalised[word] and len(word) < 20)
    return frozenset(common), samples


def restyled(texts: list[str], turn: int) -> list[str]:
    """Ordinary phrases dressed up as names, by turns in Title Case and in CamelCase."""
    phrases = [text.title() for text in texts if re.fullmatch(r"[A-Z]?[a-z]+(?: [a-z]+){1,3}", text)]
    return {0: phrases, 1: [phrase.replace(" ", "") for phrase in phrases]}.get(turn % 3, [])


def is_name(text: str, names: set[str]) -> bool:
    return text in names or bool(has_legal_form(text) or has_honorific(text) or re.search(r"\w [A-Z]\. \w", text))


def known_names(samples: list[Sample], common: frozenset[str]) -> dict[str, str]:
    """Short names that are no common word, and that several groups agree on."""
    votes = defaultdict(Counter)
    for _, text, kind in {(s.group, *cell) for s in samples for cell in zip(s.texts, s.classes, strict=True)}:
        if text.replace(" ", "").isalpha() and 2 < len(text) < 30 and plain_word(text) not in common:
            votes[text][kind] += 1
    best = {text: max(sorted(counts), key=counts.__getitem__) for text, counts in votes.items()}
    return {
        text: CLASSES[kind]
        for text, kind in best.items()
        if kind and votes[text][kind] >= max(2, 0.6 * votes[text].total())
    }


def given_names(samples: list[Sample], common: frozenset[str]) -> dict[str, str]:
    """Words that begin the names of several people, and little else."""
    votes = defaultdict(Counter)
    for text, kind in {cell for sample in samples for cell in zip(sample.texts, sample.classes, strict=True)}:
        first, _, rest = text.partition(" ")
        if rest and first.istitle() and first.isalpha() and len(first) > 2 and plain_word(first) not in common:
            votes[first][CLASSES[kind]] += 1
    return {name: "Person" for name, counts in votes.items() if counts["Person"] >= max(4, 0.75 * counts.total())}


def matrix_of(bags: list[Bag], width: int) -> sparse.csr_matrix:
    parts = []
    for buckets, starts, weight in bags:
        edges = np.append(starts, len(buckets))
        parts.append(sparse.csr_matrix((np.repeat(weight, np.diff(edges)), buckets, edges), (len(starts), width)))
    return sum(parts[1:], parts[0])


def fit_linear(matrix: sparse.csr_matrix, classes: np.ndarray, weights: np.ndarray, strength: float) -> Linear:
    used = np.flatnonzero(matrix.getnnz(axis=0))
    fitted = LogisticRegression(C=strength, solver="newton-cg", tol=1e-4).fit(matrix[:, used], classes, weights)
    step = np.abs(fitted.coef_).max() / 127
    rounded = np.zeros((matrix.shape[1], len(CLASSES)), np.int8)
    rounded[used] = np.round(fitted.coef_.T / step)
    return Linear(rounded, np.array(step), fitted.intercept_)


def fold_of(sample: Sample) -> int:
    return crc32(sample.group.encode()) % FOLDS


def cross_fit(examples: list[tuple[str, int, int]], bags_of, width: int, strength: float) -> tuple[Linear, list[dict]]:
    """A model of (text, class, fold) examples, and for each fold the probabilities from a model that never saw it."""
    texts = sorted({text for text, _, _ in examples} | set(NEUTRAL_HEADERS))
    rows, bags = {text: row for row, text in enumerate(texts)}, bags_of(texts)
    matrix = matrix_of(bags, width)

    def fit(left_out: int | None) -> Linear:
        counts = Counter((rows[text], kind) for text, kind, fold in examples if fold != left_out)
        row, kind = np.array(list(counts)).T
        return fit_linear(matrix[row], kind, np.sqrt(list(counts.values())), strength)

    return fit(None), [dict(zip(texts, fit(fold).probabilities(bags), strict=True)) for fold in range(FOLDS)]


def views(samples: list[Sample], rng: random.Random) -> Iterator[tuple[str, list[tuple[str, str, int]]]]:
    """A header and (label, text, class) cells: columns whole, cut short, mingled, and dealt out to key-value tables."""
    headers = [sample.header for sample in samples]
    dealt = []
    for sample in samples:
        cells = list(zip(sample.texts, sample.classes, strict=True))
        for part in (cells, rng.sample(cells, min(len(cells), rng.randint(1, 4)))):
            label = rng.choice(("", rng.choice(NEUTRAL_HEADERS), rng.choice(headers)))
            header = sample.header if rng.random() < 0.85 else rng.choice(NEUTRAL_HEADERS)
            yield header, [(label and rng.choice((label, rng.choice(headers))), *cell) for cell in part]
        if any(sample.classes) and rng.random() < 0.15:  # customers or shareholders are people and firms alike
            other = rng.choice(samples)
            guests = [cell for cell in zip(other.texts, other.classes, strict=True) if cell[1]][: len(cells) // 2]
            yield sample.header, [("", *cell) for cell in cells + guests]
        dealt += [(sample.header if rng.random() < 0.9 else "", *cell) for cell in cells]
    rng.shuffle(dealt)
    edges = [0]
    while edges[-1] < len(dealt):
        edges.append(edges[-1] + rng.randint(2, 16))
    for begin, end in pairwise(edges):
        yield rng.choice(NEUTRAL_HEADERS), dealt[begin:end]


def fit_network(
    samples: list[Sample], texts: list[dict], headers: list[dict], rng: random.Random
) -> tuple[Floats, ...]:
    rows, sizes, absent = [], [], np.zeros(len(CLASSES))
    for fold in range(FOLDS):
        cues = headers[fold] | {"": absent}
        for header, cells in views([sample for sample in samples if fold_of(sample) == fold], rng):
            heads = [
                (texts[fold][text], cues[header], cues[key], len(sizes), kind) for key, text, kind in cells if text
            ]
            if heads:
                rows += heads
                sizes.append(len(cells))
    *inputs, classes = map(np.array, zip(*rows, strict=True))
    network = MLPClassifier(
        (32,), batch_size=512, learning_rate_init=3e-3, tol=1e-3, n_iter_no_change=8, random_state=0
    )
    network.fit(context_features(*inputs, np.array(sizes)), classes)
    return network.coefs_[0], network.intercepts_[0], network.coefs_[1], network.intercepts_[1]


def train(columns: Sequence[Path], tables: Sequence[Path]) -> NameModel:
    rng, countries = random.Random(0), country_names()
    samples = [*labelled_samples(columns), *generated_samples(rng)]
    names = {text for sample in samples for text, kind in zip(sample.texts, sample.classes, strict=True) if kind}
    common, plain = read_tables(tables, names | countries)
    known = known_names([sample for sample in samples if sample.labelled], common) | dict.fromkeys(
        countries, "Location"
    )
    known = given_names(samples, common) | known
    samples += plain
    features = TextFeatures(common)
    cells = [(text, kind, fold_of(s)) for s in samples for text, kind in zip(s.texts, s.classes, strict=True) if text]
    text_model, texts = cross_fit(cells, features.bags, TEXT_BUCKETS, strength=3)
    heads = [(s.header, max(sorted(s.classes), key=s.classes.count), fold_of(s)) for s in samples]
    header_model, headers = cross_fit(heads, header_bags, HEADER_BUCKETS, strength=2)
    return NameModel(text_model, header_model, fit_network(samples, texts, headers, rng), features, known, countries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--columns", type=Path, nargs="+", required=True, help="columns with labelled attributes")
    parser.add_argument("--tables", type=Path, nargs="+", required=True, help="tables with labelled roles")
    parser.add_argument("-o", "--output", type=Path, default=MODELS / "attributes.npz")
    arguments = parser.parse_args()
    train(arguments.columns, arguments.tables).save(arguments.output)


if __name__ == "__main__":
    main()
