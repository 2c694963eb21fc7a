"""The two searches that can be mistyped: ID ranges and regular expressions."""

import math
import re
import time
import warnings
from collections.abc import Callable
from functools import partial
from itertools import compress

import regex

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.patterns import calls_itself

_ID_RANGE = re.compile(r"\s*+(?P<low>\d{1,18})?\s*+(?P<dash>-|–|\.\.|:|to)?\s*+(?P<high>\d{1,18})?\s*")
_BEYOND_EVERY_ID = 2**40

_SECONDS = 2.0
_BATCH = 2000
# A tame pattern cannot run away on a text of up to this length.
_SAFE_LENGTH = 1024
_MOST_TAME_CHOICES = 2
_CHOICE = re.compile(r"[*+?|]|\{\d|\{,")
# A repeated group, a group with options, or fuzzy matching.
_WILD = re.compile(r"\)[*+{]|\(\?|[eids]<")
_COUNTED_REPEAT = re.compile(r"\{(\d{1,9})")
_MOST_REPEATS = 20_000


def id_range(search: str) -> tuple[int, int]:
    """The lowest and highest ID that a search asks for. Either end of a range can be left open."""
    match = _ID_RANGE.fullmatch(search.replace(",", ""))
    if not match or (match["high"] and not match["dash"]):
        raise TesseraError(tr("Type one ID, such as 464, or a range, such as 100-200."))
    low = int(match["low"] or 0)
    if match["low"] and not match["dash"]:
        return low, low
    high = int(match["high"] or _BEYOND_EVERY_ID)
    return min(low, high), max(low, high)


def regex_matches(search: str, texts: list[str], longest: int) -> list[int]:
    """The places of the texts that a regular expression matches. `longest` is the greatest length."""
    pattern = _compile(search)
    # Timing each row costs more than matching it, so it is kept for patterns that could run away.
    untimed = _quickest_search(pattern) if _is_tame(search) else None
    timed = partial(_search_until, pattern, time.monotonic() + _SECONDS)
    rows: list[int] = []
    try:
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            if untimed and (longest <= _SAFE_LENGTH or max(map(len, batch)) <= _SAFE_LENGTH):
                found = map(untimed, batch)
            else:
                found = map(timed, batch)
            rows += compress(range(start, start + _BATCH), found)
    except TimeoutError:
        raise _too_slow() from None
    return rows


def _compile(search: str) -> "regex.Pattern[str]":
    if calls_itself(search):
        raise TesseraError(tr("A regular expression that calls itself, as with (?R), cannot be used here."))
    # The library writes counted repeats out in full while compiling, which no time limit covers.
    repeats = math.prod(max(1, int(times)) for times in _COUNTED_REPEAT.findall(search))
    if repeats > _MOST_REPEATS:
        raise _too_slow()
    try:
        return regex.compile(search)
    except (regex.error, ValueError, OverflowError, RecursionError) as error:
        raise TesseraError(tr("That is not a regular expression: {cause}.").format(cause=error)) from error


def _too_slow() -> TesseraError:
    return TesseraError(tr("That regular expression takes too long. Try one with fewer repeats."))


def _is_tame(search: str) -> bool:
    return len(_CHOICE.findall(search)) <= _MOST_TAME_CHOICES and not _WILD.search(search)


def _quickest_search(pattern: "regex.Pattern[str]") -> Callable[[str], object]:
    """Python's own search, unless the pattern has what only the larger library knows, such as \\p{L}."""
    if "[:" in pattern.pattern:
        return pattern.search
    try:
        with warnings.catch_warnings(action="error"):
            return re.compile(pattern.pattern).search
    except (re.error, FutureWarning):
        return pattern.search


def _search_until(pattern: "regex.Pattern[str]", deadline: float, text: str) -> object:
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return pattern.search(text, timeout=left, concurrent=True)
