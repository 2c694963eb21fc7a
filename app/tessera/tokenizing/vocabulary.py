"""A whole vocabulary as columns that can be searched and sorted at once."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from tessera.language import tr
from tessera.tokenizing.protocol import Ids, Offsets, Tokenizer
from tessera.tokenizing.spelling import readable
from tessera.tokenizing.token_kinds import TokenKind, kind_of, script_of
from tessera.tokenizing.vocabulary_search import id_range, regex_matches

# A search with one of these in it was typed as the Raw or the Token column shows a token.
_RAW_MARKS = ("Ġ", "Ċ", "▁", "##", "<0x", "U+")
_SHOWN_MARKS = ("·", "↵", "→", "‹")


class VocabularyColumn(StrEnum):
    ID = "id"
    TOKEN = "token"
    RAW = "raw"
    BYTES = "bytes"
    LENGTH = "length"
    KIND = "kind"
    SCRIPT = "script"
    COUNT = "count"

    @property
    def label(self) -> str:
        labels = {
            VocabularyColumn.ID: tr("ID"),
            VocabularyColumn.TOKEN: tr("Token"),
            VocabularyColumn.RAW: tr("Raw"),
            VocabularyColumn.BYTES: tr("Bytes"),
            VocabularyColumn.LENGTH: tr("Length"),
            VocabularyColumn.KIND: tr("Kind"),
            VocabularyColumn.SCRIPT: tr("Script"),
            VocabularyColumn.COUNT: tr("Count"),
        }
        return labels[self]


COLUMNS = tuple(VocabularyColumn)


class SearchBy(StrEnum):
    TEXT = "text"
    EXACT = "exact"
    REGEX = "regex"
    ID = "id"

    @property
    def label(self) -> str:
        labels = {
            SearchBy.TEXT: tr("Text"),
            SearchBy.EXACT: tr("Exact token"),
            SearchBy.REGEX: tr("Regular expression"),
            SearchBy.ID: tr("ID or range"),
        }
        return labels[self]


class Query(NamedTuple):
    """Which rows to keep, and in what order. The defaults keep them all."""

    search: str = ""
    by: SearchBy = SearchBy.TEXT
    kind: TokenKind | None = None
    script: str = ""
    in_document: bool = False
    sort: VocabularyColumn = VocabularyColumn.ID
    descending: bool = False


class Vocabulary:
    """A tokenizer's entries, in rows that are numbered in order of ID. A result is an array of rows."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        pieces = list(filter(None, map(tokenizer.piece, tokenizer.token_ids())))
        whole_characters = [piece.data.decode("utf-8", "ignore") for piece in pieces]
        self.ids = np.array([piece.id for piece in pieces], np.int64)
        self._data = [piece.data for piece in pieces]
        self._shown = list(map(readable, self._data))
        self._raw = [piece.raw for piece in pieces]
        self._kinds = list(map(kind_of, pieces, whole_characters))
        self._scripts = list(map(script_of, pieces, whole_characters))
        # What is searched: a token's own text, or its spelling if it has part of a character.
        self.text = [
            text if text.encode() == data else shown
            for text, data, shown in zip(whole_characters, self._data, self._shown, strict=True)
        ]
        self.scripts = sorted(set(self._scripts) - {""})
        # All but the counts, which belong to a document.
        self.columns: dict[VocabularyColumn, Any] = {
            VocabularyColumn.ID: self.ids,
            VocabularyColumn.TOKEN: self._shown,
            VocabularyColumn.RAW: self._raw,
            VocabularyColumn.BYTES: self._data,
            VocabularyColumn.LENGTH: np.fromiter(map(len, self._data), np.int64),
            VocabularyColumn.KIND: self._kinds,
            VocabularyColumn.SCRIPT: self._scripts,
        }
        self._folded = [text.casefold() for text in self.text]
        self._longest = max(map(len, self.text), default=0)
        self._orders: dict[VocabularyColumn, Offsets] = {}

    def row_of(self, token_id: int) -> int | None:
        row = int(self.ids.searchsorted(token_id))
        return row if row < len(self.ids) and self.ids[row] == token_id else None

    def counts_in(self, ids: "Ids | None") -> Offsets:
        """How often each row's token occurs."""
        if ids is None or not len(self.ids):
            return np.zeros(len(self.ids), np.int64)
        counts_by_id = np.bincount(ids, minlength=int(self.ids[-1]) + 1)
        return counts_by_id.take(self.ids)

    def select(self, query: Query, counts: Offsets) -> Offsets:
        keep = self._matching(query.search, query.by)
        if query.kind:
            keep &= _equal_to(query.kind, self._kinds)
        if query.script:
            keep &= _equal_to(query.script, self._scripts)
        if query.in_document:
            keep &= counts > 0
        order = self._order(query.sort, counts)
        rows = order[keep[order]]
        return rows[::-1] if query.descending else rows

    def record(self, row: int, counts: Offsets) -> dict[str, Any]:
        """A row for JSON: each column, and the token's text."""
        return {
            "id": int(self.ids[row]),
            "token": self._shown[row],
            "raw": self._raw[row],
            "bytes": self._data[row].hex(),
            "length": len(self._data[row]),
            "kind": self._kinds[row],
            "script": self._scripts[row],
            "count": int(counts[row]),
            "text": self.text[row],
        }

    def table(self, rows: Iterable[int], counts: Offsets) -> Iterator[list[object]]:
        """The headings and the rows, for CSV."""
        yield list(COLUMNS)
        for row in rows:
            record = self.record(row, counts)
            record["bytes"] = "0x" + record["bytes"]  # or a spreadsheet would read 31e5 as a number
            yield [record[column] for column in COLUMNS]

    def json_text(self, rows: Iterable[int], counts: Offsets) -> str:
        lines = (json.dumps(self.record(row, counts), ensure_ascii=False) for row in rows)
        return "[" + ",\n".join(lines) + "]\n"

    def _matching(self, search: str, by: SearchBy) -> "np.typing.NDArray[np.bool_]":
        if not search:
            return np.ones(len(self.ids), bool)
        match by:
            case SearchBy.ID:
                low, high = id_range(search)
                return (self.ids >= low) & (self.ids <= high)
            case SearchBy.REGEX:
                rows = regex_matches(search, self.text, self._longest)
            case SearchBy.EXACT:
                rows = self._rows_spelled(search)
            case SearchBy.TEXT:
                rows = self._rows_containing(search)
        keep = np.zeros(len(self.ids), bool)
        keep[rows] = True
        return keep

    def _rows_spelled(self, search: str) -> list[int]:
        return [row for texts in (self.text, self._shown, self._raw) for row in _places_of(search, texts)]

    def _rows_containing(self, search: str) -> list[int]:
        rows = _places_containing(search.casefold(), self._folded)
        if any(mark in search for mark in _RAW_MARKS):
            rows += _places_containing(search, self._raw)
        if any(mark in search for mark in _SHOWN_MARKS):
            rows += _places_containing(search, self._shown)
        return rows

    def _order(self, column: VocabularyColumn, counts: Offsets) -> Offsets:
        if column is VocabularyColumn.COUNT:
            return counts.argsort(kind="stable")
        if column not in self._orders:
            self._orders[column] = _ascending_order(self.columns[column])
        return self._orders[column]


class LastVocabulary:
    """Keeps the vocabulary that was listed last, as listing one takes a while."""

    def __init__(self) -> None:
        self._kept: Vocabulary | None = None

    def is_of(self, tokenizer: Tokenizer) -> bool:
        return self._kept is not None and self._kept.tokenizer is tokenizer

    def of(self, tokenizer: Tokenizer) -> Vocabulary:
        vocabulary = self._kept
        if vocabulary is None or vocabulary.tokenizer is not tokenizer:
            vocabulary = Vocabulary(tokenizer)
            self._kept = vocabulary
        return vocabulary


def _equal_to(wanted: str, values: Iterable[str]) -> "np.typing.NDArray[np.bool_]":
    return np.fromiter(map(wanted.__eq__, values), bool)


def _ascending_order(values: "list[Any] | Offsets") -> Offsets:
    if isinstance(values, list):
        return np.array(sorted(range(len(values)), key=values.__getitem__), np.int64)
    return values.argsort(kind="stable")


def _places_containing(part: str, texts: list[str]) -> list[int]:
    return [place for place, text in enumerate(texts) if part in text]


def _places_of(wanted: str, texts: list[str]) -> Iterator[int]:
    """Each place of a text in a list. `index` is far quicker than a loop that compares."""
    place = -1
    while True:
        try:
            place = texts.index(wanted, place + 1)
        except ValueError:
            return
        yield place
