import base64
import io
import json
from functools import cache

import pytest
import sentencepiece
from hypothesis import given
from hypothesis import strategies as st

from mutations import (
    PATIENCE,
    chances,
    damaged_bytes,
    damaged_json,
    result_or_refusal,
    seconds_for,
    text_from,
)
from tessera.errors import TesseraError
from tessera.tokenizing.id_lists import parse_ids
from tessera.tokenizing.patterns import PATTERNS
from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file
from tessera.tokenizing.vocabulary import Query, Vocabulary, VocabularyColumn
from tessera.tokenizing.vocabulary_search import id_range, regex_matches

TEXT = "the cat's  hat,\nZoë 猫 <s>[SEP] 12"
TOKENS = [bytes([byte]) for byte in range(256)] + [b"th", b"the", b"at", b" c", b" cat"]
ENTRIES = ["<unk>", "<s>", "▁", "t", "h", "e", "c", "a", "th", "at", "the", "##at", "<0x0A>"]
NUMBERED = {entry: number for number, entry in enumerate(ENTRIES)}
METASPACE = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": True}
BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}
REGEX = [
    *"()[]{}|*+?.^$\\-,a1 \n", "(?", "(?i)", "(?a)", "(?u)", "(?L)", "(?x)", "(?V1)", "(?V0)", "(?r)",
    "(?R)", "(?P<a>",
    "(?<=", "(?=", "(?#", "\\1", "\\g<", "\\p{L}", "\\p{", "\\N{", "\\K", "\\X", "\\L<a>", "{2}", "{9999}",
    "{e<=1}", "{e", "[:alpha:]", "[[", "(*SKIP)", "\\s", "|.|\\s",
]  # fmt: skip


def hugging_face(model, **steps):
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    added = [{"id": NUMBERED[raw], "content": raw, "special": True, **flags} for raw in ("<unk>", "<s>")]
    return json.dumps({"added_tokens": added, "model": model, **steps}).encode()


def tekken(**changes):
    config = {"pattern": PATTERNS["tekken"], "default_num_special_tokens": 3, "default_vocab_size": 264}
    entries = [
        {"rank": rank, "token_bytes": base64.b64encode(token).decode()} for rank, token in enumerate(TOKENS)
    ]
    specials = [{"token_str": "<s>"}, {"token_str": "[SEP]"}]
    return json.dumps({"config": config | changes, "vocab": entries, "special_tokens": specials}).encode()


def sentence_piece(model_type):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["the cat sat on the mat", "that hat is the cat's"]),
        model_writer=model,
        model_type=model_type,
        vocab_size=30,
        hard_vocab_limit=False,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    return model.getvalue()


@cache
def specimen(file_name):
    match file_name:
        case "a.tiktoken":
            return b"".join(b"%s %d\n" % (base64.b64encode(token), n) for n, token in enumerate(TOKENS))
        case "tekken.json":
            return tekken()
        case "vocab.txt":
            return "\n".join(["[UNK]", "[CLS]", "[SEP]", *ENTRIES]).encode()
        case "bpe.json":
            model = {"type": "BPE", "vocab": NUMBERED, "merges": [["t", "h"], ["a", "t"], ["th", "e"]]}
            options = {"unk_token": "<unk>", "byte_fallback": True, "end_of_word_suffix": None}
            split = {"type": "Split", "pattern": {"Regex": "\\s+"}, "behavior": "Isolated", "invert": False}
            strip = {"type": "Strip", "content": " ", "start": 1, "stop": 0}
            return hugging_face(
                model | options | {"continuing_subword_prefix": None},
                pre_tokenizer={"type": "Sequence", "pretokenizers": [split, BYTE_LEVEL]},
                decoder={"type": "Sequence", "decoders": [BYTE_LEVEL, strip]},
            )
        case "unigram.json":
            scores = [[entry, -1.0 - number] for entry, number in NUMBERED.items()]
            return hugging_face(
                {"type": "Unigram", "vocab": scores, "unk_id": 0},
                normalizer={"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "},
                pre_tokenizer=METASPACE,
                decoder=METASPACE,
            )
        case "wordpiece.json":
            model = {"type": "WordPiece", "vocab": NUMBERED, "unk_token": "<unk>"}
            return hugging_face(
                model | {"continuing_subword_prefix": "##", "max_input_chars_per_word": 100},
                normalizer={"type": "Prepend", "prepend": "▁"},
                pre_tokenizer={"type": "BertPreTokenizer"},
                decoder={"type": "WordPiece", "prefix": "##", "cleanup": True},
            )
        case _:
            return sentence_piece(file_name.removesuffix(".model"))


def load(file_name, data, pattern="gpt2"):
    return load_tokenizer_file("mine", TokenizerFile(file_name, data, pattern))


def use(tokenizer):
    """All that the window and the commands do with a tokenizer."""
    vocabulary = Vocabulary(tokenizer)
    for options in ({}, {"allow_special": True}, {"continues": True}):
        ids, starts, ends = tokenizer.tokenize(TEXT, **options)
        assert ids.tolist() == tokenizer.encode(TEXT, **options).tolist()
        assert all(0 <= start <= end <= len(TEXT) for start, end in zip(starts, ends, strict=True))
        tokenizer.decode(ids).encode()
        counts = vocabulary.counts_in(ids)
    vocabulary.json_text(vocabulary.select(Query(sort=VocabularyColumn.TOKEN), counts)[:20], counts).encode()
    tokenizer.decode(tokenizer.token_ids()).encode()
    tokenizer.explain(TEXT)
    tokenizer.explain(" cat", continues=True)
    return "".join(tokenizer.cuts.split(TEXT, 4)) == TEXT


FILES = [
    "a.tiktoken", "tekken.json", "vocab.txt", "bpe.json", "unigram.json", "wordpiece.json", "bpe.model",
    "unigram.model",
]  # fmt: skip


@pytest.mark.parametrize("file_name", FILES)
def test_the_specimens_are_sound(file_name):
    assert use(load(file_name, specimen(file_name)))


@pytest.mark.parametrize("file_name", FILES)
@given(chance=chances)
def test_a_damaged_tokenizer_file_works_or_is_refused(capfd, file_name, chance):
    if file_name.endswith(".json") and chance.random() < 0.8:
        data = damaged_json(chance, specimen(file_name))
    else:
        data = damaged_bytes(chance, specimen(file_name), [b"\n", b" ", b"\0", b"\xff", b"=", b"\n 300\n"])
    tokenizer = result_or_refusal(load, file_name, data)
    assert tokenizer is None or result_or_refusal(use, tokenizer) is not False
    assert "panicked" not in capfd.readouterr().err


@given(text_from(REGEX))
def test_any_splitting_pattern_works_or_is_refused(capfd, pattern):
    tokenizer = result_or_refusal(load, "a.tiktoken", specimen("a.tiktoken"), pattern + "|.|\\s")
    assert tokenizer is None or result_or_refusal(use, tokenizer) is not False
    assert "panicked" not in capfd.readouterr().err


@given(text_from([*"[](){},;:\"' \n-.", "1", "50256", "٣", "²", "9" * 30, "```", "tensor(", "dtype=int64"]))
def test_any_text_is_a_list_of_ids_or_is_refused(catalog, text):
    ids = result_or_refusal(parse_ids, text, "a.txt") or []
    assert all(0 <= token_id < 2**63 for token_id in ids)
    for name in ("gpt2", "characters"):
        (result_or_refusal(catalog.load(name).decode, ids) or "").encode()


@given(st.lists(st.integers(0, 2**40)), st.sampled_from([",", ", ", " ", "\n", ";\t"]))
def test_a_list_of_ids_reads_back(ids, separator):
    assert parse_ids(separator.join(map(str, ids))) == ids
    assert parse_ids(json.dumps({"ids": ids})) == ids


@given(text_from(["1", "464", "9" * 18, "-", "–", "..", ":", "to", ",", " ", "٣", "²"]))
def test_any_text_is_a_range_of_ids_or_is_refused(search):
    low, high = result_or_refusal(id_range, search) or (0, 0)
    assert 0 <= low <= high < 2**63


@given(st.lists(st.sampled_from(REGEX), max_size=6).map("".join) | text_from(REGEX))
def test_any_text_is_a_regular_expression_or_is_refused(search):
    texts = ["", "a", " the", "猫1", "a" * 40]
    rows = result_or_refusal(regex_matches, search, texts, 40) or []
    assert set(rows) <= set(range(len(texts)))


@pytest.mark.parametrize("parse", [parse_ids, id_range])
@pytest.mark.parametrize("run", [" ", ", ", "1", "1 ", ")", "`"])
def test_a_long_run_takes_linear_time(parse, run):
    assert seconds_for(parse, run * 60_000 + "x") < PATIENCE


@pytest.mark.parametrize(
    ("file_name", "sound", "damaged", "cause"),
    [
        ("tekken.json", 'tokens": 3', 'tokens": 2147483648', "from 0 to 100,000"),
        ("tekken.json", '"<s>"', "7", "must be some text"),
        ("tekken.json", '"<s>"', '""', "must be some text"),
        ("tekken.json", '"rank": 5,', '"rank": 0.5,', "whole number"),
        ("tekken.json", '"rank": 5,', '"rank": -1,', "whole number"),
        ("tekken.json", '"rank": 5,', f'"rank": {"9" * 5000},', "not valid JSON"),
        ("bpe.json", 'prefix": null', 'prefix": "##"', "lacks the prefix ##"),
        ("wordpiece.json", '"the": 10', '"the": 4294967295', "an ID above 10,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_value_that_would_fail_later_is_refused_on_loading(file_name, sound, damaged, cause):
    with pytest.raises(TesseraError, match=cause):
        load(file_name, specimen(file_name).replace(sound.encode(), damaged.encode()))


@pytest.mark.parametrize(
    ("pattern", "cause"), [("\\w*|\\W", "an empty text"), ("\\w+", "skips part"), ("(?R)|.", "calls itself")]
)
def test_a_bad_splitting_pattern_is_refused_on_loading(pattern, cause):
    with pytest.raises(TesseraError, match=cause):
        load("tekken.json", tekken(pattern=pattern))
    with pytest.raises(TesseraError, match=cause):
        load("a.tiktoken", specimen("a.tiktoken"), pattern)


def test_a_pattern_that_skips_a_rare_character_says_so_on_meeting_it():
    with pytest.raises(TesseraError, match="skips part"):
        load("tekken.json", tekken(pattern="[^ж]")).tokenize("aжb")


def test_a_missing_unknown_token_is_a_message_when_explaining():
    tokenizer = load("unigram.json", specimen("unigram.json").replace(b'"unk_id": 0', b'"unk_id": null'))
    with pytest.raises(TesseraError, match="cannot encode"):
        tokenizer.explain("猫")


def test_a_repeated_field_is_a_message_when_reading_special_tokens():
    data = specimen("unigram.json").replace(b'"lstrip": false', b'"lstrip": false, "lstrip": false')
    with pytest.raises(TesseraError, match="duplicate field"):
        load("unigram.json", data).encode("a", allow_special=True)


@pytest.mark.parametrize("search", ["(?R)", "(a|(?1))", "(?P<a>(?&a))"])
def test_a_search_that_calls_itself_is_refused(search):
    with pytest.raises(TesseraError, match="calls itself"):
        regex_matches(search, ["a"], 1)


def test_an_escaped_bracket_is_not_a_call():
    assert regex_matches(r"\(?1", ["a", "(1", "1"], 2) == [1, 2]
