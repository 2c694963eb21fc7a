import json

import pytest

from tessera.errors import TesseraError
from tessera.storage.settings import SavedTab, Settings, SettingsFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


def store(path, **content):
    path.write_text(json.dumps({"version": 1, **content}))
    return path.read_bytes()


def test_two_running_copies_each_keep_their_changes(path):
    one, two = SettingsFile(path), SettingsFile(path)
    one.settings.zoom = 3
    two.settings.favourites = ["gpt-4"]
    one.save()
    two.save()
    assert SettingsFile(path).settings == Settings(zoom=3, favourites=["gpt-4"])


@pytest.mark.parametrize(
    ("key", "value", "named"),
    [
        ("zoom", 100_000, "zoom: expected a whole number from -5 to 14"),
        ("theme", "sepia", "theme: expected one of system, light, dark"),
        ("highlight", None, "highlight: expected true or false"),
        ("tabs", [{"path": "a\0b", "cursor": 0}], "tab 1, path"),
        ("recent", ["\ud800"], "recent 1"),
        ("currency", ["€", "0"], "currency"),
        ("job_times", 10**30, "job_times"),
        ("geometry", "é", "geometry"),
    ],
)
def test_a_bad_value_is_named_and_falls_back_and_the_file_is_kept(path, key, value, named):
    damaged = store(path, white_space=True, **{key: value})
    opened = SettingsFile(path)
    assert opened.settings == Settings(white_space=True)
    assert named in opened.problem and "settings.damaged" in opened.problem
    opened.save()
    assert path.with_suffix(".damaged").read_bytes() == damaged
    assert SettingsFile(path).problem == ""


def test_one_bad_tab_does_not_take_the_others_with_it(path):
    store(path, tabs=[{"path": "a", "cursor": -1}, 7, {"path": "b", "cursor": 4}])
    assert SettingsFile(path).settings.tabs == [SavedTab("a"), SavedTab("b", 4)]


def test_unknown_keys_survive_at_every_depth(path):
    store(path, later={"a": 1}, tabs=[{"path": "a", "pinned": True}])
    opened = SettingsFile(path)
    opened.settings.tabs = [SavedTab("b"), SavedTab("a", cursor=9)]
    opened.save()
    saved = json.loads(path.read_text())
    assert saved["later"] == {"a": 1}
    assert [(tab["cursor"], tab.get("pinned")) for tab in saved["tabs"]] == [(0, None), (9, True)]


def test_a_later_releases_file_is_never_written_over(path):
    path.write_text('{"version": 2, "zoom": 3}')
    opened = SettingsFile(path)
    with pytest.raises(TesseraError, match="newer"):
        opened.save()
    assert "newer" in opened.problem and path.read_text() == '{"version": 2, "zoom": 3}'


def test_each_damaged_file_is_kept_once(path):
    for content in ("{broken", "{broken", "[]"):
        path.write_text(content)
        SettingsFile(path).save()
    kept = {copy.name: copy.read_text() for copy in path.parent.glob("*.damaged")}
    assert kept == {"settings.damaged": "{broken", "settings-2.damaged": "[]"}
