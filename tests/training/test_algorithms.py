import io
import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
import sentencepiece
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

from histories import loaded, trained, worked
from tessera.errors import TesseraError
from tessera.training.history import StopReason
from tessera.training.options import Algorithm, Score, Split, Units
from tessera.training.sources import Preset


@pytest.mark.parametrize(
    ("name", "start", "symbols", "merges"),
    [
        (Preset.BAJO, 12, 4, "b+a 3 9, ba+j 3 6, baj+o 3 3"),
        (Preset.HUG, 65, 5, "u+g 20 45, h+ug 15 30"),
        (Preset.LOW, 79, 10, "e+s 9 70, es+t 9 61, l+o 7 54, lo+w 7 47, n+e 6 41"),
        (Preset.CAT, 41, 17, "·+t 2 39, ·t+h 2 37, ·th+e 2 35, u+n 2 33"),
    ],
)
def test_worked_examples(name, start, symbols, merges):
    history = worked(name)
    told = [
        f"{history.shown(s.left)}+{history.shown(s.right)} {s.occurrences} {s.tokens_left}"
        for s in history.steps
    ]
    assert (history.start_tokens, len(history.alphabet), ", ".join(told)) == (start, symbols, merges)


def test_unseen_words():
    hug, low = (loaded(worked(name)) for name in (Preset.HUG, Preset.LOW))
    assert (hug.encode("hugs").tolist(), hug.encode("pugs").tolist()) == ([7, 5], [4, 6, 5])
    assert [low.piece(token).raw for token in low.encode("lowest").tolist()] == ["low", "est"]


def slow_score(score, together, left, right, total):
    if score is None:
        return together
    if score is Score.RATIO:
        return Fraction(together, left * right)
    return together * math.log(Fraction(together * total, left * right))


def slow_reference(text, score, min_count):
    """Recount everything at every step. A Counter keeps first-seen order, and so does a stable sort."""
    words = [
        [char if not (score and n) else "##" + char for n, char in enumerate(word)] for word in text.split()
    ]
    while True:
        pairs = Counter(pair for word in words for pair in pairwise(word))
        singles = Counter(token for word in words for token in word)
        scored = [
            (
                left,
                right,
                count,
                float(slow_score(score, count, singles[left], singles[right], singles.total())),
            )
            for (left, right), count in pairs.items()
            if count >= min_count
        ]
        leaders = sorted((each for each in scored if each[3] > 0), key=lambda each: -each[3])[:5]
        if not leaders:
            return
        left, right, _, _ = leaders[0]
        for word in words:
            place = 0
            while place < len(word) - 1:
                if (word[place], word[place + 1]) == (left, right):
                    word[place : place + 2] = [left + right.removeprefix("##")]
                place += 1
        yield leaders, sum(map(len, words))


@pytest.mark.parametrize("score", [None, *Score], ids=["bpe", *Score])
@given(
    words=st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=25),
    min_count=st.integers(1, 3),
)
def test_merges_and_their_rivals_equal_a_slow_reference(score, words, min_count):
    text = " ".join(words)
    algorithm = Algorithm.WORDPIECE if score else Algorithm.BPE
    history = trained(
        text, algorithm, Units.CHARACTERS, Split.WHITESPACE, min_count=min_count, score=score or Score.RATIO
    )
    ours = [(step.leaders, step.tokens_left) for step in history.steps]
    assert ours == list(slow_reference(text, score, min_count))
    assert sum(len(history.tokens_of(word, len(ours))) for word in words) == history.tokens_after(len(ours))


def test_the_likelihood_score_stops_at_a_pair_that_is_rarer_than_chance():
    # a + ##b occurs twice among 19 tokens, where 7 a and 7 ##b would meet 2.6 times by chance.
    text = "ab ab a a a a a cb db eb fb gb"
    history = trained(text, Algorithm.WORDPIECE, Units.CHARACTERS, Split.BERT, score=Score.LIKELIHOOD)
    assert (history.steps, history.stop_reason) == ([], StopReason.NO_GAIN)
    assert "chance" in history.stop_message()


@pytest.mark.parametrize("size", [1000, 4000])
def test_wordpiece_is_within_five_percent_of_hugging_face(moby, size):
    seen, unseen = moby[:400_000], moby[-150_000:]
    history = trained(
        seen, Algorithm.WORDPIECE, Units.CHARACTERS, Split.BERT, vocab_size=size, score=Score.LIKELIHOOD
    )
    ours = loaded(history)
    theirs = tokenizers.Tokenizer(tokenizers.models.WordPiece(unk_token="[UNK]"))
    theirs.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    trainer = tokenizers.trainers.WordPieceTrainer(
        vocab_size=size, special_tokens=["[UNK]"], show_progress=False
    )
    theirs.train_from_iterator([seen], trainer)
    assert ours.size == theirs.get_vocab_size() == size
    assert len(ours.encode(unseen)) <= 1.05 * len(theirs.encode(unseen).ids)


def test_unigram_is_within_five_percent_of_sentencepiece(moby):
    seen, unseen = moby[:400_000], " ".join(moby[-150_000:].split())
    ours, model = (
        loaded(trained(seen, Algorithm.UNIGRAM, Units.CHARACTERS, Split.MARKER, vocab_size=2000)),
        io.BytesIO(),
    )
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(seen.split("\n")), model_writer=model, vocab_size=2000, character_coverage=1,
        max_sentence_length=100_000, bos_id=-1, eos_id=-1, minloglevel=2,
    )  # fmt: skip
    theirs = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).encode(unseen)
    assert ours.size == 2000 and len(ours.encode(unseen)) / len(theirs) == pytest.approx(1, abs=0.05)


def test_training_pitfalls():
    with pytest.raises(TesseraError, match="empty"):
        trained(" \n")
    ok = trained("ok ok", merges=50)
    assert (len(ok.steps), ok.stop_reason) == (1, "below_min_count")
    first = trained("cdcd abab").steps[0]
    assert (first.left, first.right, first.tie) == ("c", "d", True)
    overlapping = trained("zzzz").steps[0]
    assert (overlapping.occurrences, overlapping.tokens_left) == (3, 2)
    assert len(trained("a·b a▁b", Algorithm.BPE, Units.CHARACTERS, Split.MARKER).alphabet) == 5
