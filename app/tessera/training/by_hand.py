"""Merging by hand: the player chooses each pair, and BPE plays the same corpus as the rival."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from tessera.training.corpus import Corpus
from tessera.training.history import History, MergeStep
from tessera.training.options import Options
from tessera.training.trainer import train

Neighbours = tuple[str, str]


class Seam(NamedTuple):
    """Where two neighbours meet: the number of their word, and the left one's place in it."""

    word: int
    place: int


class Share(NamedTuple):
    """What one word adds to a pair's count."""

    word: int
    places: int
    repeats: int


class PairTally(NamedTuple):
    pair: Neighbours
    seams: list[Seam]
    shares: list[Share]
    occurrences: int
    # Fewer than the occurrences where the pair overlaps itself, as z + z does in zzz.
    saving: int


class HandGame:
    """A small corpus and the merges that a player has made in it.

    Of the options, only the units and the split matter: whatever they train, the rival is BPE.
    A token that is in `known_ids` keeps that ID, and so the colour that it has elsewhere.
    """

    def __init__(self, corpus: Corpus, options: Options, known_ids: Mapping[str, int] | None = None) -> None:
        # The player may merge any pair for as long as there is one, so the rival may too.
        most_merges = sum(map(len, corpus.words))
        self.rival: History = train(
            corpus, Options(units=options.units, split=options.split, merges=most_merges, min_count=1)
        )
        self.repeats = list(corpus.words.values())
        self.steps: list[MergeStep] = []
        self._states = [[list(word) for word in corpus.words]]
        self._ids = {**self.rival.token_ids, **(known_ids or {})}

    @property
    def words(self) -> list[list[str]]:
        """Each distinct word's tokens as they now stand."""
        return self._states[-1]

    @property
    def tokens_left(self) -> int:
        return self.steps[-1].tokens_left if self.steps else self.rival.start_tokens

    @property
    def rival_steps(self) -> list[MergeStep]:
        """As many of BPE's merges as the player has made, unless it ran out of pairs sooner."""
        return self.rival.steps[: len(self.steps)]

    @property
    def rival_tokens_left(self) -> int:
        return self.rival.tokens_after(len(self.rival_steps))

    def id_of(self, token: str) -> int:
        """A token that only the player has made takes a new ID, and keeps it after an undo."""
        if token not in self._ids:
            self._ids[token] = max(self._ids.values()) + 1
        return self._ids[token]

    def seams(self) -> list[Seam]:
        """Every place where a merge could be made, in reading order."""
        return [
            Seam(word, place) for word, tokens in enumerate(self.words) for place in range(len(tokens) - 1)
        ]

    def pair_at(self, seam: Seam) -> Neighbours:
        tokens = self.words[seam.word]
        return tokens[seam.place], tokens[seam.place + 1]

    def tally(self, pair: Neighbours) -> PairTally:
        seams = [seam for seam in self.seams() if self.pair_at(seam) == pair]
        places_by_word = Counter(seam.word for seam in seams)
        shares = [Share(word, places, self.repeats[word]) for word, places in places_by_word.items()]
        rule = _rule_for(pair)
        return PairTally(
            pair=pair,
            seams=seams,
            shares=shares,
            occurrences=sum(share.places * share.repeats for share in shares),
            saving=sum(len(rule.places_in(self.words[share.word])) * share.repeats for share in shares),
        )

    def most_frequent(self) -> Neighbours | None:
        """The pair that BPE would choose here. A tie goes to the one that occurs first."""
        counts: Counter[Neighbours] = Counter()
        for tokens, repeats in zip(self.words, self.repeats, strict=True):
            for pair in pairwise(tokens):
                counts[pair] += repeats
        return max(counts, key=counts.__getitem__, default=None)

    def merge(self, pair: Neighbours) -> None:
        """Join the pair everywhere, from left to right."""
        tally = self.tally(pair)
        if not tally.seams:
            raise ValueError(f"{pair!r} are not neighbours anywhere. Take a pair from `pair_at`.")
        step = _rule_for(pair)._replace(
            occurrences=tally.occurrences,
            score=tally.occurrences,
            tokens_left=self.tokens_left - tally.saving,
            word=tally.seams[0].word,
        )
        self.steps.append(step)
        self._states.append([step.applied_to(tokens) for tokens in self.words])

    def undo(self) -> None:
        if self.steps:
            self.steps.pop()
            self._states.pop()

    def restart(self) -> None:
        self.steps.clear()
        del self._states[1:]


def _rule_for(pair: Neighbours) -> MergeStep:
    """A merge without its figures."""
    left, right = pair
    return MergeStep(
        left, right, occurrences=0, score=0, token=left + right, tokens_left=0, word=0, rivals=[]
    )
