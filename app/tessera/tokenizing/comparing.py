"""One text under several tokenizers, and one passage in many languages."""

from collections.abc import Callable
from typing import NamedTuple

from tessera.storage.samples import passages
from tessera.tokenizing.counters import encode_stream
from tessera.tokenizing.protocol import Tokenizer
from tessera.tokenizing.words import count_unspaced, count_words, tokens_per_word


class Figures(NamedTuple):
    name: str
    tokens: int
    tokens_per_word: float | None
    bytes_per_token: float | None
    unknowns: int
    vocabulary: int


class Cutting(NamedTuple):
    tokenizer: Tokenizer
    ids: list[int]
    ranges: list[tuple[int, int]]
    agreed: list[bool]


class LanguageCost(NamedTuple):
    language: str
    tokens: int
    multiple: float
    unknowns: int
    text: str


def _tally(tokenizer: Tokenizer, text: str, checkpoint: Callable[[], None] = lambda: None) -> tuple[int, int]:
    tokens = unknowns = 0
    for ids in encode_stream(tokenizer, [text]):
        checkpoint()
        tokens += len(ids)
        unknowns += 0 if tokenizer.unknown_id is None else int((ids == tokenizer.unknown_id).sum())
    return tokens, unknowns


def figures(
    tokenizers: list[Tokenizer], text: str, checkpoint: Callable[[], None] = lambda: None
) -> list[Figures]:
    words = unspaced = 0
    for start in range(0, len(text), 50_000):
        checkpoint()
        words += count_words(text[start : start + 50_000], text[max(0, start - 1) : start])
        unspaced += count_unspaced(text[start : start + 50_000])
    size = len(text.encode("utf-8", "replace"))
    rows = []
    for tokenizer in tokenizers:
        tokens, unknowns = _tally(tokenizer, text, checkpoint)
        ratios = (tokens_per_word(tokens, words, unspaced), size / tokens if tokens else None)
        rows.append(Figures(tokenizer.name, tokens, *ratios, unknowns, tokenizer.size))
    return rows


def side_by_side(tokenizers: list[Tokenizer], text: str) -> list[Cutting]:
    """A token is agreed if every tokenizer has one for the same characters, white space aside."""
    encoded = [tokenizer.tokenize(text) for tokenizer in tokenizers]
    ranges = [list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)) for tokens in encoded]
    cores = [[_without_spaces(text, *pair) for pair in pairs] for pairs in ranges]
    return [
        Cutting(
            tokenizer,
            tokens.ids.tolist(),
            pairs,
            [len({other.count(core) for other in cores}) == 1 for core in own],
        )
        for tokenizer, tokens, pairs, own in zip(tokenizers, encoded, ranges, cores, strict=True)
    ]


def _without_spaces(text: str, start: int, end: int) -> tuple[int, int]:
    core = text[start:end].strip()
    return (first := text.index(core, start), first + len(core)) if core else (start, end)


def language_costs(tokenizer: Tokenizer) -> list[LanguageCost]:
    """Cheapest first, each as a multiple of English."""
    texts = passages()
    tallies = {language: _tally(tokenizer, text) for language, text in texts.items()}
    english = max(1, tallies["English"][0])
    costs = [
        LanguageCost(name, tokens, tokens / english, unknowns, texts[name])
        for name, (tokens, unknowns) in tallies.items()
    ]
    return sorted(costs, key=lambda cost: cost.tokens)
