"""What each choice of the wizard's second step is called, and the sentence that explains it."""

from enum import Enum, auto
from typing import NamedTuple

from tessera.language import tr
from tessera.training.options import Algorithm, Split, Units


class SizeMeasure(Enum):
    """What the number to stop at counts."""

    MERGES = auto()
    ENTRIES = auto()


class OptionText(NamedTuple):
    title: str
    note: str


def algorithm_texts() -> dict[Algorithm, OptionText]:
    return {
        Algorithm.BPE: OptionText(
            "BPE",
            tr(
                "Joins the two neighbours that occur together most often, again and again. GPT models use it."
            ),
        ),
        Algorithm.WORDPIECE: OptionText(
            "WordPiece", tr("Joins the two neighbours that are most rarely seen apart. BERT uses it.")
        ),
        Algorithm.UNIGRAM: OptionText(
            "Unigram", tr("Starts with far too many pieces and drops the least useful. T5 uses it.")
        ),
    }


def units_texts() -> dict[Units, OptionText]:
    return {
        Units.BYTES: OptionText(
            tr("Bytes"), tr("The 256 bytes can spell any text, so nothing is ever unknown.")
        ),
        Units.CHARACTERS: OptionText(
            tr("Characters"), tr("Easier to read, but a character that is not in the corpus becomes unknown.")
        ),
    }


def split_texts() -> dict[Split, OptionText]:
    return {
        Split.GPT2: OptionText(
            tr("GPT-2 pattern"),
            tr("Words, numbers and punctuation are kept apart; a word keeps the space before it."),
        ),
        Split.CL100K: OptionText(
            tr("cl100k pattern"), tr("Like GPT-2’s, but numbers go in threes and line breaks stay together.")
        ),
        Split.O200K: OptionText(
            tr("o200k pattern"),
            tr("Like cl100k’s, but vowel signs and accents stay in their word, as Hindi and Thai need."),
        ),
        Split.BERT: OptionText(
            tr("BERT’s split"), tr("Spaces are thrown away, and each punctuation mark stands alone.")
        ),
        Split.WHITESPACE: OptionText(
            tr("At white space"), tr("Words are cut apart and the spaces are thrown away.")
        ),
        Split.MARKER: OptionText(
            tr("With a word-start marker"),
            tr("Each word starts with a marker, drawn as ·, so the spaces can be put back."),
        ),
        Split.NONE: OptionText(
            tr("Not at all"),
            tr(
                "Tokens can run across words. Slow on a long text, and WordPiece gives up past "
                "1,000 characters."
            ),
        ),
    }


def measure_texts() -> dict[SizeMeasure, OptionText]:
    return {
        SizeMeasure.MERGES: OptionText(
            tr("merges"), tr("Each merge adds one token to the vocabulary; more of them make texts shorter.")
        ),
        SizeMeasure.ENTRIES: OptionText(
            tr("entries"),
            tr("The number of entries in all, counting the starting symbols and special tokens."),
        ),
    }
