"""The texts that a plan sends."""

from collections.abc import Sequence
from typing import NamedTuple

from tessera.errors import TesseraError
from tessera.indexing.positions import Offset
from tessera.language import tr
from tessera.quoting.attachments import Attachment
from tessera.quoting.dividing import Portion
from tessera.quoting.drafts import Draft
from tessera.storage.digests import digest
from tessera.storage.jobs import Job

MOST_REQUESTS = 10_000
_MARK_DIGITS = 16


class Opening(NamedTuple):
    """What all of a job's requests share. It comes first, as only a shared start can be cached."""

    attachments: tuple[str, ...]
    instructions: str

    @property
    def text(self) -> str:
        return "".join(self.attachments) + self.instructions


class Request(NamedTuple):
    title: str
    opening: str
    # Such as "Part 3 of 30". A job's only request has none.
    numbering: str
    # Its portion of the draft, and where that lies in the manuscript.
    text: str
    start: Offset
    end: Offset

    @property
    def full_text(self) -> str:
        """Exactly what is counted, copied and saved."""
        return self.opening + self.numbering + self.text


def opening_for(job: Job, attachments: Sequence[Attachment]) -> Opening:
    instructions = job.instructions.strip()
    return Opening(
        attachments=tuple(attachment.as_sent(skip_notes=job.skip_notes) for attachment in attachments),
        instructions=f"{instructions}\n\n" if instructions else "",
    )


def numbering_for(number: int, count: int) -> str:
    return tr("Part {number} of {count}").format(number=number, count=count) + "\n\n"


def requests_for(portions: Sequence[Portion], opening: str, draft: Draft) -> list[Request]:
    check_request_count(len(portions))
    requests = []
    for number, portion in enumerate(portions, 1):
        numbering = numbering_for(number, len(portions)) if len(portions) > 1 else ""
        start = draft.offset_in_manuscript(portion.start)
        last = draft.offset_in_manuscript(Offset(portion.start + max(len(portion.text) - 1, 0)))
        requests.append(Request(portion.title, opening, numbering, portion.text, start, Offset(last + 1)))
    return requests


def check_request_count(count: int) -> None:
    if count > MOST_REQUESTS:
        message = tr(
            "This job is over the limit of {limit:,} requests. Send less, or send it in larger parts."
        )
        raise TesseraError(message.format(limit=MOST_REQUESTS))


def done_marks(requests: Sequence[Request]) -> list[str]:
    """What each is known by once it has been copied. A request whose words change is no longer done."""
    opening = digest(_as_bytes(requests[0].opening))
    return [digest(_as_bytes(opening + each.title + each.text))[:_MARK_DIGITS] for each in requests]


def _as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")
