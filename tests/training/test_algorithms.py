import io
import json
import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
import regex
import sentencepiece
import tiktoken
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

from references import wordy_text
from tessera.errors import TesseraError
from tessera.indexing.token_index import TokenIndex
from tessera.tokenizing.patterns import for_python
from tessera.tokenizing.rank_files import parse_ranks
from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file
from tessera.training.corpus import WordCounter, split_words
from tessera.training.export import tiktoken_file, tiktoken_pattern, tokenizer_json
from tessera.training.history import MergeStep, read_history
from tessera.training.options import Options
from tessera.training.sources import WORKED_EXAMPLES, Source, train_source

SPLITS = ["whitespace", "marker", "gpt2", "cl100k", "none"]


def trained(text, *options, **named):
    return train_source(Source(text), Options(*options, **named)).history


def loaded(history):
    return load_tokenizer_file("mine", TokenizerFile("tokenizer.json", tokenizer_json(history)))


@pytest.mark.parametrize(
    ("name", "start", "symbols", "merges"),
    [
        ("bajo", 12, 4, "b+a 3 9, ba+j 3 6, baj+o 3 3"),
        ("hug", 65, 5, "u+g 20 45, h+ug 15 30"),
        ("low", 79, 10, "e+s 9 70, es+t 9 61, l+o 7 54, lo+w 7 47, n+e 6 41"),
        ("cat", 41, 17, "·+t 2 39, ·t+h 2 37, ·th+e 2 35, u+n 2 33"),
    ],
)
def test_worked_examples(name, start, symbols, merges):
    history = train_source(*WORKED_EXAMPLES[name]).history
    told = [
        f"{history.shown(s.left)}+{history.shown(s.right)} {s.occurrences} {s.tokens_left}"
        for s in history.steps
    ]
    assert (history.start_tokens, len(history.alphabet), ", ".join(told)) == (start, symbols, merges)


def test_unseen_words():
    hug, low = (loaded(train_source(*WORKED_EXAMPLES[name]).history) for name in ("hug", "low"))
    assert (hug.encode("hugs").tolist(), hug.encode("pugs").tolist()) == ([7, 5], [4, 6, 5])
    assert [low.piece(token).raw for token in low.encode("lowest").tolist()] == ["low", "est"]


def slow_reference(text, wordpiece, min_count):
    """Recount everything at every step. A Counter keeps first-seen order, and max takes the first."""
    words = [
        [char if not (wordpiece and n) else "##" + char for n, char in enumerate(word)]
        for word in text.split()
    ]
    while True:
        pairs = Counter(pair for word in words for pair in pairwise(word))
        singles = Counter(token for word in words for token in word)
        scores = {
            p: Fraction(n, singles[p[0]] * singles[p[1]]) if wordpiece else n
            for p, n in pairs.items()
            if n >= min_count
        }
        if not scores:
            return
        left, right = best = max(scores, key=scores.get)
        for word in words:
            place = 0
            while place < len(word) - 1:
                if (word[place], word[place + 1]) == best:
                    word[place : place + 2] = [left + right.removeprefix("##")]
                place += 1
        yield left, right, pairs[best], sum(map(len, words)), list(scores.values()).count(scores[best]) > 1


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece"])
@given(
    words=st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=25),
    min_count=st.integers(1, 3),
)
def test_merges_equal_a_slow_reference(algorithm, words, min_count):
    history = trained(" ".join(words), algorithm, "characters", "whitespace", min_count=min_count)
    ours = [(step.left, step.right, step.occurrences, step.tokens_left, step.tie) for step in history.steps]
    assert ours == list(slow_reference(" ".join(words), algorithm == "wordpiece", min_count))
    assert sum(len(history.replay(word, len(ours))[-1][1]) for word in words) == history.tokens_after(
        len(ours)
    )


@pytest.mark.parametrize("split", ["gpt2", "cl100k"])
@given(text=wordy_text, cut=st.integers(0, 99))
def test_the_quick_split_equals_the_pattern(split, text, cut):
    counter, text = WordCounter(Options(units="characters", split=split)), text + "x" + text
    counter.add_text([text[:cut], text[cut:]])
    assert list(counter.corpus().words.items()) == list(
        Counter(regex.findall(for_python(split), text)).items()
    )


@pytest.mark.parametrize(("units", "split"), list(product(["bytes", "characters"], SPLITS)))
@given(text=wordy_text)
def test_the_library_gives_our_ids(units, split, text):
    text = f"é  é  é 12345 {text} \n "
    history = trained(text, "bpe", units, split, merges=30)
    entries = [None] * history.first_id + history.alphabet + [step.token for step in history.steps]
    words = map(history.spelled, split_words(text, split))
    ours = [
        entries.index(token) for word in words for token in history.replay(word, len(history.steps))[-1][1]
    ]
    assert tokenizers.Tokenizer.from_str(tokenizer_json(history).decode()).encode(text).ids == ours
    if units == "bytes" and split != "marker":
        ranks = parse_ranks(tiktoken_file(history), "mine")
        assert (
            tiktoken.Encoding(
                "mine", pat_str=tiktoken_pattern(history), mergeable_ranks=ranks, special_tokens={}
            ).encode(text)
            == ours
        )


@pytest.mark.parametrize(
    ("algorithm", "units", "split"),
    list(product(["bpe", "wordpiece", "unigram"], ["bytes", "characters"], SPLITS)),
)
def test_every_combination_works_like_a_bundled_tokenizer(moby, tmp_path, algorithm, units, split):
    text = " ".join(moby[: 400 if split == "none" else 3000].split())
    history = trained(text, algorithm, units, split, merges=40, special_tokens=("<|end|>",))
    tokenizer = loaded(history)
    ids = tokenizer.encode(text).tolist()
    assert (
        ids
        == tokenizers.Tokenizer.from_str(tokenizer_json(history).decode()).encode(text).ids
        == TokenIndex(tokenizer, text).ids().tolist()
    )
    assert tokenizer.decode(ids) == (
        text.replace(" ", "") if split == "whitespace" and algorithm != "wordpiece" else text
    )
    assert (
        tokenizer.encode("<|end|>", allow_special=True).tolist()
        == [tokenizer.size - 1]
        != tokenizer.encode("<|end|>").tolist()
    )
    assert tokenizer.explain("Call me")
    (tmp_path / "history.json").write_bytes(history.to_json())
    assert read_history(tmp_path / "history.json") == history


def test_unigram_is_within_five_percent_of_sentencepiece(moby):
    seen, unseen = moby[:400_000], " ".join(moby[-150_000:].split())
    ours, model = loaded(trained(seen, "unigram", "characters", "marker", vocab_size=2000)), io.BytesIO()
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
    assert len(trained("a·b a▁b", "bpe", "characters", "marker").alphabet) == 5


def test_a_model_that_tiktoken_cannot_hold_is_refused():
    history = trained("x")
    history.steps = [
        MergeStep(left, right, 1, 1, left + right, 1, 0, [])
        for left, right in (("b", "c"), ("a", "b"), ("ab", "c"))
    ]
    with pytest.raises(TesseraError, match=r"cannot hold .*abc"):
        tiktoken_file(history)


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
def test_files_do_not_depend_on_hash_seed_or_locale(tessera, tmp_path, moby, algorithm):
    (tmp_path / "a.txt").write_bytes(("Łódź Łódź " + moby[:5000]).encode())
    for seed in "12":
        locale = (
            {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
            if seed == "2"
            else {}
        )
        command = [
            sys.executable,
            "-m",
            "tessera",
            "train",
            "a.txt",
            "--units",
            "characters",
            "--algorithm",
            algorithm,
            "--out",
            f"{seed}.json",
        ]
        subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | locale | {"PYTHONHASHSEED": seed},
            check=True,
            capture_output=True,
        )
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()
    assert 0 not in json.loads(tessera("encode", tmp_path / "a.txt", "--tokenizer", tmp_path / "2.json")[1])


def test_the_command_prints_merges(tessera, tmp_path):
    (tmp_path / "a.txt").write_text("bajo bajo bajo")
    words = ["train", tmp_path / "a.txt", "--out", tmp_path / "t.json", "--split", "whitespace", "--json"]
    result = json.loads(tessera(*words)[1])
    assert [(m["left"], m["right"], m["count"], m["tokens"]) for m in result["merges"]][-1] == (
        "baj",
        "o",
        3,
        3,
    )
    assert result["stop_reason"] == "no_pairs_left"
    assert "200,000" in tessera(*words, "--vocab-size", 200_001)[2]
