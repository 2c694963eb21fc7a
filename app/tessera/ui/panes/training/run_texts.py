"""A run in a few words, and its tokens as chips."""

from tessera.language import tr, tr_plural
from tessera.tokenizing.tile_colours import shade_of
from tessera.training.history import UNKNOWN, History
from tessera.training.options import Algorithm
from tessera.training.recutting import CutToken
from tessera.ui.panes.training.option_texts import algorithm_texts, score_texts, split_texts, units_texts
from tessera.ui.widgets.chips import Chip, piece_chip

BETWEEN_FACTS = "  ·  "


def algorithm_name(history: History) -> str:
    return algorithm_texts()[history.options.algorithm].title


def describe_entries(size: int) -> str:
    return tr_plural("{count:,} entry", "{count:,} entries", size).format(count=size)


def describe_method(history: History, size: int) -> str:
    options = history.options
    facts = [describe_entries(size), units_texts()[options.units].title, split_texts()[options.split].title]
    if options.algorithm is Algorithm.WORDPIECE:
        facts.append(score_texts()[options.score].title)
    return BETWEEN_FACTS.join(facts)


def describe_cut(tokens: list[CutToken]) -> str:
    unknowns = sum(token.is_unknown for token in tokens)
    if unknowns:
        message = tr_plural(
            "{count:,} token, {unknowns:,} unknown", "{count:,} tokens, {unknowns:,} unknown", len(tokens)
        )
    else:
        message = tr_plural("{count:,} token", "{count:,} tokens", len(tokens))
    return message.format(count=len(tokens), unknowns=unknowns)


def cut_chips(history: History, tokens: list[CutToken]) -> list[Chip]:
    lost = tr("“{text}” has a symbol that is not in the corpus, so it becomes the unknown token.")
    chips = []
    for token in tokens:
        shown = history.shown(token.spelling)
        if token.is_unknown:
            chips.append(
                Chip(UNKNOWN, shade=shade_of(token.id), tooltip=lost.format(text=shown), look="special")
            )
        else:
            chips.append(piece_chip(shown, token.id))
        # Where the split has thrown the spaces away, only a gap tells one word from the next.
        if token.starts_word and history.options.split.drops_spaces:
            chips[-1] = chips[-1]._replace(starts_group=True)
    return chips
