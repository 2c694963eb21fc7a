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
    def score(pair: Pair) -> float:
        return pairs.counts[pair] / (pairs.token_counts[pair[0]] * pairs.token_counts[pair[1]])

    pairs_with: defaultdict[int, set[Pair]] = defaultdict(set)

    def remember(new_pairs: Iterable[Pair]) -> None:
        for pair in new_pairs:
            pairs_with[pair[0]].add(pair)
            pairs_with[pair[1]].add(pair)

    remember(pairs.counts)
    ranking = Ranking(pairs, score, min_count)
    while merged := ranking.merge_best(lambda left, right: left + right.removeprefix(CONTINUATION)):
        step, pair, new_pairs = merged
        remember(new_pairs)
        # Both parts are rarer now, which raises the score of every other pair that has one of them.
        for token in pair:
            pairs_with[token] = {other for other in pairs_with[token] if pairs.counts[other] >= min_count}
        ranking.offer(new_pairs | pairs_with[pair[0]] | pairs_with[pair[1]])
        yield step
