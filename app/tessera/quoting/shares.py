"""A quote's draft, section by section. The sections' tokens and costs add up to the quote's own."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from tessera.documents.structure.sections import Section, with_those_inside
from tessera.indexing.positions import Offset
from tessera.indexing.tally import Tally
from tessera.pricing.money import Money, apportion
from tessera.quoting.drafts import Draft
from tessera.quoting.quote import Quote
from tessera.tokenizing.words import count_words

_TENTHS_OF_A_PERCENT = 1000


class SectionShare(NamedTuple):
    """Its figures take in the sections inside it. Where none of it is sent, `tokens` is its full length."""

    section: Section
    sent: bool
    tokens: int
    share: Decimal
    cost: Money


class SectionSize(NamedTuple):
    section: Section
    # With the sections inside it, and without.
    words: int
    tokens: int
    own_words: int
    own_tokens: int


def section_shares(
    sections: Sequence[Section], quote: Quote, draft: Draft, sent: Tally, whole: Tally
) -> list[SectionShare]:
    """`sent` is the tally of the draft, and `whole` that of the manuscript."""
    if not sections:
        return []
    marks = _marks(sections)
    marks_in_draft = [draft.offset_in_draft(mark) for mark in marks]
    sent_tokens = _tokens_between(sent, marks_in_draft)
    all_tokens = _tokens_between(whole, marks)
    costs = quote.draft_cost.shared_out_finely(sent_tokens)
    tenths = apportion(_TENTHS_OF_A_PERCENT, sent_tokens)
    shares = []
    for number, section in enumerate(sections):
        inside = with_those_inside(sections, number)
        family = slice(inside.start, inside.stop)
        is_sent = marks_in_draft[inside.stop] > marks_in_draft[inside.start]
        shares.append(
            SectionShare(
                section,
                sent=is_sent,
                tokens=sum(sent_tokens[family] if is_sent else all_tokens[family]),
                share=Decimal(sum(tenths[family])) / _TENTHS_OF_A_PERCENT,
                cost=costs[number].zero().plus(costs[family]),
            )
        )
    return shares


def section_sizes(sections: Sequence[Section], draft: Draft, sent: Tally) -> list[SectionSize]:
    """Their own words and tokens add up to the draft's."""
    if not sections:
        return []
    marks = [draft.offset_in_draft(mark) for mark in _marks(sections)]
    tokens = _tokens_between(sent, marks)
    words = [
        count_words(draft.text[start:end], draft.text[start - 1 : start]) for start, end in pairwise(marks)
    ]
    sizes = []
    for number, section in enumerate(sections):
        inside = with_those_inside(sections, number)
        family = slice(inside.start, inside.stop)
        sizes.append(
            SectionSize(section, sum(words[family]), sum(tokens[family]), words[number], tokens[number])
        )
    return sizes


def _marks(sections: Sequence[Section]) -> list[Offset]:
    return [section.start for section in sections] + [sections[-1].end]


def _tokens_between(tally: Tally, marks: Sequence[Offset]) -> list[int]:
    return [after - before for before, after in pairwise(tally.tokens_before(marks))]
