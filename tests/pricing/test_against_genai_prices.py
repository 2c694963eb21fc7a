"""The bundled table and Tessera's arithmetic together, against the library that the table is made from."""

import datetime
from decimal import Decimal

import genai_prices
import pytest
from genai_prices.data import providers

from tessera.pricing.charges import Usage, charges_by_request, charges_for, dollars_of
from tessera.pricing.table_format import bundled_price_table

MAKERS = "openai anthropic google mistral deepseek x-ai meta moonshotai zai minimax cohere"
HOSTS = "groq together fireworks cerebras"
# genai-prices has no batch rate for these, and litellm has this share of the usual one.
BATCH_SHARES = {
    "gemini-3.5-flash": "0.5",
    "gemini-3.7-flash": "0.5",
    "grok-4.6": "0.8",
    "grok-4.7": "0.8",
}
TABLE_DAY = bundled_price_table().date
# Tessera charges the dearest hour, and DeepSeek's is among these.
HOURS = (2, 12)
REPLY = 777


def source_ids():
    """Each of Tessera's names, with its provider and its model in genai-prices."""
    by_id = {provider.id: provider for provider in providers}
    ids = {}
    for provider in [*MAKERS.split(), *HOSTS.split()]:
        for model in by_id[provider].models:
            name = model.id.rsplit("/", 1)[-1].lower()
            if provider in HOSTS.split():
                name = f"{provider}/{name}"
            if provider != "google" or name.startswith(("gemini", "gemma")):  # it hosts others' too
                ids[name] = (by_id[provider], model)
    return ids


SOURCES = source_ids()


def their_price(name, day, *, batch, **tokens):
    provider, model = SOURCES[name]
    dearest = max(
        model.calc_price(
            genai_prices.Usage(**tokens),
            provider,
            genai_request_timestamp=datetime.datetime.combine(day, datetime.time(hour), datetime.UTC),
            price_context={"processing": "batch"} if batch else None,
        ).total_price
        for hour in HOURS
    )
    return dearest * Decimal(BATCH_SHARES.get(name, 1) if batch else 1)


def sizes_for(model):
    """One ordinary size, and both sides of each long-context cliff."""
    cliffs = [start for start, _ in model.rates.input.tiers if start]
    return [12_345, *cliffs, *(start + 1 for start in cliffs)]


@pytest.fixture(params=[0, 90], ids=["on the table's day", "after the announced changes"])
def day(request):
    return TABLE_DAY + datetime.timedelta(request.param)


@pytest.mark.parametrize("batch", [False, True])
def test_one_request(day, batch):
    for model in bundled_price_table(day).models.values():
        for size in sizes_for(model):
            ours = dollars_of(charges_for(model, [Usage(input=size, reply=REPLY, batch=batch)]))
            theirs = their_price(model.name, day, batch=batch, input_tokens=size, output_tokens=REPLY)
            assert ours == theirs, (model.name, size)


@pytest.mark.parametrize("batch", [False, True])
def test_a_shared_start_is_stored_by_one_request_and_read_by_the_next(day, batch):
    shared = 8000
    for model in bundled_price_table(day).models.values():
        for size in sizes_for(model):
            usage = Usage(input=size, shared=shared, reply=REPLY, cached=True, batch=batch)
            ours = [dollars_of(charges) for charges in charges_by_request(model, [usage, usage])]
            theirs = [
                their_price(model.name, day, batch=batch, input_tokens=size, output_tokens=REPLY, **cache)
                for cache in ({"cache_write_tokens": shared}, {"cache_read_tokens": shared})
            ]
            assert ours == theirs, (model.name, size)


def test_a_start_under_the_minimum_costs_what_it_does_without_caching():
    model = bundled_price_table(TABLE_DAY).model("claude-haiku-4-5")
    one = genai_prices.calc_price(genai_prices.Usage(input_tokens=4095), model.name).total_price
    assert dollars_of(charges_for(model, [Usage(input=4095, passes=100, cached=True)])) == 100 * one
    assert dollars_of(charges_for(model, [Usage(input=4096, passes=100, cached=True)])) < 12 * one
