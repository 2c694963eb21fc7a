"""Byte-pair encoding: again and again, merge the most frequent pair of neighbours.

hug ×10, pug ×5, hugs ×5     65 tokens
u + g occurs 20 times        h ug, p ug, h ug s     45 tokens
h + ug occurs 15 times       hug, p ug, hug s       30 tokens
"""

import operator
from collections.abc import Iterator

from tessera.training.history import MergeStep
from tessera.training.pairs import Pairs
from tessera.training.ranking import Ranking


def bpe_steps(pairs: Pairs, min_count: int) -> Iterator[MergeStep]:
    """Yields each merge, until no pair occurs `min_count` times."""
    ranking = Ranking(pairs, score=pairs.counts.__getitem__, min_count=min_count)
    while merged := ranking.merge_best(join=operator.add):
        step, _, new_pairs = merged
        ranking.offer(new_pairs)
        yield step
