"""Sums of money, worked out and written without rounding a small one away."""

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

    def format_rate(self, dollars: Decimal) -> str:
        """A price with all its digits, so that the arithmetic can be checked."""
        return self._write((dollars * self.per_dollar).quantize(Decimal("0.000001"), context=_WIDE))

    def _write(self, amount: Decimal) -> str:
        whole, _, fraction = f"{amount:,f}".partition(".")
        gap = "\u00a0" if self.symbol[-1:].isalpha() else ""
        return f"{self.symbol}{gap}{whole}.{fraction.rstrip('0'):0<2}"
