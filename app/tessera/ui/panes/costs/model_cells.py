"""What the table of models says of each one."""

from tessera.language import tr, tr_plural
from tessera.pricing.families import advice_for
from tessera.pricing.fit import Fit, Verdict
from tessera.pricing.methods import method_for
from tessera.pricing.prices import Accuracy, Model
from tessera.quoting.quote import Quote
from tessera.quoting.wording import fit_label
from tessera.ui.widgets.tables import Cell


def name_cell(model: Model, *, has_own_prices: bool) -> Cell:
    """The title, over any remarks on its price or its standing."""
    lines = [model.title]
    if has_own_prices:
        lines.append(tr("(your prices)"))
    elif model.is_resold:
        lines.append(tr("via {seller}").format(seller=model.provider))
    if model.retired:
        lines.append(tr("(retired)"))
    return Cell("\n".join(lines), tooltip="\n".join(_facts_about(model)))


def accuracy_cell(model: Model) -> Cell:
    method = method_for(model)
    sentences = [method.explanation]
    if method.accuracy is Accuracy.STAND_IN and not model.tokenizer_is_added:
        sentences.append(advice_for(model))
    return Cell(method.accuracy.label, tooltip="\n".join(sentences))


def cost_cell(quote: Quote) -> Cell:
    method = quote.method
    sent = tr_plural("{count:,} token is sent.", "{count:,} tokens are sent.", quote.input_tokens)
    tooltip = "\n".join([sent.format(count=quote.input_tokens), accuracy_cell(quote.model).tooltip])
    text = str(quote.total) if method.accuracy is Accuracy.EXACT else f"≈ {quote.total}"
    return Cell(text, float(quote.dollars), tooltip)


def fit_cell(fit: Fit, *, is_cheapest: bool) -> Cell:
    """It sorts from the best fit to the worst."""
    order = (fit.verdict.value, fit.over, not is_cheapest)
    if is_cheapest:
        return Cell(tr("cheapest"), order, tr("Of the models listed, this is the cheapest that fits"))
    if fit.verdict is Verdict.TOO_LONG:
        over = tr_plural("Over by {count:,} token", "Over by {count:,} tokens", fit.over)
        return Cell(fit_label(fit), order, over.format(count=fit.over))
    if fit.verdict is Verdict.REPLY_TOO_LONG:
        return Cell(fit_label(fit), order, tr("The reply is longer than this model can write at once"))
    if fit.fits is None:
        return Cell(fit_label(fit), order, tr("This model’s context window is not known"))
    if fit.reply_fits is None:
        return Cell(fit_label(fit), order, tr("The text fits, but this model’s longest reply is not known"))
    return Cell(fit_label(fit), order)


def unpriced_cells(*, is_waiting: bool) -> tuple[Cell, Cell, Cell]:
    """Tokens, cost and fit. Each sorts after those of every model that has a price."""
    text = "…" if is_waiting else "–"
    tooltip = "" if is_waiting else tr("The job cannot be priced on this model. Choose it to see why.")
    figure = Cell(text, float("inf"), tooltip)
    return figure, figure, Cell(text, (len(Verdict) + 1,), tooltip)


def _facts_about(model: Model) -> list[str]:
    facts = [model.full_title, model.name]
    if model.maker:
        facts.append(tr("Made by {maker}").format(maker=model.maker))
    if model.context:
        facts.append(tr("Context window: {tokens:,} tokens").format(tokens=model.context))
    else:
        facts.append(tr("Context window: unknown"))
    if model.max_output:
        facts.append(tr("Longest reply: {tokens:,} tokens").format(tokens=model.max_output))
    else:
        facts.append(tr("Longest reply: unknown"))
    if model.retired:
        facts.append(tr("Retired on {date}").format(date=model.retired))
    if model.retires:
        facts.append(tr("To be retired on {date}").format(date=model.retires))
    return facts
