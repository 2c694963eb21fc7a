"""Making a job's requests for one model. How much each can hold depends on that model."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from tessera.indexing.positions import Offset
from tessera.indexing.tally import Tally
from tessera.language import tr
from tessera.quoting.attachments import Attachment
from tessera.quoting.dividing import Portion, portions_of, without_blanks
from tessera.quoting.plan import Plan
from tessera.quoting.quote import Quote, Tariff
from tessera.quoting.requests import (
    MOST_REQUESTS,
    Request,
    check_request_count,
    numbering_for,
    opening_for,
    requests_for,
)
from tessera.quoting.sizing import Sizer
from tessera.quoting.splitting import split_text
from tessera.quoting.structure import Structure
from tessera.storage.jobs import Division
from tessera.tokenizing.counters import Checkpoint, Counter, count

# Where a part meets what stands before it, the tokens can come out a little differently.
_SEAM_TOKENS = 3
_OPENING_WORDS = 5
_OPENING_CHARACTERS = 60


class Material:
    """What a plan sends, whatever the model."""

    def __init__(self, structure: Structure, plan: Plan, attachments: Sequence[Attachment]) -> None:
        self.structure = structure
        self.plan = plan
        self.attachments = attachments
        self.draft = structure.draft(plan)
        self.opening = opening_for(plan, attachments)
        self.opening_text = self.opening.text
        self.portions = portions_of(structure, self.draft, plan)

    @cached_property
    def chapter_starts(self) -> list[int]:
        return self.structure.chapter_starts(self.draft)


class Packer:
    """For one counter, on one thread at a time. It remembers its work until `keep_only`."""

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self._sizer = Sizer(counter)
        # Where a text is cut, by that text, the size of its parts and the starts of its chapters.
        self._cuts: dict[tuple[str, int, tuple[int, ...]], list[int]] = {}
        self._cuts_in_use: set[tuple[str, int, tuple[int, ...]]] = set()

    def pack(
        self, material: Material, tariff: Tariff, sent: Tally, checkpoint: Checkpoint
    ) -> tuple[list[Request], Quote]:
        """`sent` is the tally of the draft."""
        portions = material.portions
        requests, quote = self._quoted(material, portions, tariff, sent, checkpoint)
        sizes = self._part_sizes(quote)
        if not any(sizes):
            return requests, quote
        check_request_count(
            sum(
                each.text // size if size else 1
                for each, size in zip(quote.size.requests, sizes, strict=True)
            )
        )
        parts = []
        for portion, size in zip(portions, sizes, strict=True):
            parts += self._split(material, portion, size, checkpoint) if size else [portion]
        return self._quoted(material, parts, tariff, sent, checkpoint)

    def keep_only(self, requests: Sequence[Request]) -> None:
        self._sizer.keep_only(requests)
        self._cuts = {key: self._cuts[key] for key in self._cuts_in_use}
        self._cuts_in_use = set()

    def _quoted(
        self, material: Material, portions: list[Portion], tariff: Tariff, sent: Tally, checkpoint: Checkpoint
    ) -> tuple[list[Request], Quote]:
        requests = requests_for(portions, material.opening_text, material.draft)
        size = self._sizer.size(material.plan, material.opening, requests, portions, sent, checkpoint)
        return requests, Quote(material.plan, tariff, size)

    def _part_sizes(self, quote: Quote) -> list[int]:
        """For each request, the tokens of text that its parts may have. 0 leaves it whole."""
        plan = quote.plan
        if plan.division is Division.SIZE:
            return [plan.part_size if quote.draft_tokens > plan.part_size else 0]
        if not plan.splits_to_fit:
            return []
        sizes = []
        for size, fit in zip(quote.size.requests, quote.fits, strict=True):
            room = quote.part_size_for(size) if fit.over or fit.reply_fits is False else size.text
            sizes.append(max(0, room - self._room_for_numbering) if room < size.text else 0)
        return sizes

    @cached_property
    def _room_for_numbering(self) -> int:
        longest = MOST_REQUESTS - 1
        return count(self.counter, [numbering_for(longest, longest)]) + _SEAM_TOKENS

    def _split(
        self, material: Material, portion: Portion, size: int, checkpoint: Checkpoint
    ) -> list[Portion]:
        starts = material.chapter_starts
        inside = starts[
            bisect_right(starts, portion.start) : bisect_right(starts, portion.start + len(portion.text))
        ]
        chapters = tuple(start - portion.start for start in inside)
        key = (portion.text, size, chapters)
        if key not in self._cuts:
            self._cuts[key] = [
                len(part.text) for part in split_text(portion.text, size, self.counter, chapters, checkpoint)
            ]
        self._cuts_in_use.add(key)
        parts = []
        done = 0
        for length in self._cuts[key]:
            parts.append(Portion("", Offset(portion.start + done), portion.text[done : done + length]))
            done += length
        return _titled(without_blanks(parts), portion, is_alone=len(material.portions) == 1) or [portion]


def _titled(parts: list[Portion], whole: Portion, *, is_alone: bool) -> list[Portion]:
    """The parts of a chapter go by its title, and those of a whole text by their first words."""
    titled = []
    for number, part in enumerate(parts, 1):
        if is_alone:
            first_line, _, _ = part.text.lstrip("# \n")[:_OPENING_CHARACTERS].partition("\n")
            title = " ".join(first_line.split()[:_OPENING_WORDS]) + "…"
        else:
            title = tr("{title} ({number} of {count})").format(
                title=whole.title, number=number, count=len(parts)
            )
        titled.append(part._replace(title=title))
    return titled
