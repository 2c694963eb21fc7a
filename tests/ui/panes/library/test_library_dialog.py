from PySide6.QtWidgets import QInputDialog

from merge_files import like_gpt2, save_pair
from references import vocabulary_file


def test_adding_a_merges_txt_needs_its_vocab_json(app, tmp_path):
    folder = save_pair(like_gpt2(), tmp_path / "tiny")
    dialog = app.window.dialogs.library()
    app.choose_file(folder / "merges.txt")
    app.click_button("Add a file…", dialog)
    app.settle()
    assert (app.workspace.tokenizer.name, app.workspace.tokenizer.size) == ("tiny", 600)
    (folder / "vocab.json").unlink()
    app.choose_file(folder / "merges.txt")
    app.click_button("Add a file…", dialog)
    app.settle()
    assert "Put the model’s vocab.json in the same folder" in dialog.message.text()


def test_adding_renaming_and_removing_a_tokenizer(app, tmp_path, monkeypatch, qtmodeltester):
    (tmp_path / "small.tiktoken").write_bytes(
        b"\n".join(vocabulary_file("r50k_base.tiktoken").splitlines()[:900])
    )
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_: ("gpt2", True))
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("<b>mine", True))
    app.choose_file(tmp_path / "small.tiktoken")
    dialog = app.window.dialogs.library()
    app.click_button("Add a file…", dialog)
    app.settle()
    assert app.workspace.tokenizer.size == 900
    qtmodeltester.check(dialog.model)
    app.click_button("Rename…", dialog)
    app.settle()
    assert app.window.choosers.tokenizer.currentText() == app.workspace.tokenizer.name == "<b>mine"
    app.answer("Remove")
    app.click_button("Remove…", dialog)
    assert app.workspace.tokenizer_name == "o200k_base" and not dialog.model.rows
