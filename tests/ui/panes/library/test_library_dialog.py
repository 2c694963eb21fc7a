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
    assert app.window.tokenizer_chooser.box.currentText() == app.workspace.tokenizer.name == "<b>mine"
    app.answer("Remove")
    app.click_button("Remove…", dialog)
    assert app.workspace.tokenizer_name == "o200k_base" and not dialog.model.rows


def test_an_added_tokenizer_counts_for_a_family_until_it_is_removed(app, tmp_path, monkeypatch):
    (tmp_path / "small.tiktoken").write_bytes(
        b"\n".join(vocabulary_file("r50k_base.tiktoken").splitlines()[:900])
    )
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_: ("gpt2", True))
    app.write("Call me Ishmael. Some years ago, never mind how long precisely.")
    app.pick(app.window.model_chooser.box, "deepseek-flash")
    with_stand_in = app.quote.draft_tokens
    app.choose_file(tmp_path / "small.tiktoken")
    dialog = app.window.dialogs.library()
    form = dialog.for_models
    assert form.subject.currentText() == "DeepSeek" and "tokenizer.json" in form.advice.text()
    app.click_button("Add a file…", dialog)
    app.settle()
    app.pick(form.tokenizer, "small")
    own_count = len(app.workspace.services.catalog.load("small").encode(app.document.text()))
    assert app.quote.draft_tokens == app.total == own_count > with_stand_in
    assert "counted with small (stand-in)" in form.outcome.text()
    app.answer("Remove")
    app.click_button("Remove…", dialog)
    assert app.quote.draft_tokens == app.total == with_stand_in
