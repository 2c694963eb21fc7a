"""Whether a request fits a model, and the user's own limit."""

from enum import Enum, auto
from typing import NamedTuple

from tessera.pricing.charges import Usage
from tessera.pricing.prices import Model


class Limit(NamedTuple):
    """A number of tokens. Unless it covers the reply, it is for what is sent alone."""

    tokens: int
    covers_reply: bool


class Verdict(Enum):
    """From the best to the worst."""

    FITS = auto()
    # Nothing is known to be too long, but one of the model's limits is not known.
    UNKNOWN = auto()
    REPLY_TOO_LONG = auto()
    TOO_LONG = auto()


class Fit(NamedTuple):
    """The largest turn of a request, against the limit that leaves it least room."""

    input: int
    # With any hidden reasoning.
    reply: int
    limit: Limit | None
    input_limit_is_known: bool
    # The longest reply that the model writes at once, if that is known.
    max_output: int | None

    @property
    def needed(self) -> int:
        return self.input + self.reply if self.limit and self.limit.covers_reply else self.input

    @property
    def over(self) -> int:
        return max(0, self.needed - self.limit.tokens) if self.limit else 0

    @property
    def fits(self) -> bool | None:
        """None where that is not known."""
        if self.over:
            return False
        return True if self.input_limit_is_known else None

    @property
    def reply_fits(self) -> bool | None:
        if not self.reply:
            return True
        return None if self.max_output is None else self.reply <= self.max_output

    @property
    def verdict(self) -> Verdict:
        if self.fits is False:
            return Verdict.TOO_LONG
        if self.reply_fits is False:
            return Verdict.REPLY_TOO_LONG
        return Verdict.FITS if self.fits and self.reply_fits else Verdict.UNKNOWN


def fit_of(model: Model, usage: Usage, own_limit: Limit | None = None) -> Fit:
    limits = []
    if model.context:
        limits.append(Limit(model.context, covers_reply=True))
    if model.max_input:
        limits.append(Limit(model.max_input, covers_reply=False))
    is_known = bool(limits)
    if own_limit:
        limits.append(own_limit)

    def room_for_input(limit: Limit) -> int:
        return limit.tokens - usage.output if limit.covers_reply else limit.tokens

    tightest = min(limits, key=room_for_input, default=None)
    return Fit(usage.largest_input, usage.output, tightest, is_known, model.max_output)
