"""Which models a list shows. Several hosts can sell one model, and they share its title."""

from collections import Counter
from collections.abc import Collection, Iterable
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from tessera.language import tr
from tessera.pricing.fit import Fit, Verdict
from tessera.pricing.prices import Model, searchable


class Breadth(Enum):
    SHORT_LIST = auto()
    EVERY_MODEL = auto()
    EVERY_HOST = auto()

    @property
    def label(self) -> str:
        labels = {
            Breadth.SHORT_LIST: tr("Short list"),
            Breadth.EVERY_MODEL: tr("All models"),
            Breadth.EVERY_HOST: tr("All hosts"),
        }
        return labels[self]


class PricedModel(NamedTuple):
    """What a job comes to on one model."""

    model: Model
    dollars: Decimal
    fit: Fit


def listed_models(
    models: Iterable[Model], breadth: Breadth, *, search: str = "", kept: Collection[str] = ()
) -> list[Model]:
    """Those named in `kept` are listed however old. A search also looks beyond the short list."""
    found = [model for model in models if model.matches(search)]
    found.sort(key=lambda model: (model.retired is not None, model.is_resold))
    if breadth is Breadth.EVERY_HOST:
        return [model for sold in _by_title(found) for model in sold]
    if breadth is Breadth.SHORT_LIST and not search.strip():
        found = [model for model in found if model.name in kept or (model.short_list and not model.retired)]
    listed = []
    for sold in _by_title(found):
        listed += [model for model in sold if model.name in kept] or [min(sold, key=_preference)]
    return listed


def first_and_rest(
    models: Collection[Model], favourites: Collection[str], in_use: str
) -> tuple[list[Model], list[Model]]:
    """The favourites, then the short list with the model in use; and the others, with the retired last."""
    first = listed_models(models, Breadth.SHORT_LIST, kept={*favourites, in_use})
    first.sort(key=lambda model: model.name not in favourites)
    names = {model.name for model in first}
    rest = [model for model in models if model.name not in names]
    rest.sort(key=lambda model: (model.retired is not None, model.title.casefold(), model.is_resold))
    return first, rest


def best_matches(models: Iterable[Model], search: str) -> list[Model]:
    """The very name that was typed, then that very title, then those that contain it, then the others."""
    typed = searchable(search)

    def rank(model: Model) -> tuple[bool, bool, bool]:
        name = searchable(model.name)
        title = searchable(model.title)
        return name != typed, title != typed, typed not in name and typed not in title

    return sorted((model for model in models if model.matches(search)), key=rank)


def cheapest_that_fits(offers: Iterable[PricedModel]) -> Model | None:
    """Never one that is retired, or of which a limit that matters is not known."""
    usable = [offer for offer in offers if offer.fit.verdict is Verdict.FITS and not offer.model.retired]
    return min(usable, key=lambda offer: offer.dollars).model if usable else None


def names_by_label(models: Iterable[Model]) -> dict[str, str]:
    """A different line of text for each model, in the order given."""
    labels = {model.name: _label(model) for model in models}
    uses = Counter(labels.values())
    return {(label if uses[label] == 1 else f"{label} [{name}]"): name for name, label in labels.items()}


def _label(model: Model) -> str:
    return tr("{model} (retired)").format(model=model.full_title) if model.retired else model.full_title


def _by_title(models: Iterable[Model]) -> list[list[Model]]:
    groups: dict[str, list[Model]] = {}
    for model in models:
        groups.setdefault(model.title, []).append(model)
    return list(groups.values())


def _preference(model: Model) -> tuple[bool, bool, bool, Decimal]:
    """Least for one that is on sale; then for the maker's own, for known limits, and for its price."""
    has_unknown_limit = model.context is None or model.max_output is None
    price = model.rates.input.at(0) + model.rates.output.at(0)
    return model.retired is not None, model.is_resold, has_unknown_limit, price
