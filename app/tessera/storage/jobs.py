"""Jobs as they are kept: each document's own, those saved by name, and the one for new documents."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tessera.storage.schema import PathText
from tessera.storage.settings import (
    MOST_FOLLOW_UP_TOKENS,
    MOST_REPEATS,
    MOST_TOKENS,
    SMALLEST_PART,
    Repeat,
    ReplyKind,
    Settings,
)
from tessera.storage.stored_file import StoredFile

_VERSION = 1
MOST_PERCENT = 1000

_Tokens = Annotated[int, Meta(ge=0, le=MOST_TOKENS)]
_Repeats = Annotated[int, Meta(ge=1, le=MOST_REPEATS)]


class Division(StrEnum):
    """What each request holds."""

    WHOLE = "whole"
    CHAPTER = "chapter"
    FILE = "file"
    # As much as fits, or a set number of tokens.
    PART = "part"
    SIZE = "size"


class Job(Struct, frozen=True, kw_only=True):
    """What is to be done, whatever the text."""

    skip_notes: bool = False
    skip_headings: bool = False
    division: Division = Division.WHOLE
    part_size: Annotated[int, Meta(ge=SMALLEST_PART, le=MOST_TOKENS)] = 30_000
    # A chapter or a file that does not fit goes in parts that do.
    split_long: bool = False

    # What each request carries.
    attachments: tuple[PathText, ...] = ()
    instructions: str = ""

    # What comes back for each. The kind of reply says which of the next four count.
    reply: ReplyKind = ReplyKind.NOTES
    reply_tokens: _Tokens = 0
    reply_percent: Annotated[int, Meta(ge=1, le=MOST_PERCENT)] = 50
    translate_from: str = "English"
    translate_to: tuple[str, ...] = ()
    reasoning_tokens: _Tokens = 0

    # Each pass starts afresh. Each turn resends everything before it, with a follow-up message.
    passes: _Repeats = 1
    turns: _Repeats = 1
    follow_up: Annotated[int, Meta(ge=0, le=MOST_FOLLOW_UP_TOKENS)] = 0

    cached: bool = False
    batch: bool = False
    # The user's own limit in tokens, where 0 is none.
    budget: _Tokens = 0
    budget_covers_reply: bool = False


class DocumentJob(Struct, frozen=True):
    path: PathText
    job: Job = Job()
    # The keys of the sections that are left out, and the marks of the requests that have been copied.
    unticked: tuple[str, ...] = ()
    done: tuple[str, ...] = ()


class _NamedJob(Struct):
    name: str
    job: Job = Job()


class _StoredJobs(Struct):
    default: Job | None = None
    named: list[_NamedJob] = []
    documents: list[DocumentJob] = []


def passes_and_turns(repeat: Repeat, times: int) -> tuple[int, int]:
    return (times, 1) if repeat is Repeat.PASSES else (1, times)


class JobsFile:
    """It is read at each use, so that two running copies can share it."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._file = StoredFile(path, _StoredJobs, _VERSION)
        self._settings = settings

    @property
    def problem(self) -> str:
        self._file.read()
        return self._file.problem

    def default(self) -> Job:
        return self._file.read().default or _job_in(self._settings)

    def set_default(self, job: Job) -> None:
        self._file.update({"default": msgspec.to_builtins(job)})

    def named(self) -> dict[str, Job]:
        return {each.name: each.job for each in self._file.read().named}

    def set_named(self, name: str, job: Job | None) -> None:
        """None deletes it."""
        named = [each for each in self._file.read().named if each.name != name]
        if job:
            named.append(_NamedJob(name, job))
        self._file.update({"named": msgspec.to_builtins(named)})

    def of_document(self, path: Path) -> DocumentJob | None:
        return next((each for each in self._file.read().documents if each.path == str(path)), None)

    def set_of_document(self, kept: DocumentJob) -> None:
        others = [each for each in self._file.read().documents if each.path != kept.path]
        self._file.update({"documents": msgspec.to_builtins([*others, kept])})


def _job_in(settings: Settings) -> Job:
    """The one job that settings.json can hold. Its limit always covers the reply."""
    passes, turns = passes_and_turns(settings.job_repeat, settings.job_times)
    return Job(
        skip_notes=settings.job_skip_notes,
        part_size=settings.split_budget,
        instructions=settings.job_instructions,
        reply=settings.job_reply,
        reply_tokens=settings.job_reply_tokens,
        passes=passes,
        turns=turns,
        follow_up=settings.job_follow_up,
        cached=settings.job_cached,
        batch=settings.job_batch,
        budget=settings.job_budget,
        budget_covers_reply=bool(settings.job_budget),
    )
