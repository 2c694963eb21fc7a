"""What a plan can leave out of one version of a manuscript, and where that can be divided."""

from collections.abc import Sequence
from functools import cached_property

from tessera.documents.manuscript import Manuscript
from tessera.documents.outline import outline
from tessera.documents.structure.markdown import Stretch, notes_to_self
from tessera.documents.structure.rulings import Ruling
from tessera.documents.structure.sections import Section, SectionKind
from tessera.quoting.drafts import Draft, gaps_for
from tessera.quoting.plan import Plan

MOST_LISTED = 5000


class Structure:
    """Each part of it is found when first wanted."""

    def __init__(self, manuscript: Manuscript, corrections: Sequence[Ruling] = ()) -> None:
        self.manuscript = manuscript
        self.corrections = corrections

    @cached_property
    def sections(self) -> list[Section]:
        return outline(self.manuscript, self.corrections)

    @property
    def listed_sections(self) -> list[Section]:
        """Those that the window lists, which is none if there are too many."""
        return self.sections if len(self.sections) <= MOST_LISTED else []

    @cached_property
    def has_chapters(self) -> bool:
        return any(section.kind is SectionKind.CHAPTER for section in self.sections)

    @cached_property
    def notes(self) -> list[Stretch]:
        return notes_to_self(self.manuscript.text, self.manuscript.file_starts)

    def draft(self, plan: Plan) -> Draft:
        text = self.manuscript.text
        sections = self.sections if plan.unticked else []
        gaps = gaps_for(plan, len(text), sections)
        if plan.skip_notes:
            gaps += self.notes
        if plan.skip_headings:
            gaps += [(section.start, section.title_end) for section in self.sections]
        return Draft(text, gaps)

    def chapter_starts(self, draft: Draft) -> list[int]:
        """Where in a draft each section but a scene starts."""
        starts = (section.start for section in self.sections if section.kind is not SectionKind.SCENE)
        return [draft.offset_in_draft(start) for start in starts]
