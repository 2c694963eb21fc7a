"""Words as a writer counts them: `stop—go` is two, a lone dash is none, and `don't` is one."""

import re
import unicodedata
from collections.abc import Iterator

# Chinese and Japanese put no spaces between words. Like word processors, count each character.
_IDEOGRAPHS = "\u3041-\u3096\u30a1-\u30fa\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# These are compiled at their first use, as such wide ranges would delay the start by 10 ms.
_UNSPACED = f"[{_IDEOGRAPHS}\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]"
_SEPARATORS = "\\s—–―…，。、！？"
_WORD = f"[{_IDEOGRAPHS}]|[^\\W_][^{_SEPARATORS}{_IDEOGRAPHS}]*"
# A text needs this many words for each unspaced character, or its tokens a word mean nothing.
_WORDS_PER_UNSPACED = 10


def count_words(text: str, lead: str = "") -> int:
    """Count a text's words. `lead` is the character before it, so that a word cut in two counts once."""
    return len(re.findall(_WORD, lead + text)) - len(re.findall(_WORD, lead))


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word starts and ends, without the punctuation after it."""
    for word in re.finditer(_WORD, text):
        start, end = word.span()
        while unicodedata.category(text[end - 1])[0] in "PS":
            end -= 1
        yield start, end


def count_unspaced(text: str) -> int:
    """Characters of scripts that do not separate their words."""
    return 0 if text.isascii() else len(re.findall(_UNSPACED, text))


def tokens_per_word(tokens: int, words: int, unspaced: int) -> float | None:
    """The ratio, or None where too much of the text has no words to go by."""
    if not words or unspaced * _WORDS_PER_UNSPACED > words:
        return None
    return tokens / words
