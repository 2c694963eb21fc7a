"""Make a lesson ready to play: build its toys, and have the engine work out every {placeholder}."""

import re
from enum import Enum
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from tessera.errors import TesseraError
from tessera.lessons.lesson import Lesson, Step, Toy
from tessera.tokenizing.adapters.baselines import PieceListTokenizer, WordTokenizer
from tessera.tokenizing.bundled import BUNDLED
from tessera.tokenizing.catalog import Catalog
from tessera.tokenizing.protocol import Tokenizer
from tessera.tokenizing.spelling import piece_text
from tessera.training.corpus import WordCounter
from tessera.training.export import as_tokenizer
from tessera.training.history import History
from tessera.training.options import Options, Units
from tessera.training.trainer import train

_PLACEHOLDER = re.compile(r"""\{(\w+) ([\w-]+)(?: '([^']*)')?\}""")
_MOST_MERGES = 500


class Prepared(NamedTuple):
    lesson: Lesson
    tokenizers: dict[str, Tokenizer]
    histories: dict[str, History]

    def tokenizer_of(self, step: Step) -> Tokenizer:
        return self.tokenizers[step.widget.tokenizers[0]]


def prepare(lesson: Lesson, catalog: Catalog) -> Prepared:
    from tessera.lessons.checking import fault_in_solution

    prepared = Prepared(lesson, {}, {})

    def tokenizer(name: str) -> Tokenizer:
        if name not in prepared.tokenizers:
            if name not in BUNDLED:  # the catalog would take any other name for a file
                raise TesseraError(f"“{name}” is neither a bundled tokenizer nor one of this lesson's toys.")
            prepared.tokenizers[name] = catalog.load(name)
        return prepared.tokenizers[name]

    def filled(value: Any) -> Any:
        if isinstance(value, str) and not isinstance(value, Enum):
            return _PLACEHOLDER.sub(
                lambda match: _compute(match[1], tokenizer(match[2]), match[3] or ""), value
            )
        if isinstance(value, list):
            return list(map(filled, value))
        if isinstance(value, dict):
            return {filled(key): filled(item) for key, item in value.items()}
        if isinstance(value, Struct):
            return replace(value, **filled(asdict(value)))
        return value

    steps, place = [], ""
    try:
        for name, toy in lesson.toys.items():
            place = f"toys, {name}"
            prepared.tokenizers[name] = _build_toy(name, toy, prepared.histories)
        for number, step in enumerate(lesson.steps, 1):
            place = f"step {number}"
            for name in step.widget.tokenizers:
                tokenizer(name).tokenize("a")
            steps.append(filled(step))
            if fault := fault_in_solution(prepared, steps[-1]):
                raise TesseraError(fault)
        place = "recap"
        return prepared._replace(lesson=replace(lesson, steps=steps, recap=filled(lesson.recap)))
    except TesseraError as error:
        raise TesseraError(f"Lesson {lesson.name}, {place}: {error}") from error


def _build_toy(name: str, toy: Toy, histories: dict[str, History]) -> Tokenizer:
    label = f"{name} (toy)"
    if toy.words:
        return WordTokenizer(label, toy.words)
    if toy.pieces:
        return PieceListTokenizer(label, toy.pieces)
    options = Options(toy.algorithm, Units.CHARACTERS, toy.split, min(toy.merges, _MOST_MERGES))
    counter = WordCounter(options)
    counter.add_text([toy.text])
    for word, count in toy.counts.items():
        counter.add_word(word, max(count, 1))
    histories[name] = train(counter.corpus(), options)
    return as_tokenizer(label, histories[name])


def _compute(function: str, tokenizer: Tokenizer, text: str) -> str:
    ids = tokenizer.encode(text, allow_special=function == "special").tolist()
    match function:
        case "ids" | "special":
            return " ".join(map(str, ids))
        case "count":
            return f"{len(ids):,}"
        case "pieces":
            return " + ".join(piece_text(piece) for piece in map(tokenizer.piece, ids) if piece)
        case "size":
            return f"{tokenizer.size:,}"
        case "decode" if re.fullmatch(r"[0-9 ]*", text):
            return tokenizer.decode(map(int, text.split()))
        case "latin1":
            return text.encode().decode("latin-1")
    raise TesseraError(
        f"{{{function} …}} is not a placeholder. Use ids, special, count, pieces, size, decode or latin1."
    )
