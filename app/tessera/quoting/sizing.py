"""Counting a job's requests exactly, and counting again only those that have changed."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from tessera.indexing.positions import Offset
from tessera.indexing.tally import Tally
from tessera.quoting.dividing import Portion
from tessera.quoting.replies import TranslationSizes
from tessera.quoting.requests import Opening, Request
from tessera.storage.jobs import Job
from tessera.tokenizing.counters import Checkpoint, Counter


class RequestSize(NamedTuple):
    title: str
    # All of it, as it is copied.
    input: int
    # The tokens of the draft that it holds. Over a job, these add up to the draft's count.
    text: int


class JobSize(NamedTuple):
    """A job in tokens."""

    requests: Sequence[RequestSize]
    # The start that every request has, and each attachment and the instructions counted by themselves.
    opening: int = 0
    attachments: Sequence[int] = ()
    instructions: int = 0
    translation_ratio: Fraction = Fraction(0)


class Sizer:
    """For one counter, on one thread at a time."""

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self._translations = TranslationSizes(counter)
        self._opening_text = ""
        self._opening = Tally(counter)
        self._opening_parts: dict[str, int] = {}
        # Each request's tally, by what follows the opening, and those of the last job in their order.
        self._tallies: dict[tuple[str, str], Tally] = {}
        self._last: list[Tally] = []

    def size(
        self,
        job: Job,
        opening: Opening,
        requests: Sequence[Request],
        portions: Sequence[Portion],
        sent: Tally,
        checkpoint: Checkpoint,
    ) -> JobSize:
        """`sent` is the tally of the draft that the portions are of."""
        self._take_opening(opening, requests[0].opening, checkpoint)
        nearest = self._last if len(self._last) == len(requests) else [self._opening] * len(requests)
        if len(requests) == 1 and (len(self._last) != 1 or not requests[0].opening):
            nearest = [sent]
        tallies = [
            self._tally(request, like, checkpoint) for request, like in zip(requests, nearest, strict=True)
        ]
        self._last = tallies
        sizes = [
            RequestSize(request.title, tally.total, text)
            for request, tally, text in zip(requests, tallies, _text_tokens(portions, sent), strict=True)
        ]
        return JobSize(
            sizes,
            opening=self._opening.total,
            attachments=[self._opening_parts[attachment] for attachment in opening.attachments],
            instructions=self._opening_parts[opening.instructions],
            translation_ratio=self._translations.ratio_for(job, checkpoint),
        )

    def keep_only(self, requests: Sequence[Request]) -> None:
        """Let go of the counts of all other requests."""
        keys = ((request.numbering, request.text) for request in requests)
        self._tallies = {key: self._tallies[key] for key in keys}

    def _take_opening(self, opening: Opening, text: str, checkpoint: Checkpoint) -> None:
        if text != self._opening_text:
            self._opening = self._opening.of(text, checkpoint)
            self._opening_text = text
            self._tallies = {}
        known = self._opening_parts
        self._opening_parts = {
            part: known[part] if part in known else Tally(self.counter).of(part, checkpoint).total
            for part in (*opening.attachments, opening.instructions)
        }

    def _tally(self, request: Request, like: Tally, checkpoint: Checkpoint) -> Tally:
        key = (request.numbering, request.text)
        if key not in self._tallies:
            self._tallies[key] = like.of(request.full_text, checkpoint)
        return self._tallies[key]


def _text_tokens(portions: Sequence[Portion], sent: Tally) -> list[int]:
    later_starts: list[Offset] = [portion.start for portion in portions[1:]]
    return [after - before for before, after in pairwise([0, *sent.tokens_before(later_starts), sent.total])]
