import io
import json

import pytest
import sentencepiece

from references import reference_encoder, vocabulary_file
from tessera.errors import TesseraError
from tessera.indexing.token_index import TokenIndex
from tessera.tokenizing.catalog import Catalog
from tessera.tokenizing.protocol import TokenizerAlgorithm
from tessera.tokenizing.tokenizer_files import PatternNeededError, TokenizerFile, read_tokenizer_file

TEXT = "It's Zoë’s 12 whales 🦒.\n\nBye"


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("gpt2", "r50k_base.tiktoken"),
        ("mistral-tekken", "tekken.json"),
        ("mistral-v3", "mistral-v3.model"),
        ("t5-small", "t5-small.json"),
    ],
)
def test_each_format_from_a_file(tessera, tmp_path, name, file):
    (tmp_path / file).write_bytes(vocabulary_file(file))
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    assert json.loads(
        tessera("encode", tmp_path / "a.txt", "--tokenizer", tmp_path / file)[1]
    ) == reference_encoder(name)(TEXT)


def test_vocab_txt_in_a_model_folder(services, tmp_path):
    entries = json.loads(vocabulary_file("bert-base-uncased.json"))["model"]["vocab"]
    (tmp_path / "vocab.txt").write_bytes("\r\n".join(entries).encode("utf-8-sig"))
    added = services.catalog.add("mine", read_tokenizer_file(tmp_path))
    assert added.encode(TEXT).tolist() == reference_encoder("bert-base-uncased")(TEXT)


def test_a_tokenizer_with_no_safe_cut_is_encoded_whole(services, moby):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(moby[:60_000].split(". ")), model_writer=model, vocab_size=400, minloglevel=2
    )
    added = services.catalog.add("unigram", TokenizerFile("spiece.model", model.getvalue()))
    index = TokenIndex(added, moby[:50_000])
    index.replace(10, 10, "x")
    index.finish()
    expected = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).encode(
        moby[:10] + "x" + moby[10:50_000]
    )
    assert (added.algorithm, index.ids().tolist()) == ("Unigram", expected)


def test_the_library_keeps_renames_and_removes(services):
    ranks = b"\n".join(vocabulary_file("r50k_base.tiktoken").splitlines()[:900])
    with pytest.raises(PatternNeededError):
        services.catalog.add("mine", TokenizerFile("a.tiktoken", ranks))
    ids = services.catalog.add("mine", TokenizerFile("a.tiktoken", ranks, "gpt2")).encode(TEXT).tolist()
    with pytest.raises(TesseraError, match="already"):
        services.catalog.rename("mine", "GPT2")
    services.catalog.rename("mine", "Łódź/1")
    again = Catalog().with_library(services.home / "tokenizers")
    assert again.load("Łódź/1").encode(TEXT).tolist() == ids
    again.remove("Łódź/1")
    assert not list((services.home / "tokenizers").iterdir())


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tiktoken", b"IQ== 0\nIg", "a.tiktoken, line 2"),
        ("a.tiktoken", b"IQ== 0\n", "no token for the byte"),
        ("a.json", b'{"model": {"vocab"', "not valid JSON"),
        ("a.json", b'{"model": {"type": "BPE"}}', "not a valid tokenizer.json"),
        ("a.json", b"[1]", "has no model"),
        ("tekken.json", b'{"config": {}, "vocab": []}', "not a complete tekken"),
        ("vocab.json", b'{"config": 0, "vocab": null}', "has no model"),
        ("a.model", b"\n\x0e\x01", "not a complete SentencePiece"),
        ("a.model", b"version https://git-lfs.github.com/spec/v1", "LFS pointer"),
        ("vocab.txt", b"just\nwords", "no line holds"),
        ("a.png", b"\x89PNG", "is not a tokenizer"),
        ("a.json", b"", "is empty"),
    ],
)
def test_a_malformed_file_is_named_and_changes_nothing(services, name, data, cause):
    with pytest.raises(TesseraError, match=cause):
        services.catalog.add("mine", TokenizerFile(name, data))
    assert not services.home.exists()


def test_an_oversized_file(tmp_path):
    with (tmp_path / "big.json").open("wb") as stream:
        stream.truncate(100_000_001)
    with pytest.raises(TesseraError, match="100 MB"):
        read_tokenizer_file(tmp_path / "big.json")


@pytest.mark.parametrize("size", [8, 100_000_001])
def test_a_gguf_model_gets_a_message_that_says_what_to_use(tmp_path, size):
    with (tmp_path / "model-Q4_K_M.gguf").open("wb") as stream:
        stream.write(b"GGUF\x03\0\0\0")
        stream.truncate(size)
    for picked in (tmp_path / "model-Q4_K_M.gguf", tmp_path):
        with pytest.raises(TesseraError, match=r"Q4_K_M\.gguf is a GGUF model.* Use the tokenizer\.json"):
            read_tokenizer_file(picked)


@pytest.mark.parametrize("model_type", ["bpe", "unigram", "char", "word"])
def test_only_a_sentencepiece_bpe_model_is_taken_for_bpe(services, moby, model_type):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(moby[:20_000].split(". ")),
        model_writer=model,
        model_type=model_type,
        vocab_size=200,
        minloglevel=2,
    )
    added = services.catalog.add("mine", TokenizerFile("spiece.model", model.getvalue()))
    assert (added.algorithm is TokenizerAlgorithm.BPE) == (model_type == "bpe")
