r"""Judge a splitting pattern by its branches, the alternatives between its bars.

Makers build their patterns from much the same branches. None of those listed here looks behind, or
carries a match from a letter or digit into white space or punctuation. So neither does any pattern
that is made only of them, in whatever order. A pattern with another branch is not judged.
"""

from tessera.tokenizing.patterns import CONTRACTIONS, LEAD, LOWER, UPPER, any_of

_ENDINGS = [
    *("'s", "'t", "'re", "'ve", "'m", "'ll", "'d"),
    CONTRACTIONS,
    "'(?:[sdmt]|ll|ve|re)",
    "'(?i:[sdmt]|ll|ve|re)",
    "(?:'[sS]|'[tT]|'[rR][eE]|'[vV][eE]|'[mM]|'[lL][lL]|'[dD])",
]
_WORDS = [
    r" ?\p{L}+",
    r" ?\p{L}++",
    rf"{LEAD}\p{{L}}+",
    rf"{LEAD}+\p{{L}}+",
    rf"{LEAD}+\p{{L}}++",
    rf"{LEAD}[\p{{L}}\p{{M}}]+",
    f"{LEAD}{UPPER}*{LOWER}+",
    f"{LEAD}{UPPER}+{LOWER}*",
    f"{LEAD}{UPPER}*{LOWER}+{CONTRACTIONS}?",
    f"{LEAD}{UPPER}+{LOWER}*{CONTRACTIONS}?",
    # DeepSeek's.
    r"[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+",
    r"""[!"#$%&'()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+""",
    "[一-龥぀-ゟ゠-ヿ]+",
]
_NUMBERS = [
    r"\p{N}",
    r"\p{N}{1}",
    r"\p{N}+",
    r"\p{N}{1,2}",
    r"\p{N}{1,3}",
    r"\p{N}{1,3}+",
    r" ?\p{N}+",
    r" ?\p{N}++",
    "[0-9]",
    "[0-9][0-9][0-9]",
]
# Each of these matches at any punctuation mark.
_SIGNS = [
    r" ?[^\s\p{L}\p{N}]+",
    r" ?[^\s\p{L}\p{N}]++",
    r" ?[^\s\p{L}\p{N}\r\n]+",
    r" ?[^\s\p{L}\p{N}]+[\r\n]*",
    r" ?[^\s\p{L}\p{N}]++[\r\n]*",
    r" ?[^\s\p{L}\p{N}]++[\r\n]*+",
    r" ?[^\s\p{L}\p{N}]+[\r\n/]*",
    r" ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*",
    r" ?[\p{P}\p{S}]+[\r\n]*",
]
_ANY_SPACE = [r"\s", r"\s+"]
_SOME_SPACES = [r"\s*[\r\n]", r"\s*[\r\n]+", r"\s+(?!\S)", r"\s++$", r"\s+\z"]
_KNOWN = [*_ENDINGS, *_WORDS, *_NUMBERS, *_SIGNS, *_ANY_SPACE, *_SOME_SPACES]


def stays_within_words(pattern: str) -> bool:
    """Whether it is known that no match reaches across a word's end, or depends on what lies there."""
    return bool(_known_branches(pattern))


def splits_at_word_ends(pattern: str) -> bool:
    """Whether it stays within words, and also starts a match at whatever ends one."""
    branches = _known_branches(pattern)
    return not branches.isdisjoint(_SIGNS) and not branches.isdisjoint(_ANY_SPACE)


def _known_branches(pattern: str) -> set[str]:
    """The pattern's branches, or none unless all are known."""
    spelled_out = pattern.replace("\r", r"\r").replace("\n", r"\n")
    branches = any_of(_KNOWN).findall(spelled_out)
    if "|".join(branches) != spelled_out:
        return set()
    return set(branches)
