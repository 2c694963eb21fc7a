"""Requests counted and priced on one model. Every figure about a job that anyone sees is one of these."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.pricing.charges import Charge, Usage, charges_by_request, combined, dollars_for, dollars_of
from tessera.pricing.fit import Fit, Limit, fit_of
from tessera.pricing.methods import Method, method_for
from tessera.pricing.money import Currency, Money
from tessera.pricing.prices import Model, PriceTable
from tessera.quoting.plan import Plan
from tessera.quoting.replies import reply_for
from tessera.quoting.sizing import JobSize, RequestSize

# Each turn of each request is priced by itself, which takes time.
_MOST_TURNS_IN_ALL = 1_000_000


class Tariff(NamedTuple):
    """What a job is priced by."""

    model: Model
    table: PriceTable
    currency: Currency = Currency()


class QuoteLine(NamedTuple):
    charge: Charge
    # As shown: the price of a million tokens, and this line's part of the total.
    rate: str
    cost: Money

    @property
    def arithmetic(self) -> str:
        return tr("{tokens:,} × {rate} a million").format(tokens=self.charge.tokens, rate=self.rate)


class RequestQuote(NamedTuple):
    title: str
    input_tokens: int
    reply_tokens: int
    fit: Fit
    # With all its passes and turns: unrounded, and as its part of the total.
    dollars: Decimal
    cost: Money


class RateSavings(NamedTuple):
    """What each switch takes off the total, on or not. A fee for storing can make that negative."""

    caching: Money
    batch: Money


@dataclass(frozen=True)
class Quote:
    plan: Plan
    tariff: Tariff
    size: JobSize

    def __post_init__(self) -> None:
        if len(self.size.requests) * self.plan.turns > _MOST_TURNS_IN_ALL:
            message = tr("This job is over the limit of {limit:,} turns in all its requests.")
            raise TesseraError(message.format(limit=_MOST_TURNS_IN_ALL))

    @property
    def model(self) -> Model:
        return self.tariff.model

    @cached_property
    def method(self) -> Method:
        return method_for(self.model)

    def worked_out(self) -> "Quote":
        """Figures are found when first wanted. This finds the main ones now, for another thread."""
        _ = self.total, self.fit
        return self

    # Tokens, over all the requests and before any repeats

    @cached_property
    def draft_tokens(self) -> int:
        return sum(size.text for size in self.size.requests)

    @cached_property
    def input_tokens(self) -> int:
        return sum(size.input for size in self.size.requests)

    @cached_property
    def reply_tokens(self) -> int:
        return sum(usage.reply for usage in self.usages)

    @cached_property
    def usages(self) -> list[Usage]:
        return [self._usage(size) for size in self.size.requests]

    # Money

    @cached_property
    def charges(self) -> list[Charge]:
        return combined(self._charges_by_request)

    @property
    def dollars(self) -> Decimal:
        """The whole job, unrounded."""
        return dollars_of(self.charges)

    @cached_property
    def total(self) -> Money:
        return self.tariff.currency.total_of([charge.dollars for charge in self.charges])

    @cached_property
    def lines(self) -> list[QuoteLine]:
        """Their costs add up to the total."""
        costs = self.total.shared_out([charge.dollars for charge in self.charges])
        return [
            QuoteLine(charge, self.tariff.currency.format_rate(charge.price), cost)
            for charge, cost in zip(self.charges, costs, strict=True)
        ]

    @cached_property
    def requests(self) -> list[RequestQuote]:
        """Their costs add up to the total too."""
        dollars = [dollars_of(charges) for charges in self._charges_by_request]
        costs = self.total.shared_out_finely(dollars)
        return [
            RequestQuote(size.title, size.input, usage.reply, fit, own_dollars, cost)
            for size, usage, fit, own_dollars, cost in zip(
                self.size.requests, self.usages, self.fits, dollars, costs, strict=True
            )
        ]

    @property
    def input_cost(self) -> Money:
        return self.total.zero().plus([line.cost for line in self._input_lines])

    @property
    def draft_cost(self) -> Money:
        """The draft's part of the input's cost."""
        return self._draft_and_rest[0]

    @property
    def rest_of_input_cost(self) -> Money:
        """For attachments and instructions, and for the messages and replies that later turns resend."""
        return self._draft_and_rest[1]

    def rate_savings(self) -> RateSavings:
        plan = self.plan
        return RateSavings(
            caching=self._saving(replace(plan, cached=False), replace(plan, cached=True)),
            batch=self._saving(replace(plan, batch=False), replace(plan, batch=True)),
        )

    # Fit

    @cached_property
    def fits(self) -> list[Fit]:
        return [self._fit_of(usage) for usage in self.usages]

    @cached_property
    def fit(self) -> Fit:
        """That of the request that fits worst."""
        return max(self.fits, key=lambda fit: (fit.verdict.value, fit.over, fit.needed))

    def room_in(self, size: RequestSize) -> int:
        """How many tokens of a request's text fit."""
        return self._longest_text(size, lambda fit: not fit.over)

    def part_size_for(self, size: RequestSize) -> int:
        """Like `room_in`, but the model can also write the whole reply, if it can at any size."""
        with_reply = self._longest_text(size, lambda fit: not fit.over and fit.reply_fits is not False)
        return with_reply or self.room_in(size)

    @cached_property
    def _charges_by_request(self) -> list[list[Charge]]:
        return charges_by_request(self.model, self.usages)

    @property
    def _input_lines(self) -> list[QuoteLine]:
        return [line for line in self.lines if line.charge.kind.is_input]

    @cached_property
    def _draft_and_rest(self) -> list[Money]:
        """Where only the opening is cached, the draft pays the full rate. Otherwise tokens count alike."""
        plan = self.plan
        sent = sum(line.charge.tokens for line in self._input_lines)
        of_draft = min(sent, self.draft_tokens * plan.passes * plan.turns)
        if not plan.cached or plan.passes * plan.turns > 1:
            return self.input_cost.shared_out([of_draft, sent - of_draft])
        rate = self.model.rates_for(batch=plan.batch).input
        draft = sum((size.text * rate.at(size.input) for size in self.size.requests), Decimal(0)) / 1_000_000
        whole = dollars_of(line.charge for line in self._input_lines)
        return self.input_cost.shared_out([min(draft, whole), max(whole - draft, Decimal(0))])

    def _saving(self, dearer: Plan, cheaper: Plan) -> Money:
        """Of the unrounded sums, as the difference of two rounded ones can be all rounding."""
        return self.tariff.currency.difference(self._dollars_for(dearer) - self._dollars_for(cheaper))

    def _dollars_for(self, plan: Plan) -> Decimal:
        if plan == self.plan:
            return self.dollars
        return dollars_for(self.model, Quote(plan, self.tariff, self.size).usages)

    def _usage(self, size: RequestSize) -> Usage:
        plan = self.plan
        return Usage(
            input=size.input,
            shared=min(self.size.opening, size.input) if len(self.size.requests) > 1 else 0,
            reply=reply_for(plan, size.text, self.size.translation_ratio),
            reasoning=plan.reasoning_tokens,
            passes=plan.passes,
            turns=plan.turns,
            follow_up=plan.follow_up,
            cached=plan.cached,
            batch=plan.batch,
        )

    def _fit_of(self, usage: Usage) -> Fit:
        own_limit = Limit(self.plan.budget, self.plan.budget_covers_reply) if self.plan.budget else None
        return fit_of(self.model, usage, own_limit)

    def _longest_text(self, size: RequestSize, passes: Callable[[Fit], bool]) -> int:
        """It is searched for, as a reply can shrink with the text."""

        def fails(tokens: int) -> bool:
            shorter = size._replace(input=size.input - size.text + tokens, text=tokens)
            return not passes(self._fit_of(self._usage(shorter)))

        return bisect_left(range(1, size.text + 1), True, key=fails)
