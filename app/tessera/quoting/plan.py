"""What the user wants done with a manuscript."""

from dataclasses import dataclass
from enum import Enum, auto

from tessera.indexing.positions import Offset
from tessera.storage.settings import Repeat, ReplyKind, Settings

_REPLY_TOKENS = {ReplyKind.NONE: 0, ReplyKind.SUMMARY: 600, ReplyKind.NOTES: 2000}


class Scope(Enum):
    TICKED = auto()
    SELECTION = auto()


@dataclass(frozen=True, kw_only=True)
class Plan:
    # What is sent. `unticked` holds sections' keys.
    scope: Scope = Scope.TICKED
    unticked: frozenset[str] = frozenset()
    selection: tuple[Offset, Offset] = (Offset(0), Offset(0))
    skip_notes: bool = False
    allow_special: bool = False

    # How it is divided: into parts of at most this many tokens, or not at all.
    part_size: int | None = None

    # What each request asks, and what comes back. `reply_tokens` is for a custom reply.
    instructions: str = ""
    reply: ReplyKind = ReplyKind.NOTES
    reply_tokens: int = 0

    # Each pass starts afresh. Each turn resends everything before it, with a follow-up message.
    passes: int = 1
    turns: int = 1
    follow_up: int = 0

    # Rates, and the user's own limit in tokens, where 0 is none.
    cached: bool = False
    batch: bool = False
    budget: int = 0

    def reply_for(self, draft_tokens: int) -> int:
        if self.reply is ReplyKind.REWRITE:
            return draft_tokens
        return _REPLY_TOKENS.get(self.reply, self.reply_tokens)


def passes_and_turns(repeat: Repeat, times: int) -> tuple[int, int]:
    return (times, 1) if repeat is Repeat.PASSES else (1, times)


def default_plan(settings: Settings) -> Plan:
    """What a newly opened document starts with: the job that was last set up."""
    passes, turns = passes_and_turns(settings.job_repeat, settings.job_times)
    return Plan(
        skip_notes=settings.job_skip_notes,
        instructions=settings.job_instructions,
        reply=settings.job_reply,
        reply_tokens=settings.job_reply_tokens,
        passes=passes,
        turns=turns,
        follow_up=settings.job_follow_up,
        cached=settings.job_cached,
        batch=settings.job_batch,
        budget=settings.job_budget,
    )


def remember_as_default(plan: Plan, repeat: Repeat, settings: Settings) -> None:
    """`repeat` is given apart, as a plan that runs once does not say which kind was chosen."""
    settings.job_skip_notes = plan.skip_notes
    settings.job_instructions = plan.instructions
    settings.job_reply = plan.reply
    settings.job_reply_tokens = plan.reply_tokens
    settings.job_repeat = repeat
    settings.job_times = max(plan.passes, plan.turns)
    settings.job_follow_up = plan.follow_up
    settings.job_cached = plan.cached
    settings.job_batch = plan.batch
    settings.job_budget = plan.budget
