"""What each choice of the wizard's second step is called, and the sentence that explains it."""

from enum import Enum, auto
from typing import NamedTuple

from tessera.language import tr
from tessera.training.options import Algorithm, Score, Split, Units


class SizeMeasure(Enum):
    """What the number to stop at counts."""

    # Merges, or the pieces that Unigram keeps.
    LEARNED = auto()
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
            "WordPiece", tr("Joins the two neighbours that are most tied to each other. BERT uses it.")
        ),
        Algorithm.UNIGRAM: OptionText(
            "Unigram", tr("Starts with far too many pieces and drops the least useful. T5 uses it.")
        ),
    }


def score_texts() -> dict[Score, OptionText]:
    return {
        Score.LIKELIHOOD: OptionText(
            tr("Likelihood"),
            tr("Weighs how tied two neighbours are by how often they occur, so common words come first."),
        ),
        Score.RATIO: OptionText(
            tr("Plain ratio"),
            tr("The pair’s count ÷ the product of its parts’ counts. Easy by hand, but rare pairs win."),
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


def measure_texts(algorithm: Algorithm) -> dict[SizeMeasure, OptionText]:
    return {
        SizeMeasure.LEARNED: _learned_text(algorithm),
        SizeMeasure.ENTRIES: OptionText(
            tr("entries"),
            tr("The number of entries in all, counting the starting symbols and special tokens."),
        ),
    }


def _learned_text(algorithm: Algorithm) -> OptionText:
    if algorithm is Algorithm.UNIGRAM:
        note = tr("Pruning ends when this many pieces are left, besides the starting symbols.")
        return OptionText(tr("pieces"), note)
    note = tr("Each merge adds one token to the vocabulary; more of them make texts shorter.")
    return OptionText(tr("merges"), note)


def min_count_note(algorithm: Algorithm) -> str:
    if algorithm is Algorithm.UNIGRAM:
        return tr("A piece that is rarer than this is left out from the start.")
    return tr("A pair that is rarer than this is never merged.")


def broken_words_warning() -> str:
    return tr(
        "This split cuts your text’s words at each vowel sign or accent, so they cannot be learned whole. "
        "The o200k pattern keeps them together."
    )
