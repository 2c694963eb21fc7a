from tessera.ui.panes.common.exporting import export


def export_to(app, path):
    app.choose_file(path)
    export(app.window, app.workspace, "figures.csv", lambda: b"new")
    app.settle()


def test_a_suffix_that_was_left_off_is_added(app, tmp_path):
    export_to(app, tmp_path / "mine")
    assert (tmp_path / "mine.csv").read_bytes() == b"new"


def test_an_added_suffix_never_replaces_a_file_unasked(app, tmp_path):
    (tmp_path / "mine.csv").write_bytes(b"old")
    export_to(app, tmp_path / "mine")
    assert (tmp_path / "mine.csv").read_bytes() == b"old"


def test_a_failure_is_reported(app, tmp_path):
    (tmp_path / "file").touch()
    export_to(app, tmp_path / "file" / "mine.csv")
    assert "mine.csv" in app.notices
