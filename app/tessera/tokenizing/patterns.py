"""The splitting patterns that belong to published vocabularies. Their makers define them."""

import re
from collections.abc import Iterable

CONTRACTIONS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
LEAD = r"[^\r\n\p{L}\p{N}]?"
UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"


def _letter_runs(digits: str) -> str:
    return rf"{CONTRACTIONS}|{LEAD}\p{{L}}+|{digits}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}"


def _cased_runs(suffix: str, digits: str) -> str:
    words = f"{LEAD}{UPPER}*{LOWER}+{suffix}|{LEAD}{UPPER}+{LOWER}*{suffix}"
    return rf"{words}|{digits}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}"


PATTERNS = {
    "gpt2": r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s",
    "cl100k": (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
        r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s"
    ),
    "o200k": _cased_runs(CONTRACTIONS + "?", r"\p{N}{1,3}"),
    "llama3": _letter_runs(r"\p{N}{1,3}"),
    "qwen": _letter_runs(r"\p{N}"),
    "tekken": _cased_runs("", r"\p{N}"),
}

# The same three for Hugging Face's engine, where {1,3}+ and $ mean something else.
FOR_TOKENIZERS = {
    "gpt2": r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "cl100k": PATTERNS["llama3"].replace(_SPACES, rf"\s+\z|{_SPACES}"),
    "o200k": PATTERNS["o200k"],
}


NEVER_MATCHES = re.compile("(?!)")


def any_of(spellings: Iterable[str]) -> re.Pattern[str]:
    """A pattern that matches the longest of the spellings that it can."""
    longest_first = sorted(spellings, key=len, reverse=True)
    if not longest_first:
        return NEVER_MATCHES
    return re.compile("|".join(map(re.escape, longest_first)))


def calls_itself(pattern: str) -> bool:
    """Whether a pattern has (?R), (?1) or their like.

    With those, the regex module can fill the memory before any time limit ends.
    """
    return bool(re.search(r"(?<!\\)(?:\\\\)*\(\?(?:R|[+-]?\d|&|P[>&])", pattern))


def for_python(pattern: str) -> str:
    """A pattern, or the one so named, for the regex module, whose $ also matches before a last newline."""
    return PATTERNS.get(pattern, pattern).replace("++$", r"++\Z")
