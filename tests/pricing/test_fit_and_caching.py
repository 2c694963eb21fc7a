from dataclasses import replace

import pytest

from tessera.pricing.charges import Usage, charges_for
from tessera.pricing.fit import Limit, Verdict, fit_of
from tessera.pricing.table_format import bundled_price_table

MODEL = replace(bundled_price_table().model("gpt-4o"), context=1000, max_input=None, max_output=100)


@pytest.mark.parametrize(
    ("limits", "usage", "verdict"),
    [
        ({}, Usage(input=900, reply=100), Verdict.FITS),
        ({}, Usage(input=900, reply=100, reasoning=1), Verdict.TOO_LONG),
        ({}, Usage(input=1, reply=60, reasoning=60), Verdict.REPLY_TOO_LONG),
        ({"context": None}, Usage(input=1), Verdict.UNKNOWN),
        ({"max_output": None}, Usage(input=1, reply=1), Verdict.UNKNOWN),
        ({"max_output": None}, Usage(input=1), Verdict.FITS),
    ],
)
def test_verdicts(limits, usage, verdict):
    assert fit_of(replace(MODEL, **limits), usage).verdict is verdict


def test_an_own_limit_that_is_met_does_not_make_an_unknown_one_known():
    fits = [
        fit_of(replace(MODEL, context=None), Usage(input=size), Limit(10, False)).fits for size in (10, 11)
    ]
    assert fits == [None, False]


@pytest.mark.parametrize(("shared", "cached"), [(1023, 0), (1024, 2048)])
def test_a_shared_start_is_cached_only_from_the_least_length(shared, cached):
    charges = charges_for(
        replace(MODEL, min_cacheable=1024), [Usage(input=5000, shared=shared, cached=True)] * 3
    )
    assert sum(charge.tokens for charge in charges if charge.kind == "cached") == cached
    assert sum(charge.tokens for charge in charges) == 15_000
