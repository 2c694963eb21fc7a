"""What a job costs on a model, line by line, and whether it fits."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from tessera.pricing.money import charge
from tessera.pricing.prices import Model

NOT_COUNTED = "Hidden reasoning tokens, tools and images are not counted."


@dataclass(frozen=True)
class Job:
    """In tokens. Each pass starts afresh; each turn resends everything before it."""

    draft: int
    instructions: int = 0
    reply: int = 0
    passes: int = 1
    turns: int = 1
    follow_up: int = 0
    cached: bool = False
    batch: bool = False
    budget: int = 0

    def input_at(self, turn: int) -> int:
        return self.draft + self.instructions + turn * (self.reply + self.follow_up)


class Line(NamedTuple):
    kind: str  # input, cache_write, cached or output
    tokens: int
    price: Decimal

    @property
    def cost(self) -> Decimal:
        return charge(self.tokens, self.price)


class Estimate(NamedTuple):
    lines: list[Line]
    # The largest request with its reply, and the room that there is for it.
    needed: int
    limit: int
    # The long-context threshold that some request passes, or 0.
    cliff: int
    reply_too_long: bool

    @property
    def total(self) -> Decimal:
        return sum((line.cost for line in self.lines), Decimal(0))

    @property
    def over(self) -> int:
        return max(0, self.needed - self.limit)


def estimate(model: Model, job: Job) -> Estimate:
    rates = model.batch_rates if job.batch and model.batch_rates else model.rates
    cached = rates.cached if job.cached and job.passes * job.turns > 1 else None
    tokens: Counter[tuple[str, Decimal]] = Counter()
    for turn in range(job.turns):
        size = job.input_at(turn)
        if cached is None:
            tokens["input", rates.input.at(size)] += size * job.passes
        else:
            # What was sent before is read from the cache: the earlier turns, or the first request of a pass.
            seen = job.input_at(turn - 1) * job.passes if turn else size * (job.passes - 1)
            first_time = (
                ("cache_write", rates.cache_write.at(size))
                if rates.cache_write
                else ("input", rates.input.at(size))
            )
            tokens[first_time] += size * job.passes - seen
            tokens["cached", cached.at(size)] += seen
        tokens["output", rates.output.at(size)] += job.reply * job.passes
    largest = job.input_at(job.turns - 1)
    limits = [model.context, job.budget, model.max_input and model.max_input + job.reply]
    lines = [Line(kind, count, price) for (kind, price), count in tokens.items() if count]
    return Estimate(
        sorted(lines, key=lambda line: line.kind == "output"),
        largest + job.reply,
        min(filter(None, limits)),
        max(start for start, _ in rates.input.tiers if largest > start or not start),
        job.reply > (model.max_output or job.reply),
    )
