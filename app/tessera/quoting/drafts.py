"""The part of a manuscript that a plan sends, and the way between places in the two."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from tessera.documents.structure.markdown import Stretch
from tessera.documents.structure.sections import Section
from tessera.indexing.positions import Offset
from tessera.quoting.plan import Plan, Scope


class Draft:
    def __init__(self, whole: str, gaps: Sequence[Stretch]) -> None:
        """The text without the gaps, which may overlap."""
        self._kept: list[Stretch] = []
        done = Offset(0)
        end_of_text = Offset(len(whole))
        for start, end in sorted([*gaps, (end_of_text, end_of_text)]):
            if start > done:
                self._kept.append((done, start))
            done = max(done, end)
        # Where each kept stretch starts in the draft.
        self._starts = [0, *accumulate(end - start for start, end in self._kept)]
        self.text = "".join(whole[start:end] for start, end in self._kept)

    def offset_in_manuscript(self, offset: Offset) -> Offset:
        if not self._kept:
            return Offset(0)
        number = min(bisect_right(self._starts, offset), len(self._kept)) - 1
        return Offset(self._kept[number][0] + offset - self._starts[number])

    def offset_in_draft(self, offset: Offset) -> Offset:
        """For a place in a gap, where the draft goes on after it."""
        number = bisect_right(self._kept, offset, key=lambda stretch: stretch[0]) - 1
        if number < 0:
            return Offset(0)
        start, end = self._kept[number]
        return Offset(self._starts[number] + min(offset, end) - start)


def gaps_for(plan: Plan, length: int, sections: Sequence[Section]) -> list[Stretch]:
    """What is not ticked or not selected. A selection is sent whatever is ticked."""
    if plan.scope is Scope.SELECTION:
        start, end = plan.selection
        return [(Offset(0), start), (end, Offset(length))]
    return [(section.start, section.end) for section in sections if section.key in plan.unticked]
