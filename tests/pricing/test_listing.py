import datetime
from dataclasses import replace
from decimal import Decimal

from tessera.pricing.charges import Usage
from tessera.pricing.fit import fit_of
from tessera.pricing.listing import Breadth, PricedModel, cheapest_that_fits, listed_models, names_by_label
from tessera.pricing.table_format import bundled_price_table

TABLE = bundled_price_table(bundled_price_table().date)
MODELS = list(TABLE.models.values())


def names(breadth, **options):
    return [model.name for model in listed_models(MODELS, breadth, **options)]


def test_the_short_list_is_short_current_and_has_each_title_once():
    listed = listed_models(MODELS, Breadth.SHORT_LIST)
    assert 10 < len(listed) == len({model.title for model in listed}) < 30
    assert not any(model.retired for model in listed)


def test_a_model_has_one_row_which_is_its_makers_if_the_maker_sells_it():
    assert len(names(Breadth.EVERY_HOST, search="kimi k3.1 pro")) > 2
    assert names(Breadth.EVERY_MODEL, search="kimi k3.1 pro") == ["kimi-k3.1-pro", "kimi-k3.1-pro-highspeed"]
    assert len(names(Breadth.EVERY_MODEL)) == len({model.title for model in MODELS})
    assert sorted(names(Breadth.EVERY_HOST)) == sorted(TABLE.models)


def test_a_kept_or_sought_model_is_listed_however_old():
    assert "gpt-4" not in names(Breadth.SHORT_LIST)
    assert "gpt-4" in names(Breadth.SHORT_LIST, kept={"gpt-4"})
    assert "gpt-4" in names(Breadth.SHORT_LIST, search="gpt-4")


def test_a_kept_host_takes_its_models_row():
    listed = names(Breadth.SHORT_LIST, kept={"together/kimi-k3.1-pro"})
    assert "together/kimi-k3.1-pro" in listed and "kimi-k3.1-pro" not in listed


def test_the_cheapest_is_on_sale_and_known_to_fit():
    model = TABLE.model("gpt-5.2")
    from_the_cheapest = [
        replace(model, retired=datetime.date(2020, 1, 1)),
        replace(model, context=10),
        replace(model, context=None, max_input=None),
        replace(model, max_output=None),
        replace(model, max_output=5),
        replace(model, name="usable"),
        replace(model, name="dearer"),
    ]
    offers = [
        PricedModel(each, Decimal(dollars), fit_of(each, Usage(input=100, reply=10)))
        for dollars, each in enumerate(from_the_cheapest)
    ]
    assert cheapest_that_fits(reversed(offers)).name == "usable"
    assert cheapest_that_fits(offers[:5]) is None


def test_models_with_one_title_and_one_seller_still_get_labels_of_their_own():
    twin = replace(TABLE.model("gpt-5.2"), name="twin")
    assert list(names_by_label([*MODELS, twin]).values()) == [*TABLE.models, "twin"]
