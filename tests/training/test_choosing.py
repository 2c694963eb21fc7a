import pytest

from tessera.errors import TesseraError
from tessera.training.choosing import (
    OwnCorpus,
    describe_size,
    preview,
    suggested_corpus,
    suggested_name,
    suggested_options,
    table_source,
)
from tessera.training.options import Options, Units
from tessera.training.sources import Preset, Source


def test_only_a_long_document_is_suggested():
    assert suggested_corpus(4999) is Preset.BOOK
    assert suggested_corpus(5000) is OwnCorpus.DOCUMENT


def test_a_short_typed_text_is_trained_by_characters():
    assert suggested_options(OwnCorpus.TYPED, Source("hug")).units is Units.CHARACTERS
    assert suggested_options(OwnCorpus.TYPED, Source("hug " * 2000)) == Options()


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (Preset.BOOK, "my-moby-dick"),
        (Preset.LOW, "my-low"),
        (OwnCorpus.DOCUMENT, "my-novel"),
        (OwnCorpus.TYPED, "my-text"),
        (OwnCorpus.FILES, "my-files"),
    ],
)
def test_a_tokenizer_is_named_after_its_corpus(kind, name):
    assert suggested_name(kind, "novel.docx") == name


def test_a_table_skips_rows_without_a_word():
    assert table_source([(" hug ", "1,000"), ("", "x"), ("pug", "")]).table == (("hug", 1000), ("pug", 1))


@pytest.mark.parametrize("count", ["0", "-1", "1.5", "many", "1" * 10])
def test_a_bad_count_is_named_by_its_row(count):
    with pytest.raises(TesseraError, match="Row 2"):
        table_source([("hug", "1"), ("pug", count)])


def test_sizes(tmp_path):
    (tmp_path / "a.txt").write_text("a" * 2000)
    assert describe_size(Source(paths=(tmp_path,))) == "Size: 1 file, 2 kB"
    assert describe_size(Source(table=(("hug", 10),))) == "Size: 10 words, 30 characters"
    with pytest.raises(TesseraError, match="empty"):
        describe_size(Source(" \n"))


def test_a_preview_reads_the_start_of_the_first_file_with_text(tmp_path):
    (tmp_path / "1.pdf").write_bytes(b"%PDF-")
    (tmp_path / "2.txt").write_text("\n")
    (tmp_path / "3.txt").write_text("hug " * 1000)
    assert preview(Source(paths=(tmp_path,)), Options()).start_tokens == 160
