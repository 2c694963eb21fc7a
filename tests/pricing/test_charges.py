from decimal import Decimal

import pytest

from tessera.pricing.charges import Usage, charges_for
from tessera.pricing.fit import Limit, fit_of
from tessera.pricing.table_format import bundled_price_table

SOL = bundled_price_table().model("gpt-6.2-sol")


@pytest.mark.parametrize(
    ("usage", "dollars"),
    [
        (Usage(input=272_000), "0.544"),
        (Usage(input=272_001), "1.088004"),
        (Usage(input=1100, reply=200, passes=3), "0.0126"),
        (Usage(input=1000, reply=200, batch=True), "0.002"),
        (Usage(input=1000, reply=100, turns=3, follow_up=50), "0.0099"),  # sends 1,000, 1,150 and 1,300
        (Usage(input=2000, passes=3, cached=True), "0.0054"),  # stored once at $2.50, read twice at $0.10
        (Usage(input=1023, passes=3, cached=True), "0.006138"),  # one token too short to be cached
        (Usage(input=2000, reply=100, turns=3, follow_up=50, cached=True), "0.009165"),
    ],
)
def test_arithmetic(usage, dollars):
    assert sum(charge.dollars for charge in charges_for(SOL, [usage])) == Decimal(dollars)


def test_each_request_is_judged_for_the_cliff_by_itself():
    charges = charges_for(SOL, [Usage(input=200_000), Usage(input=200_000), Usage(input=300_000)])
    assert [(charge.tokens, charge.price) for charge in charges] == [(400_000, 2), (300_000, 4)]


def test_fit_keeps_room_for_the_reply():
    assert [
        fit_of(SOL, Usage(input=900, reply=reply), Limit(1000, covers_reply=True)).over
        for reply in (100, 101)
    ] == [0, 1]
    assert fit_of(SOL, Usage(input=1, reply=128_001)).reply_fits is False
    assert fit_of(SOL, Usage(input=922_005)).over == 5
