from itertools import product

import pytest
import tiktoken
import tokenizers
from hypothesis import given
from msgspec.structs import replace

from histories import loaded, trained
from references import wordy_text
from tessera.errors import TesseraError
from tessera.indexing.token_index import TokenIndex
from tessera.tokenizing.rank_files import parse_ranks
from tessera.training.corpus import split_words
from tessera.training.export import tiktoken_file, tiktoken_pattern, tokenizer_json
from tessera.training.history import MergeStep, read_history
from tessera.training.options import Algorithm, Score, Split, Units


@pytest.mark.parametrize(("units", "split"), list(product(Units, Split)))
@given(text=wordy_text)
def test_the_library_gives_our_ids(units, split, text):
    text = f"é  é  é 12345 {text} \n "
    history = trained(text, Algorithm.BPE, units, split, merges=30)
    entries = [None] * history.first_id + history.alphabet + [step.token for step in history.steps]
    words = map(history.spelled, split_words(text, split))
    ours = [entries.index(token) for word in words for token in history.tokens_of(word, len(history.steps))]
    assert tokenizers.Tokenizer.from_str(tokenizer_json(history).decode()).encode(text).ids == ours
    if units is Units.BYTES and split not in (Split.MARKER, Split.BERT):
        ranks = parse_ranks(tiktoken_file(history), "mine")
        assert (
            tiktoken.Encoding(
                "mine", pat_str=tiktoken_pattern(history), mergeable_ranks=ranks, special_tokens={}
            ).encode(text)
            == ours
        )


@pytest.mark.parametrize(
    ("algorithm", "units", "split"),
    list(product(Algorithm, Units, Split)),
)
def test_every_combination_works_like_a_bundled_tokenizer(moby, tmp_path, algorithm, units, split):
    text = " ".join(moby[: 400 if split is Split.NONE else 3000].split())
    history = trained(text, algorithm, units, split, merges=40, special_tokens=("<|end|>",))
    tokenizer = loaded(history)
    ids = tokenizer.encode(text).tolist()
    assert (
        ids
        == tokenizers.Tokenizer.from_str(tokenizer_json(history).decode()).encode(text).ids
        == TokenIndex(tokenizer, text).ids().tolist()
    )
    # Only WordPiece's ## tells where a space belongs, once the split has thrown the spaces away.
    between_words = " " if algorithm is Algorithm.WORDPIECE else ""
    restored = between_words.join(split_words(text, split)) if split.drops_spaces else text
    assert tokenizer.decode(ids) == restored
    assert (
        tokenizer.encode("<|end|>", allow_special=True).tolist()
        == [tokenizer.size - 1]
        != tokenizer.encode("<|end|>").tolist()
    )
    assert tokenizer.explain("Call me")
    (tmp_path / "history.json").write_bytes(history.to_json())
    assert read_history(tmp_path / "history.json") == history


def test_a_history_keeps_its_score(tmp_path):
    history = trained("hug hugs pug", Algorithm.WORDPIECE, split=Split.BERT, score=Score.LIKELIHOOD)
    (tmp_path / "history.json").write_bytes(history.to_json())
    assert read_history(tmp_path / "history.json") == history


def test_a_model_that_tiktoken_cannot_hold_is_refused():
    steps = [
        MergeStep(left, right, 1, 1, left + right, 1, 0, [])
        for left, right in (("b", "c"), ("a", "b"), ("ab", "c"))
    ]
    with pytest.raises(TesseraError, match=r"cannot hold .*abc"):
        tiktoken_file(replace(trained("x"), steps=steps))


@pytest.mark.parametrize("algorithm", Algorithm)
def test_a_history_knows_the_ids_that_its_tokenizer_will_have(algorithm):
    history = trained("low lower lowest newer wider " * 3, algorithm=algorithm)
    exported = tokenizers.Tokenizer.from_str(tokenizer_json(history).decode()).get_vocab()
    assert history.token_ids and history.token_ids.items() <= exported.items()
