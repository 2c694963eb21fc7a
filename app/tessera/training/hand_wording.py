"""A game of merging by hand, in sentences."""

from tessera.language import tr, tr_plural
from tessera.training.by_hand import HandGame, PairTally, Share
from tessera.training.history import SAMPLE_WORDS, History

_MOST_SHARES_NAMED = 4
_LONGEST_WORD = 16


def why_too_large(history: History) -> str:
    if history.distinct_words <= SAMPLE_WORDS:
        return tr("Its words are too long to lay out as tiles.")
    message = tr_plural(
        "It has {count:,} different word, and there is room for {most:,}.",
        "It has {count:,} different words, and there is room for {most:,}.",
        history.distinct_words,
    )
    return message.format(count=history.distinct_words, most=SAMPLE_WORDS)


def times_found(tally: PairTally) -> str:
    return tr_plural("{count:,} time", "{count:,} times", tally.occurrences).format(count=tally.occurrences)


def tally_sum(game: HandGame, tally: PairTally) -> str:
    """The count as a sum over the words, the largest share first."""
    shares = sorted(tally.shares, key=lambda share: -share.places * share.repeats)
    terms = [_term(game, share) for share in shares[:_MOST_SHARES_NAMED]]
    if others := shares[_MOST_SHARES_NAMED:]:
        rest = tr_plural(
            "{count:,} in {words:,} other word", "{count:,} in {words:,} other words", len(others)
        )
        terms.append(rest.format(count=sum(each.places * each.repeats for each in others), words=len(others)))
    return "\n+ ".join(terms)


def _term(game: HandGame, share: Share) -> str:
    word = game.rival.shown("".join(game.words[share.word]))
    if share.places > 1 and share.repeats > 1:
        term = tr("{places:,} × {repeats:,} in {word}")
        return term.format(places=share.places, repeats=share.repeats, word=_clipped(word))
    return tr("{count:,} in {word}").format(count=share.places * share.repeats, word=_clipped(word))


def _clipped(word: str) -> str:
    return word if len(word) <= _LONGEST_WORD else word[: _LONGEST_WORD - 1] + "…"


def what_merging_saves(tally: PairTally) -> str:
    if tally.saving < tally.occurrences:
        message = tr_plural(
            "Some overlap, so merging saves only {count:,} token.",
            "Some overlap, so merging saves only {count:,} tokens.",
            tally.saving,
        )
    else:
        message = tr_plural("Merging saves {count:,} token.", "Merging saves {count:,} tokens.", tally.saving)
    return message.format(count=tally.saving)


def standing(game: HandGame) -> str:
    """How the player's tokens left compare with BPE's after as many merges."""
    merges = len(game.steps)
    if not merges:
        return tr("Can you leave fewer tokens than BPE, which always merges the most frequent pair?")
    lead = game.rival_tokens_left - game.tokens_left
    if lead > 0:
        message = tr_plural(
            "You beat BPE by {count:,} token! It takes the most frequent pair and never looks ahead.",
            "You beat BPE by {count:,} tokens! It takes the most frequent pair and never looks ahead.",
            lead,
        )
        return message.format(count=lead)
    if merges > len(game.rival.steps):
        needed = len(game.rival.steps)
        message = tr_plural(
            "BPE needed only {count:,} merge to make every word one token.",
            "BPE needed only {count:,} merges to make every word one token.",
            needed,
        )
        return message.format(count=needed)
    if lead < 0:
        message = tr_plural(
            "BPE is {count:,} token ahead of you.", "BPE is {count:,} tokens ahead of you.", -lead
        )
        return message.format(count=-lead)
    return tr("You are level with BPE.")


def race_heading(game: HandGame) -> str:
    merges = len(game.steps)
    if not merges:
        return tr("Tokens at the start")
    message = tr_plural("Tokens left after {count:,} merge", "Tokens left after {count:,} merges", merges)
    return message.format(count=merges)
