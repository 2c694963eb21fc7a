"""Try a tokenizer's cuts against a whole encode before trusting them.

A rule is reasoned from the steps that a file lists, and a file can combine them in ways that nobody
foresaw. The trial only takes cuts away: passing it would not prove an unknown step safe.
"""

from collections.abc import Sequence

from tessera.errors import TesseraError
from tessera.tokenizing.cuts import NO_CUTS, CutRule
from tessera.tokenizing.protocol import Tokenizer

# What can come before a cut: words, numbers, other scripts, and letters that normalisers rewrite.
_WORDS = ("the", "of", "a", "It's", "HTTP", "1", "1851", "café", "ΟΔΟΣ", "我们", "ﬃ", "½", "end.")
# What can follow the character after a cut.
_SEQUELS = ("", " ", "\n", "”\n\n", "2 ")
_MOST_ADDED_WORDS = 24


def cuts_that_hold(tokenizer: Tokenizer, added_words: Sequence[str]) -> CutRule:
    """The tokenizer's rule, less each character before which a cut changed the IDs of a trial text."""
    rule = tokenizer.cuts
    words = [*_WORDS, *_spread(added_words)]
    try:
        held = [char for char in rule.before if _holds(tokenizer, CutRule(char, rule.after), words)]
    except TesseraError:
        return NO_CUTS
    return CutRule("".join(held), rule.after) if held else NO_CUTS


def _spread(added_words: Sequence[str]) -> Sequence[str]:
    """A few from all along the list, as some files add thousands."""
    return added_words[:: len(added_words) // _MOST_ADDED_WORDS + 1]


def _holds(tokenizer: Tokenizer, rule: CutRule, words: list[str]) -> bool:
    text = "".join(word + rule.before + sequel for sequel in _SEQUELS for word in words)
    ids: list[int] = []
    for number, part in enumerate(rule.split(text, 1)):
        ids += tokenizer.encode(part, continues=number > 0).tolist()
    return bool(ids == tokenizer.encode(text).tolist())
