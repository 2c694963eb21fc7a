"""Where a text's tokens go, and what cleaning it up would save."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import regex

from tessera.documents.clean_ups import CLEAN_UPS
from tessera.indexing.positions import Edit, apply_edits
from tessera.tokenizing.cuts import SPACE_AFTER_WORDS
from tessera.tokenizing.protocol import Tokenizer

_WORD = regex.compile(
    r" ?[\p{L}--[\p{Han}\p{Hiragana}\p{Thai}]][[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Thai}]]*", regex.V1
)


class WordCost(NamedTuple):
    word: str
    uses: int
    tokens: int
    is_name: bool


class Saving(NamedTuple):
    name: str
    edits: list[Edit]
    tokens: int


def costly_words(
    tokenizer: Tokenizer, text: str, checkpoint: Callable[[], None] = lambda: None
) -> list[WordCost]:
    """Dearest in all first. A name is a capitalised word that the text never has in lower case."""
    forms: Counter[str] = Counter()
    for part in SPACE_AFTER_WORDS.split(text, 20_000):
        checkpoint()
        forms.update(_WORD.findall(part))
    uses: Counter[str] = Counter()
    tokens: Counter[str] = Counter()
    for form, count in forms.items():
        checkpoint()
        uses[form.lstrip()] += count
        tokens[form.lstrip()] += count * len(tokenizer.encode(form, continues=form[0] == " "))
    return [
        WordCost(word, uses[word], total, len(word) > 1 and word.istitle() and word.lower() not in uses)
        for word, total in tokens.most_common()
    ]


def clean_up_savings(text: str, count: Callable[[str], int]) -> list[Saving]:
    """Each saving is measured, by counting the whole text with and without the change."""
    before, savings = count(text), []
    for name, find in CLEAN_UPS.items():
        edits = list(find(text))
        savings.append(Saving(name, edits, before - count(apply_edits(text, edits)) if edits else 0))
    return savings
