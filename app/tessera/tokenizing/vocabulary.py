"""A whole vocabulary as columns that can be searched and sorted at once."""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tessera.tokenizing.protocol import Ids, Offsets, Piece, Tokenizer
from tessera.tokenizing.spelling import readable
from tessera.tokenizing.vocabulary_search import id_range, regex_matches

COLUMNS = ("id", "token", "raw", "bytes", "length", "kind", "script", "count")
KINDS = ("word start", "continuation", "number", "punctuation", "white space", "byte", "special")
_SCRIPT_NAMES = {"CJK": "Han", "IDEOGRAPHIC": "Han", "KATAKANA-HIRAGANA": "Katakana", "MODIFIER": "", "": ""}
_RAW_MARKS = ("Ġ", "Ċ", "▁", "##", "<0x", "U+")


class Query(NamedTuple):
    """`by` is text, exact, regex or id."""

    search: str = ""
    by: str = "text"
    kind: str = ""
    script: str = ""
    in_document: bool = False
    sort: str = "id"
    descending: bool = False


@cache
def _script_of(char: str) -> str:
    """A letter's Unicode name starts with its script."""
    word = unicodedata.name(unicodedata.normalize("NFKC", char)[0], "").partition(" ")[0]
    return _SCRIPT_NAMES.get(word, word.title())


def _kind_of(piece: Piece, text: str) -> str:
    """`text` is what there is of whole characters in the piece."""
    if piece.special:
        return "special"
    if text.encode() != piece.data or (len(piece.data) == 1 and piece.raw.startswith("<0x")):
        return "byte"
    if not text.lstrip().isalpha():
        if text.isspace():
            return "white space"
        if text.strip().isnumeric() and not text.strip().isalpha():
            return "number"
        if not any(char.isalnum() or unicodedata.category(char)[0] == "M" for char in text):
            return "punctuation"
    return "continuation" if piece.continuation else "word start"


class Vocabulary:
    """Rows are numbered in order of ID. A result is an array of row numbers."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        pieces = list(filter(None, map(tokenizer.piece, tokenizer.token_ids())))
        data = [piece.data for piece in pieces]
        texts = [each.decode("utf-8", "ignore") for each in data]
        shown = list(map(readable, data))
        letters = [next(filter(str.isalpha, text), "") for text in texts]
        self.text = [
            text if text.encode() == each else spelled
            for text, each, spelled in zip(texts, data, shown, strict=True)
        ]
        self.columns: dict[str, Any] = {
            "token": shown,
            "raw": [piece.raw for piece in pieces],
            "bytes": data,
            "kind": list(map(_kind_of, pieces, texts)),
            "script": [
                _script_of(letter) if letter and not piece.special else ""
                for piece, letter in zip(pieces, letters, strict=True)
            ],
        }
        self.ids = self.columns["id"] = np.array([piece.id for piece in pieces], np.int64)
        self.columns["length"] = np.fromiter(map(len, self.columns["bytes"]), np.int64)
        self.scripts = sorted(set(self.columns["script"]) - {""})
        self._folded = [text.casefold() for text in self.text]
        self._longest = max(map(len, self.text), default=0)
        self._orders: dict[str, Offsets] = {}

    def row_of(self, token_id: int) -> int | None:
        row = int(self.ids.searchsorted(token_id))
        return row if row < len(self.ids) and self.ids[row] == token_id else None

    def counts_in(self, ids: "Ids | None") -> Offsets:
        """How often each row's token occurs."""
        if ids is None or not len(self.ids):
            return np.zeros(len(self.ids), np.int64)
        return np.bincount(ids, minlength=int(self.ids[-1]) + 1).take(self.ids)

    def select(self, query: Query, counts: Offsets) -> Offsets:
        keep = self._matching(query) if query.search else np.ones(len(self.ids), bool)
        for name, wanted in (("kind", query.kind), ("script", query.script)):
            if wanted:
                keep &= np.fromiter(map(wanted.__eq__, self.columns[name]), bool)
        if query.in_document:
            keep &= counts > 0
        order = counts.argsort(kind="stable") if query.sort == "count" else self._order(query.sort)
        rows = order[keep[order]]
        return rows[::-1] if query.descending else rows

    def record(self, row: int, counts: Offsets) -> dict[str, Any]:
        record = {name: self.columns[name][row] for name in COLUMNS[:-1]}
        numbers = {"id": int(record["id"]), "length": int(record["length"]), "count": int(counts[row])}
        return record | numbers | {"bytes": record["bytes"].hex(), "text": self.text[row]}

    def table(self, rows: Iterable[int], counts: Offsets) -> Iterator[list[object]]:
        """For CSV. Bytes are written 0x…, or a spreadsheet would read 31e5 as a number."""
        yield list(COLUMNS)
        for record in (self.record(row, counts) for row in rows):
            yield [f"0x{record[name]}" if name == "bytes" else record[name] for name in COLUMNS]

    def json_text(self, rows: Iterable[int], counts: Offsets) -> str:
        return (
            "[" + ",\n".join(json.dumps(self.record(row, counts), ensure_ascii=False) for row in rows) + "]\n"
        )

    def _matching(self, query: Query) -> "np.typing.NDArray[np.bool_]":
        search = query.search
        if query.by == "id":
            low, high = id_range(search)
            return (self.ids >= low) & (self.ids <= high)
        if query.by == "regex":
            rows = regex_matches(search, self.text, self._longest)
        elif query.by == "exact":
            rows = [
                row
                for column in (self.text, self.columns["token"], self.columns["raw"])
                for row in _places(column, search)
            ]
        else:
            folded = search.casefold()
            rows = [row for row, text in enumerate(self._folded) if folded in text]
            # What the table shows can be typed too.
            for name, marks in (("raw", _RAW_MARKS), ("token", "·↵→‹")):
                if any(mark in search for mark in marks):
                    rows += [row for row, text in enumerate(self.columns[name]) if search in text]
        keep = np.zeros(len(self.ids), bool)
        keep[rows] = True
        return keep

    def _order(self, name: str) -> Offsets:
        if name not in self._orders:
            column = self.columns[name]
            if isinstance(column, list):
                self._orders[name] = np.array(sorted(range(len(column)), key=column.__getitem__), np.int64)
            else:
                self._orders[name] = column.argsort(kind="stable")
        return self._orders[name]


def _places(column: list[str], value: str) -> Iterator[int]:
    place = -1
    try:
        while True:
            yield (place := column.index(value, place + 1))
    except ValueError:
        return
