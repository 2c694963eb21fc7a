"""A new tokenizer beside well-known ones, on text that it has not seen."""

from collections.abc import Callable

from tessera.language import tr, tr_plural
from tessera.tokenizing.catalog import Catalog
from tessera.tokenizing.comparing import Figures, figures
from tessera.tokenizing.protocol import Tokenizer

_RIVALS = ("o200k_base", "gpt2", "bert-base-uncased", "bytes")
_TOLERABLE_UNKNOWNS = 0.02


def beside_rivals(
    own: Tokenizer, catalog: Catalog, text: str, checkpoint: Callable[[], None]
) -> list[Figures]:
    """The figures of `own`, then those of each rival."""
    rivals = [catalog.load(name) for name in _RIVALS]
    return figures([own, *rivals], text, checkpoint)


def unknowns_warning(own: Figures) -> str:
    """A warning if so much text was lost that the count misleads, or else ""."""
    share = own.unknowns / own.tokens if own.tokens else 0
    if share <= _TOLERABLE_UNKNOWNS:
        return ""
    message = tr(
        "{share:.0%} of your tokens are [UNK]: text that was lost, so the count flatters it. Train "
        "on more text, or start from bytes."
    )
    return message.format(share=share)


def describe_figures(result: Figures) -> str:
    if result.unknowns:
        message = tr_plural(
            "{tokens:,} token, {unknowns:,} unknown (vocabulary of {size:,})",
            "{tokens:,} tokens, {unknowns:,} unknown (vocabulary of {size:,})",
            result.tokens,
        )
    else:
        message = tr_plural(
            "{tokens:,} token (vocabulary of {size:,})",
            "{tokens:,} tokens (vocabulary of {size:,})",
            result.tokens,
        )
    return message.format(tokens=result.tokens, unknowns=result.unknowns, size=result.vocabulary)
