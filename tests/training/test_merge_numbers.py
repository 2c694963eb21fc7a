"""A merge has one number, wherever it is named and whichever file holds it."""

import io

import pytest
import sentencepiece

from histories import loaded, trained
from tessera.tokenizing.adapters.tiktoken_adapter import from_ranks
from tessera.tokenizing.patterns import PATTERNS
from tessera.tokenizing.spelling import from_byte_glyphs
from tessera.training.merge_working import entry_with_id
from tessera.training.narration import chart_table, describe_step, numbered_merge


def numbers(tokenizer, word):
    return [merge.number for merge in tokenizer.explain(word)[0].merges]


@pytest.fixture(scope="module")
def history(moby):
    return trained(moby[:60_000], merges=400)


@pytest.mark.parametrize("reserved_ids", [0, 1000])
def test_training_and_encoding_agree(history, reserved_ids):
    ranks = {from_byte_glyphs(token): each + reserved_ids for token, each in history.token_ids.items()}
    step = history.steps[337]
    word = from_byte_glyphs(step.token).decode()
    pair = history.shown_pair(step)
    assert numbers(loaded(history), word)[-1] == 338
    assert numbers(from_ranks("ranks", ranks, PATTERNS["gpt2"], family=None), word)[-1] == 338
    assert describe_step(history, 338).startswith(f"Merge 338: {pair}")
    assert numbered_merge(history, 338) == f"#338 {pair}"
    assert chart_table(history)[338][:2] == (338, history.shown(step.left))
    assert entry_with_id(history, history.token_ids[step.token]).merge_number == 338


def test_gpt2_s_merges_are_the_lines_of_its_merges_file(catalog):
    assert numbers(catalog.load("gpt2"), " the") == [1, 3, 7]  # Ġ t, h e, Ġt he


def test_sentencepiece_starts_at_one(catalog, moby, tmp_path):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(moby[:20_000].split("\n")), model_writer=model, vocab_size=200,
        model_type="bpe", minloglevel=2,
    )  # fmt: skip
    (tmp_path / "bpe.model").write_bytes(model.getvalue())
    first_learned = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).id_to_piece(3)
    assert numbers(catalog.load(str(tmp_path / "bpe.model")), first_learned.lstrip("▁"))[0] == 1
