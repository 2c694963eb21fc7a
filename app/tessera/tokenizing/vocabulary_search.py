"""The two searches that can be mistyped: ID ranges and regular expressions."""

import math
import re
import time
import warnings
from functools import partial
from itertools import compress

import regex

from tessera.errors import TesseraError
from tessera.tokenizing.patterns import calls_itself

_SECONDS = 2.0
_BATCH = 2000
_SAFE_LENGTH = 1024


def id_range(search: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*+(\d{1,18})?\s*+(-|–|\.\.|:|to)?\s*+(\d{1,18})?\s*", search.replace(",", ""))
    if not match or (match[3] and not match[2]):
        raise TesseraError("Type one ID, such as 464, or a range, such as 100-200.")
    low = int(match[1] or 0)
    high = int(match[3] or 2**40) if match[2] or not match[1] else low
    return min(low, high), max(low, high)


def regex_matches(search: str, texts: list[str], longest: int) -> list[int]:
    """`longest` is the length of the longest text."""
    too_slow = TesseraError("That regular expression takes too long. Try one with fewer repeats.")
    if calls_itself(search):
        raise TesseraError("A regular expression that calls itself, as with (?R), cannot be used here.")
    # The library writes counted repeats out in full while compiling, which no time limit covers.
    if math.prod(max(1, int(times[:9])) for times in re.findall(r"\{(\d+)", search)) > 20_000:
        raise too_slow
    try:
        pattern = regex.compile(search)
    except (regex.error, ValueError, OverflowError, RecursionError) as error:
        raise TesseraError(f"That is not a regular expression: {error}.") from error
    # Timing each row costs more than matching it, so it is kept for patterns that could run away.
    tame = len(re.findall(r"[*+?|]|\{\d|\{,", search)) <= 2 and not re.search(r"\)[*+{]|\(\?|[eids]<", search)
    quick = pattern.search
    if tame and "[:" not in search:
        try:
            with warnings.catch_warnings(action="error"):
                quick = re.compile(search).search  # type: ignore[assignment]
        except (re.error, FutureWarning):
            pass  # it uses \p{…} or the like, which only the larger library knows
    deadline = time.monotonic() + _SECONDS
    rows: list[int] = []
    try:
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            safe = tame and (longest <= _SAFE_LENGTH or max(map(len, batch)) <= _SAFE_LENGTH)
            match = quick if safe else partial(_search_until, pattern, deadline)
            rows += compress(range(start, start + _BATCH), map(match, batch))
    except TimeoutError:
        raise too_slow from None
    return rows


def _search_until(pattern: "regex.Pattern[str]", deadline: float, text: str) -> object:
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return pattern.search(text, timeout=left, concurrent=True)
