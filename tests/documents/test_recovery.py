from tessera.documents.origin import Origin
from tessera.documents.recovery import UnsavedWork, read_recovery_file, write_recovery_file


def test_a_book_length_draft_comes_back_exactly(tmp_path, moby):
    write_recovery_file(tmp_path / "1.json", UnsavedWork("a", moby + "\\🦒\0", Origin()))
    assert read_recovery_file(tmp_path / "1.json")[0].text == moby + "\\🦒\0"


def test_a_version_1_recovery_file_opens(tmp_path):
    (tmp_path / "1.json").write_text(
        '{"version": 1, "title": "a.txt", "path": "", "digest": "",'
        '"irregular": false, "imported": false, "cursor": 2,'
        '"format": {"encoding": "cp1252", "bom": false, "newline": "\\r\\n", "guessed": true},'
        '"text": "caf\\u00e9"}'
    )
    draft = read_recovery_file(tmp_path / "1.json")[0]
    assert (draft.text, draft.cursor, draft.origin.text_format.newline) == ("café", 2, "\r\n")
