"""WordPiece: merge the pair whose parts are most tied to each other.

By the plain ratio, count(ab) / (count(a) · count(b)), q + u beats a far more frequent e + r. On a real
corpus that spends the vocabulary on rarities, so the likelihood score also weighs how often a pair occurs.
A piece that continues a word is marked ##: `hugs` starts as h ##u ##g ##s.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tessera.training.history import CONTINUATION, MergeStep
from tessera.training.options import Score
from tessera.training.pairs import Pair, Pairs
from tessera.training.ranking import Ranking


def pair_score(kind: Score, together: int, left: int, right: int, total: int) -> float:
    """A pair's score, from its own count, those of its two parts, and that of all tokens."""
    if kind is Score.RATIO:
        return together / (left * right)
    return together * math.log(together * total / (left * right))


def wordpiece_steps(pairs: Pairs, min_count: int, kind: Score) -> Iterator[MergeStep]:
    """Yields each merge, until no pair occurs `min_count` times."""
    pairs_with: defaultdict[int, set[Pair]] = defaultdict(set)

    def score(pair: Pair) -> float:
        left, right = pair
        counts = pairs.token_counts
        return pair_score(kind, pairs.counts[pair], counts[left], counts[right], pairs.total)

    def remember(new_pairs: Iterable[Pair]) -> None:
        for pair in new_pairs:
            left, right = pair
            pairs_with[left].add(pair)
            pairs_with[right].add(pair)

    remember(pairs.counts)
    ranking = Ranking(pairs, score, min_count)
    while merged := ranking.merge_best(_join):
        step, (left, right), new_pairs = merged
        remember(new_pairs)
        # Both parts are rarer now, which raises the score of every other pair that has one of them.
        for token in (left, right):
            pairs_with[token] = {other for other in pairs_with[token] if pairs.counts[other] >= min_count}
        ranking.offer(new_pairs | pairs_with[left] | pairs_with[right])
        if kind is Score.LIKELIHOOD:
            ranking.demote_leaders()
        yield step


def _join(left: str, right: str) -> str:
    return left + right.removeprefix(CONTINUATION)
