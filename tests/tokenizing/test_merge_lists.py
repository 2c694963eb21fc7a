"""A vocab.json with its merges.txt."""

import json
import shutil

import pytest
from hypothesis import given
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from merge_files import like_gpt2, like_qwen, save_pair
from mutations import chances, damaged_bytes, damaged_json, result_or_refusal
from tessera.errors import TesseraError
from tessera.tokenizing.catalog import Catalog
from tessera.tokenizing.cuts import WORD_ENDS
from tessera.tokenizing.tokenizer_files import PatternNeededError, load_tokenizer_file, read_tokenizer_file

TEXT = "It's the cafe\u0301’s 12 whales 🦒.\n\n## (self.name config"


@pytest.fixture
def folder(tmp_path):
    return save_pair(like_gpt2(), tmp_path / "tiny")


def loaded(path, pattern=""):
    return load_tokenizer_file("mine", read_tokenizer_file(path, pattern))


def ids_from(path, pattern=""):
    return loaded(path, pattern).encode(TEXT).tolist()


@pytest.mark.parametrize("picked", ["vocab.json", "merges.txt", "."])
def test_either_file_or_their_folder_on_the_command_line(tessera, tmp_path, folder, picked):
    assert {"config", "vocab", "model", "##"} <= like_gpt2().get_vocab().keys()
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    status, output, _ = tessera("encode", tmp_path / "a.txt", "--tokenizer", folder / picked)
    assert (status, json.loads(output)) == (0, like_gpt2().encode(TEXT).ids)


def test_the_stored_copy_outlives_the_files(services, folder):
    services.catalog.add("mine", read_tokenizer_file(folder / "merges.txt"))
    shutil.rmtree(folder)
    again = Catalog().with_library(services.home / "tokenizers").load("mine")
    assert again.encode(TEXT).tolist() == like_gpt2().encode(TEXT).ids
    assert again.decode(again.encode(TEXT)) == TEXT
    assert (again.special_tokens, again.cuts) == ({"<|endoftext|>": 0}, WORD_ENDS)


@pytest.mark.parametrize(
    ("vocabulary", "merges"),
    [
        ("encoder.json", "vocab.bpe"),
        ("gpt2-vocab.json", "gpt2-merges.txt"),
        ("vocab (1).json", "merges (1).txt"),
        ("VOCAB.JSON", "Merges.txt"),
        ("[old] vocab.json", "[old] merges.txt"),
    ],
)
def test_the_partner_is_found_under_its_other_names(folder, vocabulary, merges):
    renamed = [
        (folder / "vocab.json").rename(folder / vocabulary),
        (folder / "merges.txt").rename(folder / merges),
    ]
    assert [ids_from(path) for path in renamed] == [like_gpt2().encode(TEXT).ids] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_that_windows_saved_and_merges_with_no_header(folder, encoding):
    for path in folder.iterdir():
        text = path.read_text("utf-8").removeprefix("#version: 0.2\n") + "\n\n"
        path.write_text(text, encoding, newline="\r\n")
    assert ids_from(folder / "merges.txt") == ids_from(folder / "vocab.json") == like_gpt2().encode(TEXT).ids


@pytest.mark.parametrize(("kept", "missing"), [("vocab.json", "merges.txt"), ("merges.txt", "vocab.json")])
def test_a_missing_partner_is_named(folder, kept, missing):
    (folder / missing).unlink()
    for picked in (folder / kept, folder):
        with pytest.raises(
            TesseraError, match=f"{kept} is only half of a tokenizer. Put the model’s {missing}"
        ):
            read_tokenizer_file(picked)


def test_the_same_models_tokenizer_json_says_how_text_is_split(folder):
    fuller = Tokenizer.from_str(like_gpt2().to_str())
    fuller.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    fuller.add_tokens(["whales"])
    fuller.save(str(folder / "tokenizer.json"))
    assert ids_from(folder / "merges.txt") == fuller.encode(TEXT).ids
    assert ids_from(folder / "merges.txt", "gpt2") == like_gpt2().encode(TEXT).ids


def test_any_other_tokenizer_json_is_passed_over(folder):
    for other in (like_qwen().to_str(), "{", "GGUF"):
        (folder / "tokenizer.json").write_text(other, "utf-8")
        assert ids_from(folder / "vocab.json") == like_gpt2().encode(TEXT).ids


def test_a_vocabulary_that_was_split_another_way_needs_its_pattern(tmp_path):
    folder = save_pair(like_qwen(), tmp_path / "qwen")
    with pytest.raises(PatternNeededError, match=r"vocab\.json lists tokens but not how"):
        read_tokenizer_file(folder)
    assert ids_from(folder, "qwen") == like_qwen().encode(TEXT).ids
    with pytest.raises(TesseraError, match=r"The pattern for vocab\.json is not valid"):
        read_tokenizer_file(folder, "(")


@pytest.mark.parametrize("options", [{}, {"end_of_word_suffix": "</w>", "initial_alphabet": ["Ġ"]}])
def test_a_pair_that_is_not_byte_level_is_refused(tmp_path, moby, options):
    library = Tokenizer(models.BPE())
    library.pre_tokenizer = pre_tokenizers.Whitespace()
    trainer = trainers.BpeTrainer(vocab_size=300, show_progress=False, **options)
    library.train_from_iterator([moby[:5000]], trainer)
    with pytest.raises(TesseraError, match=r"vocab\.json is not a byte-level vocabulary"):
        read_tokenizer_file(save_pair(library, tmp_path / "characters"))


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("merges.txt", lambda text: "", "merges.txt is empty"),
        ("merges.txt", lambda text: "version https://git-lfs.github.com/spec/v1", "merges.txt is a Git LFS"),
        ("merges.txt", lambda text: "\n".join(text.splitlines()[:200]), "merges.txt is cut short"),
        ("merges.txt", lambda text: "#version: 0.2\na b c", "merges.txt, line 2: a merge must be two"),
        ("merges.txt", lambda text: "q z\n" + text, "merges.txt, line 1: “qz” is not in vocab.json"),
        ("vocab.json", lambda text: text[:900], "vocab.json is not a complete list"),
        ("vocab.json", lambda text: text.replace(":5,", ":-5,"), "vocab.json is not a complete list"),
        ("vocab.json", lambda text: text.replace(":5,", ":6,"), "vocab.json gives two tokens the same ID"),
    ],
)
def test_a_fault_names_the_file_that_has_it(folder, name, damage, cause):
    (folder / name).write_text(damage((folder / name).read_text("utf-8")), "utf-8")
    with pytest.raises(TesseraError, match=cause):
        read_tokenizer_file(folder / "merges.txt")


@given(chance=chances)
def test_a_damaged_pair_works_or_is_refused(capfd, folder, chance):
    save_pair(like_gpt2(), folder)
    path = folder / chance.choice(["vocab.json", "merges.txt"])
    if path.suffix == ".json" and chance.random() < 0.5:
        path.write_bytes(damaged_json(chance, path.read_bytes()))
    else:
        path.write_bytes(damaged_bytes(chance, path.read_bytes(), [b"\n", b" ", b"\0", b"\xff", b"\\ud800"]))
    ids = result_or_refusal(ids_from, path)
    assert ids is None or len(ids) > 0
    assert "panicked" not in capfd.readouterr().err
