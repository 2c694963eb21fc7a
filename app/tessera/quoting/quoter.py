"""From a manuscript and a plan to their quote, working out again only what has changed since the last."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tessera.errors import TesseraError
from tessera.indexing.positions import Offset
from tessera.indexing.tally import Tally
from tessera.pricing.methods import Counters, method_for
from tessera.pricing.prices import Model
from tessera.quoting.plan import Plan
from tessera.quoting.quote import Quote, Tariff, quote_for
from tessera.quoting.requests import Request, RequestSize, requests_for
from tessera.quoting.shares import SectionShare, section_shares
from tessera.quoting.structure import Structure
from tessera.tokenizing.counters import Checkpoint, Counter, carry_on, count


@dataclass(frozen=True)
class QuotedJob:
    """A quote, with the requests that it is for and its bearing on the manuscript."""

    structure: Structure
    counter: Counter
    requests: list[Request]
    quote: Quote
    shares: list[SectionShare]
    # The whole manuscript as the model counts it, whatever is sent.
    manuscript_tokens: int
    # Where in the manuscript the room runs out, if it does.
    overflow: Offset | None


class Quoter:
    """One for each manuscript, on one thread at a time."""

    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._whole: Tally | None = None
        self._sent: Tally | None = None

    def quote(
        self, structure: Structure, plan: Plan, tariff: Tariff, checkpoint: Checkpoint = carry_on
    ) -> QuotedJob:
        counter = self._counters.of(method_for(tariff.model), allow_special=plan.allow_special)
        draft = structure.draft(plan)
        whole, sent = self._tallies(counter, structure.manuscript.text, draft.text, checkpoint)
        requests = requests_for(structure, draft, plan, counter, checkpoint)
        divided = len(requests) > 1
        if divided:
            sizes = _sizes(counter, requests, checkpoint)
        else:
            sizes = [RequestSize(count(counter, [plan.instructions], checkpoint), sent.total)]
        quote = quote_for(plan, tariff, sizes)
        overflow = None
        if quote.fit.over and not divided:
            first_over = sent.start_of_token(quote.room)
            overflow = None if first_over is None else draft.offset_in_manuscript(first_over)
        shares = [] if divided else section_shares(structure.sections, quote, draft, sent, whole)
        return QuotedJob(structure, counter, requests, quote, shares, whole.total, overflow)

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
    """One job's requests on other models. Each counter counts them once, whatever the plan's figures."""

    def __init__(self, counters: Counters, job: QuotedJob) -> None:
        self._counters = counters
        self._requests = job.requests
        self._allow_special = job.quote.plan.allow_special
        self._sizes: dict[Counter, list[RequestSize]] = {}

    def covers(self, job: QuotedJob) -> bool:
        return self._requests == job.requests and self._allow_special == job.quote.plan.allow_special

    def quotes(self, like: Quote, checkpoint: Checkpoint = carry_on) -> Iterator[Quote]:
        """The same plan on every model in the table. One whose tokenizer cannot be used is passed over."""
        for model in _quickest_first(like.tariff.table.models.values()):
            checkpoint()
            try:
                counter = self._counters.of(method_for(model), allow_special=self._allow_special)
                if counter not in self._sizes:
                    self._sizes[counter] = _sizes(counter, self._requests, checkpoint)
            except TesseraError:
                continue
            yield quote_for(like.plan, like.tariff._replace(model=model), self._sizes[counter])


def _quickest_first(models: Iterable[Model]) -> list[Model]:
    return sorted(models, key=lambda model: model.claude is not None)


def _sizes(counter: Counter, requests: list[Request], checkpoint: Checkpoint) -> list[RequestSize]:
    return [
        RequestSize(
            count(counter, [request.instructions], checkpoint), count(counter, [request.text], checkpoint)
        )
        for request in requests
    ]
