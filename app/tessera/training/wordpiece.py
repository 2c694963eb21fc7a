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
from tessera.training.pairs import CountedPair, CountedToken, Pairs
from tessera.training.score_ranking import ScoreRanking


def pair_score(kind: Score, together: int, left: int, right: int, total: int) -> float:
    """A pair's score, from its own count, those of its two parts, and that of all tokens."""
    if kind is Score.RATIO:
        return together / (left * right)
    return together * math.log(together * total / (left * right))


def wordpiece_steps(pairs: Pairs, min_count: int, kind: Score) -> Iterator[MergeStep]:
    """Yields each merge, until no pair occurs `min_count` times and scores above 0."""
    pairs_with: defaultdict[CountedToken, list[CountedPair]] = defaultdict(list)

    def score(pair: CountedPair) -> float:
        return pair_score(kind, pair.count, pair.left.count, pair.right.count, pairs.total)

    def remember(new_pairs: Iterable[CountedPair]) -> None:
        for pair in new_pairs:
            pairs_with[pair.left].append(pair)
            pairs_with[pair.right].append(pair)

    remember(pairs.starting_pairs)
    ranking = ScoreRanking(pairs, score, min_count)
    while ranked := ranking.take_best():
        pair, (best, *rivals) = ranked
        token = best.left + best.right.removeprefix(CONTINUATION)
        word = pairs.first_word(pair)
        new_pairs = pairs.merge(pair, token)
        # Both parts are rarer now, which raises the score of every other pair that has one of them.
        for part in (pair.left, pair.right):
            pairs_with[part] = [other for other in pairs_with[part] if other.count >= min_count]
            ranking.offer(pairs_with[part])
        remember(new_pairs)
        ranking.offer(new_pairs)
        yield MergeStep(*best, token, pairs.total, word, rivals)
