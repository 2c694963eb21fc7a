import pytest

from tessera.tokenizing.file_names import name_after


@pytest.mark.parametrize(
    ("file", "name"),
    [("small.tiktoken", "small"), ("tokenizer.json", "llama"), ("tokenizer.model.v3", "llama")],
)
def test_a_file_with_a_common_name_is_named_after_its_folder(tmp_path, file, name):
    assert name_after(tmp_path / "llama" / file) == name


def test_a_folder_keeps_its_whole_name(tmp_path):
    (tmp_path / "llama-3.1").mkdir()
    assert name_after(tmp_path / "llama-3.1") == "llama-3.1"
