"""The trained parts behind Person, Organization and Location, and their file.

One hashed linear model reads a text and another a header. A small network weighs the two against the other cells of
the column, and has learnt when a column is too mixed to have a say.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from tuml.attributes.columns import NAME_TYPES, Memo
from tuml.attributes.tokens import fold
from tuml.errors import ModelError
from tuml.files import MODELS, replacing

FORMAT_VERSION = 1
CLASSES = ("", *NAME_TYPES)
TEXT_BUCKETS, HEADER_BUCKETS = 2**19, 2**15
LONGEST_TEXT = 80  # characters that a model reads
GRAM_SIZES = (2, 3, 4, 5)

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Bag = tuple[Integers, Integers, Floats]  # buckets text after text, where each text starts, and each text's weight

_HEADER_WORDS = re.compile(r"[^\W\d_]+").findall
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "9" * 10
)
_REPEATS = re.compile(r"(.)(?=\1)")


def _hash(feature: str) -> int:
    return crc32(feature.encode(errors="replace"))


def _bag(features: list[list[int]], buckets: int) -> Bag:
    sizes = np.fromiter(map(len, features), np.int64, len(features))
    hashes = np.fromiter(chain.from_iterable(features), np.int64)
    return hashes & (buckets - 1), sizes.cumsum() - sizes, np.ones(len(features))


def header_bags(headers: Sequence[str]) -> list[Bag]:
    """A header's words, their stems and its last word."""
    return [_bag(list(map(_header_features.__getitem__, headers)), HEADER_BUCKETS)]


def _describe_header(header: str) -> list[int]:
    words = [word for word in _HEADER_WORDS(fold(header[-LONGEST_TEXT:])) if word != "s"] or [""]
    return list(map(_hash, [*words, *(f"{word[:5]}~" for word in words), f"{words[-1].removesuffix('s')}$"]))


_header_features = Memo(_describe_header)


class TextFeatures:
    """A text's letter groups and words, and the order of common and rare words in it."""

    def __init__(self, common_words: frozenset[str]) -> None:
        self.common_words = common_words
        self._words = Memo(self._describe_word)

    def bags(self, texts: Sequence[str]) -> list[Bag]:
        texts = [text.title() if len(text) > 5 and text.isupper() else text for text in texts]
        texts = [text[:LONGEST_TEXT] for text in texts]
        return [_bag(list(map(self._describe, texts)), TEXT_BUCKETS), _letter_groups(texts)]

    def _describe_word(self, word: str) -> tuple[int, int]:
        plain = fold(word)
        if word.isalpha() and word.isascii() and word[1:].islower():  # most words, and quicker so
            shape = "Xx" if word[0].isupper() else "x"
        else:
            shape = _REPEATS.sub("", (word if word.isascii() else plain.title()).translate(_SHAPES))
        letters = plain.strip(".,:;!?\"'()")
        return _hash(letters), _hash(f"{shape} {letters in self.common_words}")

    def _describe(self, text: str) -> list[int]:
        words, shapes = zip(*map(self._words.__getitem__, text.split() or [""]), strict=True)
        whole = order = 0
        for word in words:
            whole = (whole * 31 + word + 1) & 0xFFFFFFFF
        for shape in shapes[:5]:
            order = (order * 31 + shape + 2) & 0xFFFFFFFF
        return [*words, *set(shapes), words[0] + 3, words[-1] + 4, shapes[0] + 5, shapes[-1] + 6, whole, order]


def _letter_groups(texts: list[str]) -> Bag:
    """Rolling hashes over all texts at once. Padding keeps a text's groups clear of its neighbours."""
    padding = "\0" * (GRAM_SIZES[-1] - 2)
    joined = f" {f' {padding} '.join(texts)} {padding}"
    letters = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
    count = len(letters) - len(padding) - 1
    groups = np.empty((count, len(GRAM_SIZES)), np.uint32)
    rolling = letters[:count] * np.uint32(0x9E3779B1)
    for place, size in enumerate(GRAM_SIZES):
        rolling = groups[:, place] = (rolling ^ letters[size - 1 : size - 1 + count]) * np.uint32(0x9E3779B1)
    starts = lengths.cumsum() - lengths
    inside = np.arange(lengths.sum()) + np.repeat(np.arange(len(texts)) * (len(padding) + 1), lengths)
    buckets = groups.take(inside, axis=0).ravel() >> np.uint32(33 - TEXT_BUCKETS.bit_length())
    return buckets.astype(np.int64), starts * len(GRAM_SIZES), 1 / np.sqrt(lengths, dtype=np.float64)


@dataclass(frozen=True)
class Linear:
    """Class probabilities from hashed features, with weights rounded to bytes."""

    weights: NDArray[np.int8]  # buckets by classes
    step: Floats  # what a weight of 1 is worth
    bias: Floats

    def probabilities(self, bags: list[Bag]) -> Floats:
        scores = sum(
            np.add.reduceat(self.weights.take(buckets, axis=0), starts, dtype=np.int32) * weight[:, None]
            for buckets, starts, weight in bags
        )
        return _softmax(scores * self.step + self.bias)


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def context_features(texts: Floats, headers: Floats, labels: Floats, column: Integers, sizes: Integers) -> Floats:
    """The network's input, a row for each candidate cell.

    The first three are class probabilities, all zero where there is no header or label. `column` numbers each
    candidate's column from 0, in order; `sizes` counts each column's cells, candidates or not.
    """
    counts = np.bincount(column)
    totals = np.add.reduceat(texts, counts.cumsum() - counts)
    others = np.maximum(sizes[column] - 1, 1)[:, None]
    peers = (totals[column] - texts) / others
    trust = 1 - 1 / np.sqrt(sizes[column])[:, None]
    return np.hstack([texts, np.log(texts + 1e-3) / 4, headers, labels, peers, peers * trust, trust])


@dataclass(frozen=True)
class NameModel:
    """Everything in `models/attributes.npz`."""

    text: Linear
    header: Linear
    network: tuple[Floats, ...]  # the hidden layer's weights and bias, then the output layer's
    features: TextFeatures
    known: dict[str, str]  # names that are safe inside a sentence, with their types
    countries: frozenset[str]

    def weigh(self, context: Floats) -> Floats:
        """Class probabilities from `context_features`."""
        hidden, hidden_bias, output, output_bias = self.network
        # `@` would wake BLAS's threads, which then spin for far longer than these small products take.
        active = np.maximum(np.einsum("ij,jk", context, hidden) + hidden_bias, 0)
        return _softmax(np.einsum("ij,jk", active, output) + output_bias)

    def save(self, path: Path) -> None:
        lists = {"common_words": self.features.common_words, "countries": self.countries}
        lists |= {kind: frozenset(name for name in self.known if self.known[name] == kind) for kind in NAME_TYPES}
        arrays: dict = {key: np.frombuffer("\n".join(sorted(words)).encode(), np.uint8) for key, words in lists.items()}
        for prefix, linear in (("text", self.text), ("header", self.header)):
            arrays |= {f"{prefix}_{field}": array for field, array in vars(linear).items()}
        arrays |= {f"network_{index}": array for index, array in enumerate(self.network)}
        archive = BytesIO()  # a zip is written with seeks, and `replacing` only appends
        np.savez_compressed(archive, version=FORMAT_VERSION, **arrays)
        with replacing(path) as file:
            file.write(archive.getvalue())


@cache
def load_model(path: Path = MODELS / "attributes.npz") -> NameModel:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["version"] > FORMAT_VERSION:
                raise ModelError(f"{path}: format {arrays['version']} is newer than this tuml reads. Upgrade tuml.")

            def linear(prefix: str) -> Linear:
                return Linear(*(arrays[f"{prefix}_{field}"] for field in ("weights", "step", "bias")))

            def words(key: str) -> list[str]:
                return arrays[key].tobytes().decode().splitlines()

            return NameModel(
                linear("text"),
                linear("header"),
                tuple(arrays[f"network_{index}"] for index in range(4)),
                TextFeatures(frozenset(words("common_words"))),
                {name: kind for kind in NAME_TYPES for name in words(kind)},
                frozenset(words("countries")),
            )
    except ModelError:
        raise
    except (OSError, EOFError, ValueError, KeyError, BadZipFile) as error:
        raise ModelError(f"{path}: cannot read the model of names ({error}). Reinstall tuml.") from error
