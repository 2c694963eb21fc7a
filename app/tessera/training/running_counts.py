"""How often each token stands in the corpus, after any number of a run's merges."""

from bisect import bisect_right
from collections import Counter

from tessera.training.history import History, starting_symbols


class RunningCounts:
    """Worked out from the starting counts, as each join takes one of both parts and saves one token.

    A history of the first release has no starting counts. Unless it has every word, its symbols' counts
    are then unknown.
    """

    def __init__(self, history: History) -> None:
        # For each token, the positions at which its count changed, and what it became.
        self._positions: dict[str, list[int]] = {}
        self._counts: dict[str, list[int]] = {}
        for symbol, count in _starting_counts(history).items():
            self._begin(symbol, 0, count)
        before = history.start_tokens
        for position, step in enumerate(history.steps, 1):
            joins = before - step.tokens_left
            before = step.tokens_left
            self._add(step.left, position, -joins)
            self._add(step.right, position, -joins)
            if step.token in self._counts:
                self._add(step.token, position, joins)
            else:
                self._begin(step.token, position, joins)

    def at(self, token: str, position: int) -> int | None:
        """The count after `position` merges. None if it is unknown, or the token is yet to be made."""
        changes = bisect_right(self._positions.get(token, ()), position)
        return self._counts[token][changes - 1] if changes else None

    def _begin(self, token: str, position: int, count: int) -> None:
        self._positions[token] = [position]
        self._counts[token] = [count]

    def _add(self, token: str, position: int, change: int) -> None:
        if counts := self._counts.get(token):
            self._positions[token].append(position)
            counts.append(counts[-1] + change)


def _starting_counts(history: History) -> dict[str, int]:
    if history.symbol_counts:
        return dict(zip(history.alphabet, history.symbol_counts, strict=True))
    if not history.whole_corpus:
        return {}
    counts: Counter[str] = Counter()
    for word, count in history.whole_corpus.items():
        for symbol in starting_symbols(word, history.options):
            counts[symbol] += count
    return {symbol: counts[symbol] for symbol in history.alphabet}
