"""Titles that have a number but do not say "Chapter". They are believed where they count upwards."""

from bisect import bisect_right
from collections import defaultdict
from itertools import groupby, pairwise

from tessera.documents.structure.lines import words_before
from tessera.documents.structure.sections import Heading
from tessera.documents.structure.spread import are_spread, divide_the_whole, span_the_story
from tessera.documents.structure.titles import TitleForm, reads_as_sentence
from tessera.indexing.positions import Offset


def best_count(text: str, numbered: list[Heading], parts: list[Heading]) -> list[Heading]:
    """The lines that are written alike and count upwards. A part may start the count again."""
    styles = defaultdict(list)
    for each in numbered:
        is_introduced = words_before(text, each.start).endswith(":")
        if not is_introduced and not each.reading.name[:1].islower():
            styles[each.reading.notation, each.form].append(each)
    part_starts = [part.start for part in parts]
    counts = []
    for alike in styles.values():
        titles = [each for each in alike if not reads_as_sentence(each.reading.name)]
        counts.append(_count_in_parts(titles, part_starts))
        # Sentences are the items of a list, unless each opens a whole chapter.
        with_sentences = _count_in_parts(alike, part_starts)
        if divide_the_whole(text, with_sentences):
            counts.append(with_sentences)
    believable = [count for count in counts if _goes_up(count) and are_spread(text, count)]
    return max(believable, key=lambda count: _merit(text, count), default=[])


def _merit(text: str, count: list[Heading]) -> tuple[bool, bool, int]:
    """Bare numbers may be more, as those of pages are, or of one chapter's scenes."""
    spans = span_the_story(text, count)
    has_names = count[0].form is TitleForm.NUMBERED
    return spans, spans and has_names, len(count)


def _goes_up(count: list[Heading]) -> bool:
    """One stray number in each part makes no count."""
    numbers = [each.reading.number or 0 for each in count]
    return any(later - earlier in (1, 2) for earlier, later in pairwise(numbers))


def _count_in_parts(alike: list[Heading], part_starts: list[Offset]) -> list[Heading]:
    count = []
    for _, in_part in groupby(alike, key=lambda each: bisect_right(part_starts, each.start)):
        count += _longest_count(list(in_part))
    return count


def _longest_count(alike: list[Heading]) -> list[Heading]:
    """One number may be missing between two. Of two lines with one number, the first is taken."""
    lengths: list[int] = []
    previous: list[int | None] = []
    best_with_number: dict[int, int] = {}
    for place, each in enumerate(alike):
        number = each.reading.number or 0
        before = best_with_number.get(number - 1, best_with_number.get(number - 2))
        previous.append(before)
        lengths.append(1 if before is None else lengths[before] + 1)
        if number not in best_with_number or lengths[place] > lengths[best_with_number[number]]:
            best_with_number[number] = place
    count = []
    last: int | None = lengths.index(max(lengths))
    while last is not None:
        count.append(alike[last])
        last = previous[last]
    return count[::-1]
