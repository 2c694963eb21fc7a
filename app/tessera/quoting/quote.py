"""Requests counted and priced on one model. Every figure about a job that anyone sees is one of these."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from tessera.language import tr, tr_plural
from tessera.pricing.charges import Charge, ChargeKind, Usage, charges_for
from tessera.pricing.fit import Fit, Limit, fit_of
from tessera.pricing.methods import Method, method_for
from tessera.pricing.money import Currency, Money
from tessera.pricing.prices import Accuracy, Model, PriceTable
from tessera.quoting.plan import Plan
from tessera.quoting.requests import RequestSize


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


@dataclass(frozen=True)
class Quote:
    plan: Plan
    tariff: Tariff
    # One for each request.
    sizes: Sequence[RequestSize]
    charges: Sequence[Charge]

    @property
    def model(self) -> Model:
        return self.tariff.model

    @cached_property
    def method(self) -> Method:
        return method_for(self.model)

    # Tokens, over all the requests and before any repeats

    @property
    def draft_tokens(self) -> int:
        return sum(size.text for size in self.sizes)

    @property
    def instruction_tokens(self) -> int:
        return sum(size.instructions for size in self.sizes)

    @property
    def input_tokens(self) -> int:
        return self.draft_tokens + self.instruction_tokens

    @property
    def reply_tokens(self) -> int:
        return sum(self.plan.reply_for(size.text) for size in self.sizes)

    # Money

    @property
    def dollars(self) -> Decimal:
        """The whole job, unrounded."""
        return sum((charge.dollars for charge in self.charges), Decimal(0))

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

    @property
    def input_cost(self) -> Money:
        """All the lines but the reply's."""
        return self.total.zero().plus([line.cost for line in self._input_lines])

    @property
    def draft_cost(self) -> Money:
        """The draft's part of the input's cost, by its share of all the tokens that are sent."""
        return self._draft_and_rest[0]

    @property
    def rest_of_input_cost(self) -> Money:
        """For the instructions, and for the messages and replies that later turns resend."""
        return self._draft_and_rest[1]

    # Fit

    @cached_property
    def fit(self) -> Fit:
        """That of the longest request."""
        return self._fit_of(self._longest)

    @cached_property
    def room(self) -> int:
        """How many tokens of the longest request's text fit."""
        return self._longest_text(lambda fit: not fit.over)

    @cached_property
    def part_size_that_fits(self) -> int:
        """It also leaves room for the whole reply, if any size does."""
        return self._longest_text(lambda fit: not (fit.over or fit.reply_fits is False)) or self.room

    # Sentences

    @property
    def headline(self) -> str:
        if self.method.accuracy is Accuracy.EXACT:
            return tr("Job {total}").format(total=self.total)
        return tr("Job about {total}").format(total=self.total)

    @property
    def subject(self) -> str:
        """What is sent, and how often."""
        plan = self.plan
        if self.instruction_tokens:
            sent = tr_plural(
                "{model}: {text:,} token of text + {instructions:,} of instructions.",
                "{model}: {text:,} tokens of text + {instructions:,} of instructions.",
                self.draft_tokens,
            )
        else:
            sent = tr_plural(
                "{model}: {text:,} token of text.", "{model}: {text:,} tokens of text.", self.draft_tokens
            )
        sentences = [
            sent.format(model=self.model.name, text=self.draft_tokens, instructions=self.instruction_tokens)
        ]
        if plan.passes > 1:
            passes = tr_plural("It is sent {count:,} time.", "It is sent {count:,} times.", plan.passes)
            sentences.append(passes.format(count=plan.passes))
        if plan.turns > 1:
            turns = tr_plural(
                "It is resent with the history in {count:,} turn.",
                "It is resent with the history in each of {count:,} turns.",
                plan.turns,
            )
            sentences.append(turns.format(count=plan.turns))
        return " ".join(sentences)

    @property
    def verdict(self) -> str:
        fit = self.fit
        if fit.limit is None:
            return tr("This model’s limit is not known, so it may not fit.")
        if fit.over:
            message = tr_plural(
                "Over by {over:,} token: it needs {needed:,} of {limit:,}, reply included.",
                "Over by {over:,} tokens: it needs {needed:,} of {limit:,}, reply included.",
                fit.over,
            )
        else:
            message = tr("It fits: {needed:,} of {limit:,} tokens ({share:.1%}), reply included.")
        return message.format(
            over=fit.over, needed=fit.needed, limit=fit.limit.tokens, share=fit.needed / fit.limit.tokens
        )

    @property
    def warnings(self) -> list[str]:
        model = self.model
        warnings = []
        if self.fit.reply_fits is False:
            message = tr("The reply is longer than this model can write at once ({limit:,} tokens).")
            warnings.append(message.format(limit=model.max_output))
        cliff, _ = model.rates.input.tier_at(_usage(self.plan, self._longest).largest_input)
        if cliff:
            message = tr("Past {tokens:,} input tokens, the whole request pays a higher rate.")
            warnings.append(message.format(tokens=cliff))
        if self.plan.batch and not model.batch_rates:
            warnings.append(tr("This model has no batch rate."))
        if self.plan.cached and not model.rates.cached:
            warnings.append(tr("This model has no cached rate."))
        return warnings

    @property
    def small_print(self) -> list[str]:
        table = self.tariff.table
        if table.is_old():
            dated = tr("These prices date from {date} and may well have changed.")
        else:
            dated = tr("Prices are as of {date}.")
        return [
            tr("Hidden reasoning tokens, tools and images are not counted."),
            dated.format(date=table.date),
        ]

    @property
    def _input_lines(self) -> list[QuoteLine]:
        return [line for line in self.lines if line.charge.kind is not ChargeKind.OUTPUT]

    @cached_property
    def _draft_and_rest(self) -> list[Money]:
        sent = sum(line.charge.tokens for line in self._input_lines)
        of_draft = self.draft_tokens * self.plan.passes * self.plan.turns
        return self.input_cost.shared_out([of_draft, sent - of_draft])

    @property
    def _longest(self) -> RequestSize:
        return max(self.sizes, key=lambda size: size.input)

    def _fit_of(self, size: RequestSize) -> Fit:
        return fit_of(
            self.model,
            _usage(self.plan, size),
            Limit(self.plan.budget, covers_reply=True) if self.plan.budget else None,
        )

    def _longest_text(self, passes: Callable[[Fit], bool]) -> int:
        """It is searched for, as a rewrite's reply shrinks with the text."""
        longest = self._longest

        def fails(tokens: int) -> bool:
            return not passes(self._fit_of(longest._replace(text=tokens)))

        return bisect_left(range(1, longest.text + 1), True, key=fails)


def quote_for(plan: Plan, tariff: Tariff, sizes: Sequence[RequestSize]) -> Quote:
    charges = charges_for(tariff.model, [_usage(plan, size) for size in sizes])
    return Quote(plan, tariff, sizes, charges)


def _usage(plan: Plan, size: RequestSize) -> Usage:
    return Usage(
        input=size.input,
        reply=plan.reply_for(size.text),
        passes=plan.passes,
        turns=plan.turns,
        follow_up=plan.follow_up,
        cached=plan.cached,
        batch=plan.batch,
    )
