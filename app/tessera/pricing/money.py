"""Sums of money, worked out and written without rounding a small one away."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

_WIDE = Context(prec=60)


def charge(tokens: int, price_a_million: Decimal) -> Decimal:
    return tokens * price_a_million / 1_000_000


class Currency(NamedTuple):
    symbol: str = "$"
    per_dollar: Decimal = Decimal(1)

    def format(self, dollars: Decimal) -> str:
        """Cents for large sums; two significant digits for those under ten cents."""
        amount = dollars * self.per_dollar
        places = max(2, 1 - amount.adjusted()) if amount else 2
        return self._write(amount.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, _WIDE))

    def format_column(self, dollars: Sequence[Decimal]) -> list[str]:
        """Each with the decimals that the middle one needs, so that they line up."""
        amounts = [each * self.per_dollar for each in dollars]
        middle = sorted(amounts)[len(amounts) // 2] if amounts else Decimal(0)
        step = Decimal(1).scaleb(min(-2, middle.adjusted()) if middle else -2)
        rounded = (each.quantize(step, ROUND_HALF_UP, _WIDE) for each in amounts)
        return [
            f"{self._prefix}{shown:,f}" if shown or not amount else f"<{self._prefix}{step:f}"
            for amount, shown in zip(amounts, rounded, strict=True)
        ]

    def format_rate(self, dollars: Decimal) -> str:
        """A price with all its digits, so that the arithmetic can be checked."""
        return self._write((dollars * self.per_dollar).quantize(Decimal("0.000001"), context=_WIDE))

    def _write(self, amount: Decimal) -> str:
        whole, _, fraction = f"{amount:,f}".partition(".")
        return f"{self._prefix}{whole}.{fraction.rstrip('0'):0<2}"

    @property
    def _prefix(self) -> str:
        return self.symbol + "\u00a0" * self.symbol[-1:].isalpha()
