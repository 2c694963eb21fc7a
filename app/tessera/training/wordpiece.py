"""WordPiece: merge the pair whose parts are most tied to each other.

The score is count(ab) / (count(a) · count(b)), so q + u can beat a far more frequent e + r.
A piece that continues a word is marked ##: `hugs` starts as h ##u ##g ##s.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tessera.training.history import CONTINUATION, MergeStep
from tessera.training.pairs import Pair, Pairs
from tessera.training.ranking import Ranking


def wordpiece_steps(pairs: Pairs, min_count: int) -> Iterator[MergeStep]:
    """Yields each merge, until no pair occurs `min_count` times."""
    pairs_with: defaultdict[int, set[Pair]] = defaultdict(set)

    def score(pair: Pair) -> float:
        left, right = pair
        return pairs.counts[pair] / (pairs.token_counts[left] * pairs.token_counts[right])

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
        yield step


def _join(left: str, right: str) -> str:
    return left + right.removeprefix(CONTINUATION)
