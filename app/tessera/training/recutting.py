"""A text as a run cuts it at every size, worked out once, so that showing any one size is a look-up.

A word's cut stays the same until the last learned of its tokens is taken away. So a word has only
a few cuts, however many sizes there are.
"""

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tessera.tokenizing.spelling import from_byte_glyphs
from tessera.training.corpus import split_words
from tessera.training.history import CONTINUATION, History
from tessera.training.options import Algorithm, Units

UNKNOWN_ID = 0
# What Hugging Face's Unigram takes off its lowest score for a symbol that it does not know.
_UNKNOWN_PENALTY = 10.0


class CutToken(NamedTuple):
    # Spelled as in tokenizer.json. For the unknown token, this is the text that was lost.
    spelling: str
    id: int
    is_unknown: bool = False
    starts_word: bool = False


class WordCuts(NamedTuple):
    """A word's cuts from the finest on, and how many learned tokens each one needs."""

    needs: list[int]
    cuts: list[list[CutToken]]

    def at(self, learned: int) -> list[CutToken]:
        return self.cuts[bisect_right(self.needs, learned) - 1]


class CutText(NamedTuple):
    words: list[WordCuts]

    def at(self, learned: int) -> list[CutToken]:
        tokens = []
        for word in self.words:
            first, *rest = word.at(learned)
            tokens += [first._replace(starts_word=True), *rest]
        return tokens


def bytes_of(history: History, spelling: str) -> bytes:
    """The text that a token or a word of the history stands for."""
    if history.options.units is Units.BYTES:
        return from_byte_glyphs(spelling)
    return spelling.replace(history.marker, " ").encode("utf-8", "replace")


class Recutter:
    def __init__(self, history: History) -> None:
        self._history = history
        self._ids = history.token_ids
        self._first_learned = history.first_id + len(history.alphabet)
        self._longest = max(map(len, self._ids), default=1)
        self._unknown_score = min(history.scores.values(), default=0) - _UNKNOWN_PENALTY

    def words_of(self, text: str) -> list[str]:
        return [self._history.spelled(word) for word in split_words(text, self._history.options.split)]

    def text_cuts(self, text: str, checkpoint: Callable[[], None] = lambda: None) -> CutText:
        words = []
        for word in self.words_of(text):
            checkpoint()
            words.append(self.word_cuts(word))
        return CutText(words)

    def word_cuts(self, word: str) -> WordCuts:
        match self._history.options.algorithm:
            case Algorithm.BPE:
                return self._by_replaying(word)
            case Algorithm.WORDPIECE:
                return self._by_taking_away(partial(self._longest_matches, word))
            case Algorithm.UNIGRAM:
                return self._by_taking_away(partial(self._likeliest_cut, word))

    def _by_replaying(self, word: str) -> WordCuts:
        found = WordCuts([], [])
        needed = 0
        for rank, tokens in self._history.replay(word, len(self._history.steps)):
            if rank is not None:
                needed = max(needed, rank + 1)
            found.needs.append(needed)
            found.cuts.append([self._token(token) for token in tokens])
        return found

    def _by_taking_away(self, cut_below: Callable[[int], list[CutToken]]) -> WordCuts:
        """Cut with every ID, then without the highest that was used, and so on down to the alphabet."""
        found = WordCuts([], [])
        limit = self._first_learned + len(self._history.learned_tokens)
        while limit >= self._first_learned:
            cut = cut_below(limit)
            limit = max(token.id for token in cut)
            found.needs.insert(0, max(0, limit + 1 - self._first_learned))
            found.cuts.insert(0, cut)
        return found

    def _token(self, spelling: str) -> CutToken:
        if spelling in self._ids:
            return CutToken(spelling, self._ids[spelling])
        return CutToken(spelling, UNKNOWN_ID, is_unknown=True)

    def _longest_matches(self, word: str, limit: int) -> list[CutToken]:
        tokens = []
        start = 0
        while start < len(word):
            prefix = CONTINUATION if start else ""
            for end in range(min(len(word), start + self._longest), start, -1):
                if self._ids.get(prefix + word[start:end], limit) < limit:
                    break
            else:
                return [CutToken(word, UNKNOWN_ID, is_unknown=True)]
            tokens.append(self._token(prefix + word[start:end]))
            start = end
        return tokens

    def _likeliest_cut(self, word: str, limit: int) -> list[CutToken]:
        """Viterbi's method. Of two equal cuts, the one with the longer last piece wins."""
        scores = self._history.scores
        totals = [0.0] + [-math.inf] * len(word)
        starts = [0] * len(totals)
        for end in range(1, len(totals)):
            for start in range(max(0, end - self._longest), end):
                piece = word[start:end]
                if self._ids.get(piece, limit) < limit:
                    total = totals[start] + scores.get(piece, 0)
                elif len(piece) == 1:
                    total = totals[start] + self._unknown_score
                else:
                    continue
                if total > totals[end]:
                    totals[end] = total
                    starts[end] = start
        return self._traced_back(word, starts)

    def _traced_back(self, word: str, starts: list[int]) -> list[CutToken]:
        tokens: list[CutToken] = []
        end = len(word)
        while end:
            token = self._token(word[starts[end] : end])
            if token.is_unknown and tokens and tokens[-1].is_unknown:
                # Unigram makes one token of unknown symbols that stand together.
                token = token._replace(spelling=token.spelling + tokens.pop().spelling)
            tokens.append(token)
            end = starts[end]
        return tokens[::-1]
