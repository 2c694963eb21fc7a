"""Where a text's tokens go, and what cleaning it up would save."""

import collections
from enum import Enum, auto
from typing import NamedTuple

import regex

from tessera.documents.clean_ups import CLEAN_UPS
from tessera.documents.manuscript import Manuscript
from tessera.indexing.positions import Edit, apply_edits
from tessera.indexing.tally import Tally
from tessera.tokenizing.counters import Checkpoint, Counter, carry_on
from tessera.tokenizing.cuts import SPACE_AFTER_WORDS

_WORD = regex.compile(
    r" ?[\p{L}--[\p{Han}\p{Hiragana}\p{Thai}]][[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Thai}]]*", regex.V1
)
_CHARACTERS_AT_A_TIME = 20_000
# A word that averages this many tokens is usually cut in pieces.
_SEVERAL_TOKENS = 1.5


class WordGroup(Enum):
    OF_SEVERAL_TOKENS = auto()
    NAMES = auto()
    ALL = auto()


class WordCost(NamedTuple):
    word: str
    uses: int
    tokens: int
    is_name: bool

    @property
    def tokens_each(self) -> float:
        return self.tokens / self.uses

    def is_in(self, group: WordGroup) -> bool:
        if group is WordGroup.NAMES:
            return self.is_name
        if group is WordGroup.OF_SEVERAL_TOKENS:
            return self.tokens_each >= _SEVERAL_TOKENS
        return True


class Saving(NamedTuple):
    name: str
    edits: list[Edit]
    tokens: int


def costly_words(counter: Counter, text: str, checkpoint: Checkpoint = carry_on) -> list[WordCost]:
    """Dearest in all first. A name is a capitalised word that the text never has in lower case."""
    forms: collections.Counter[str] = collections.Counter()
    for part in SPACE_AFTER_WORDS.split(text, _CHARACTERS_AT_A_TIME):
        checkpoint()
        forms.update(_WORD.findall(part))
    uses: collections.Counter[str] = collections.Counter()
    tokens: collections.Counter[str] = collections.Counter()
    for form, times in forms.items():
        checkpoint()
        word = form.lstrip()
        uses[word] += times
        tokens[word] += times * counter.count_part(form, continues=form != word)
    costs = []
    for word, total in tokens.most_common():
        is_name = len(word) > 1 and word.istitle() and word.lower() not in uses
        costs.append(WordCost(word, uses[word], total, is_name))
    return costs


def clean_up_savings(
    counter: Counter, manuscript: Manuscript, checkpoint: Checkpoint = carry_on
) -> list[Saving]:
    """Each saving is measured, by counting the whole text with and without the change."""
    text = manuscript.text
    before = Tally(counter).of(text, checkpoint)
    savings = []
    for name, find in CLEAN_UPS.items():
        edits = list(find(text, manuscript.file_starts))
        after = before.of(apply_edits(text, edits), checkpoint)
        savings.append(Saving(name, edits, before.total - after.total))
    return savings
