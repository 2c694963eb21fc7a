"""What the user wants done with a manuscript."""

from enum import Enum, auto

from msgspec.structs import asdict, replace

from tessera.indexing.positions import Offset
from tessera.storage.jobs import Division, Job


class Scope(Enum):
    TICKED = auto()
    SELECTION = auto()


class Plan(Job, frozen=True, kw_only=True):
    """A job, and what of one manuscript it is for."""

    scope: Scope = Scope.TICKED
    # Sections' keys.
    unticked: frozenset[str] = frozenset()
    selection: tuple[Offset, Offset] = (Offset(0), Offset(0))
    allow_special: bool = False

    @property
    def job(self) -> Job:
        return Job(**{field: getattr(self, field) for field in Job.__struct_fields__})

    @property
    def splits_to_fit(self) -> bool:
        is_by_section = self.division in (Division.CHAPTER, Division.FILE)
        return self.division is Division.PART or (is_by_section and self.split_long)

    def split_to_fit(self) -> "Plan":
        """Chapters and files stay what they are, and only the long ones are split."""
        if self.division in (Division.CHAPTER, Division.FILE):
            return replace(self, split_long=True)
        return replace(self, division=Division.PART)

    def with_job(self, job: Job) -> "Plan":
        return replace(self, **asdict(job))
