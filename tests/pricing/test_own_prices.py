from decimal import Decimal

import pytest

from tessera.errors import TesseraError
from tessera.pricing.own_prices import TypedPrices, entry_for, parse_amount
from tessera.pricing.table_format import bundled_price_table


@pytest.mark.parametrize(
    ("typed", "amount"), [(" $2.50", "2.5"), ("0,92", "0.92"), (".5", "0.5"), ("0,125", "0.125")]
)
def test_amounts_as_people_type_them(typed, amount):
    assert parse_amount(typed, "Input") == Decimal(amount)


@pytest.mark.parametrize("typed", ["1,234", "", "-1", "1e3", "NaN"])
def test_an_ambiguous_or_impossible_amount_names_its_field(typed):
    with pytest.raises(TesseraError, match="Input: type a number"):
        parse_amount(typed, "Input")


def test_a_new_models_cache_rate_follows_its_tiers_and_a_batch_pays_half():
    typed = TypedPrices(
        name="mine",
        input=Decimal(2),
        output=Decimal(10),
        cached=Decimal("0.2"),
        cliff=100,
        long_input=Decimal(4),
        long_output=Decimal(15),
        has_batch=True,
        context=999,
        tokenizer="gpt2",
    )
    entry = entry_for(typed, None)
    assert entry.prices[0].cached == ((0, Decimal("0.2")), (100, Decimal("0.4")))
    assert entry.batch_prices[0].output == ((0, 5), (100, Decimal("7.5")))


def test_doubling_the_input_doubles_the_cache_fee_and_another_tokenizer_drops_claudes_count():
    before = bundled_price_table().model("claude-sonnet-5")
    doubled = 2 * before.rates.input.at(0)
    typed = TypedPrices(name=before.name, input=doubled, output=doubled, context=9, tokenizer="gpt2")
    entry = entry_for(typed, before)
    assert entry.prices[0].cache_write == ((0, 2 * before.rates.cache_write.at(0)),)
    assert entry.claude is None
