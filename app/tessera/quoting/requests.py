"""The texts that a plan sends."""

from typing import NamedTuple

from tessera.indexing.positions import Offset
from tessera.quoting.drafts import Draft
from tessera.quoting.plan import Plan
from tessera.quoting.splitting import Boundary, split_text
from tessera.quoting.structure import Structure
from tessera.tokenizing.counters import Checkpoint, Counter, carry_on


class Request(NamedTuple):
    """Exactly what is sent: the instructions, and all or part of the draft. Each is counted by itself."""

    instructions: str
    text: str
    # Where the text starts in the manuscript, and at what kind of boundary it ends.
    start: Offset
    ends_at: Boundary = Boundary.END


class RequestSize(NamedTuple):
    """A request in tokens."""

    instructions: int
    text: int

    @property
    def input(self) -> int:
        return self.instructions + self.text


def requests_for(
    structure: Structure, draft: Draft, plan: Plan, counter: Counter, checkpoint: Checkpoint = carry_on
) -> list[Request]:
    """At least one. Their texts join back into exactly the draft."""
    if plan.part_size is None or not draft.text:
        return [Request(plan.instructions, draft.text, draft.offset_in_manuscript(Offset(0)))]
    requests = []
    done = 0
    for part in split_text(draft.text, plan.part_size, counter, structure.chapter_starts(draft), checkpoint):
        start = draft.offset_in_manuscript(Offset(done))
        requests.append(Request(plan.instructions, part.text, start, part.ends_at))
        done += len(part.text)
    return requests
