"""From a manuscript and a plan to their quote, working out again only what has changed since the last."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tessera.documents.structure.markdown import Stretch
from tessera.errors import TesseraError
from tessera.indexing.positions import Offset
from tessera.indexing.tally import Tally
from tessera.language import tr
from tessera.pricing.fit import Verdict
from tessera.pricing.methods import Counters, method_for
from tessera.pricing.prices import Model
from tessera.quoting import wording
from tessera.quoting.attachments import Attachment
from tessera.quoting.packing import Material, Packer
from tessera.quoting.plan import Plan
from tessera.quoting.quote import Quote, RateSavings, RequestQuote, Tariff
from tessera.quoting.requests import Request
from tessera.quoting.shares import SectionShare, section_shares
from tessera.quoting.spread import Spread, modern_counters, spread_of
from tessera.quoting.structure import Structure
from tessera.storage.jobs import Division
from tessera.storage.settings import SMALLEST_PART
from tessera.tokenizing.counters import Checkpoint, Counter, carry_on


@dataclass(frozen=True)
class QuotedJob:
    """A quote, with the requests that it is for and its bearing on the manuscript."""

    material: Material
    counter: Counter
    requests: list[Request]
    quote: Quote
    # One for each request.
    request_quotes: list[RequestQuote]
    savings: RateSavings
    shares: list[SectionShare]
    # The whole manuscript as the model counts it, whatever is sent.
    manuscript_tokens: int
    # Where in the manuscript the room runs out, if there is one request and it does.
    overflow: Offset | None
    # Whether leaving out notes would take anything out.
    has_notes: bool

    @property
    def structure(self) -> Structure:
        return self.material.structure

    @property
    def past_limit(self) -> list[Stretch]:
        """What of the manuscript does not fit: all after the overflow, or the requests that are too long."""
        if self.overflow is not None:
            return [(self.overflow, self.requests[0].end)]
        return [
            (request.start, request.end)
            for request, fit in zip(self.requests, self.quote.fits, strict=True)
            if fit.over
        ]

    @property
    def can_be_split(self) -> bool:
        """Whether some request is too long, in what it sends or gets back, and would not be in parts."""
        quote = self.quote
        worst = quote.size.requests[quote.fits.index(quote.fit)]
        if quote.plan.splits_to_fit or quote.fit.verdict in (Verdict.FITS, Verdict.UNKNOWN):
            return False
        return SMALLEST_PART <= quote.part_size_for(worst) < worst.text

    @property
    def warnings(self) -> list[str]:
        sentences = [each.warning for each in self.material.attachments if each.warning]
        plan = self.quote.plan
        structure = self.structure
        if plan.division is Division.CHAPTER and not (structure.has_chapters or structure.manuscript.files):
            sentences.append(tr("No chapters were found, so the text is not divided."))
        if plan.splits_to_fit and self.quote.fit.over:
            sentences.append(
                tr("The attachments, the instructions and the reply leave no room for the text.")
            )
        return sentences + wording.warnings(self.quote)


class Quoter:
    """One for each manuscript, on one thread at a time."""

    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._packer: Packer | None = None
        self._whole: Tally | None = None
        self._sent: Tally | None = None

    def quote(
        self,
        structure: Structure,
        plan: Plan,
        tariff: Tariff,
        attachments: Sequence[Attachment] = (),
        checkpoint: Checkpoint = carry_on,
    ) -> QuotedJob:
        counter = self._counters.of(method_for(tariff.model), allow_special=plan.allow_special)
        if self._packer is None or self._packer.counter != counter:
            self._packer = Packer(counter)
        material = Material(structure, plan, attachments)
        draft = material.draft
        whole, sent = self._tallies(counter, structure.manuscript.text, draft.text, checkpoint)
        requests, quote = self._packer.pack(material, tariff, sent, checkpoint)
        self._packer.keep_only(requests)
        first_over = None
        if quote.fit.over and len(requests) == 1:
            first_over = sent.start_of_token(quote.room_in(quote.size.requests[0]))
        return QuotedJob(
            material=material,
            counter=counter,
            requests=requests,
            quote=quote,
            request_quotes=quote.requests,
            savings=quote.rate_savings(),
            shares=section_shares(structure.listed_sections, quote, draft, sent, whole),
            manuscript_tokens=whole.total,
            overflow=None if first_over is None else draft.offset_in_manuscript(first_over),
            has_notes=bool(structure.notes) or any(each.has_notes for each in attachments),
        )

    def _tallies(
        self, counter: Counter, whole: str, sent: str, checkpoint: Checkpoint
    ) -> tuple[Tally, Tally]:
        if self._whole is None or self._whole.counter != counter:
            self._whole = Tally(counter)
            self._sent = None
        self._whole = self._whole.of(whole, checkpoint)
        if len(sent) == len(whole):
            self._sent = self._whole
        else:
            self._sent = (self._sent or self._whole).of(sent, checkpoint)
        return self._whole, self._sent


class ModelSurvey:
    """One job on other models. Each counter counts its text once, whatever the plan's figures."""

    def __init__(self, counters: Counters, job: QuotedJob, earlier: "ModelSurvey | None" = None) -> None:
        """Given the survey of an earlier text, it counts only what differs. The two share their counts."""
        self._counters = counters
        self._job = job
        self._latest_tallies: dict[Counter, Tally] = earlier._latest_tallies if earlier else {}
        self._work: dict[Counter, tuple[Packer, Tally]] = {}

    def covers(self, job: QuotedJob) -> bool:
        """Whether a job sends the same words."""
        mine = self._job.material
        other = job.material
        is_same_text = (mine.structure, mine.portions, mine.opening) == (
            other.structure,
            other.portions,
            other.opening,
        )
        return is_same_text and mine.plan.allow_special == other.plan.allow_special

    def quotes(
        self, like: Quote, checkpoint: Checkpoint = carry_on, models: Iterable[Model] | None = None
    ) -> Iterator[Quote]:
        """The same plan on these models, or on all. One on which it cannot be priced is passed over."""
        material = Material(self._job.structure, like.plan, self._job.material.attachments)
        for model in _quickest_first(like.tariff.table.models.values() if models is None else models):
            checkpoint()
            try:
                counter = self._counters.of(method_for(model), allow_special=like.plan.allow_special)
                packer, sent = self._work_of(counter, checkpoint)
                _, quote = packer.pack(material, like.tariff._replace(model=model), sent, checkpoint)
            except TesseraError:
                continue
            yield quote.worked_out()

    def spread(self, checkpoint: Checkpoint = carry_on) -> Spread:
        counters = modern_counters(self._counters, allow_special=self._job.material.plan.allow_special)
        work = [self._work_of(counter, checkpoint) for counter in counters]
        return spread_of(sent.total for _, sent in work)

    def _work_of(self, counter: Counter, checkpoint: Checkpoint) -> tuple[Packer, Tally]:
        if counter not in self._work:
            latest = self._latest_tallies.get(counter, Tally(counter))
            sent = latest.of(self._job.material.draft.text, checkpoint)
            self._latest_tallies[counter] = sent
            self._work[counter] = Packer(counter), sent
        return self._work[counter]


def _quickest_first(models: Iterable[Model]) -> list[Model]:
    return sorted(models, key=lambda model: model.claude is not None)
