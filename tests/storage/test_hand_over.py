import errno
import json
import sys
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from tessera.storage import locks
from tessera.storage.hand_over import HandOver, Patience

ENDLESS = Patience(100, 100)
SHORT = Patience(0.05, 100)


@pytest.fixture
def start(tmp_path):
    """Stands for a new process: its part in the hand-over, and the answer to its offer."""
    started = []
    with ThreadPoolExecutor(8) as pool:

        def begin(*paths, patience=ENDLESS, home=tmp_path / "home"):
            hand_over = HandOver(home, patience)
            started.append(hand_over)
            return hand_over, pool.submit(hand_over.offer, [Path(path) for path in paths])

        yield begin
        for hand_over in started:
            hand_over.leave()


@pytest.fixture
def window(start):
    hand_over, taken = start()
    assert not taken.result()
    assert hand_over.collect() == []
    return hand_over


def notes(hand_over, count):
    while len(found := list(hand_over.folder.glob("*.json"))) != count:
        time.sleep(0.005)
    return found


def test_the_window_gets_absolute_paths_once(start, window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["Łódź 猫.txt", "chapters", "not \udce9 UTF-8.txt"]
    _, taken = start(*names)
    notes(window, 1)
    assert window.collect() == [[tmp_path / name for name in names]]
    assert taken.result()
    assert window.collect() == []


@pytest.mark.parametrize("first", ["absent", "hung", "closing"])
def test_of_several_starts_one_opens_a_window_and_gets_the_rest(start, tmp_path, first):
    earlier = HandOver(tmp_path / "home")
    if first != "absent":
        earlier.offer([])
        earlier.collect()
    paths = [tmp_path / f"{number}.txt" for number in range(5)]
    starts = {path: start(path, patience=SHORT if first == "hung" else ENDLESS) for path in paths}
    if first == "closing":
        notes(earlier, 5)
        earlier.leave()
    wait([taken for _, taken in starts.values()], return_when=FIRST_COMPLETED)
    (own,) = [path for path in paths if starts[path][1].done()]
    opener, taken = starts.pop(own)
    assert not taken.result()
    notes(opener, 4)
    assert sorted(opener.collect()) == [[path] for path in starts]
    assert all(taken.result() for _, taken in starts.values())
    assert earlier.collect() == []
    earlier.leave()


def test_a_window_that_hangs_while_starting_is_given_up_on(start):
    first, taken = start()
    assert not taken.result()
    assert not start("a.txt", patience=Patience(0.01, 0.05))[1].result()
    assert first.collect() == []


def test_another_user_folder_gets_its_own_window(start, window, tmp_path):
    other, taken = start("a.txt", home=tmp_path / "other")
    assert not taken.result()
    assert other.is_first_window


def test_another_machine_on_the_same_folder_gets_its_own_window(start, window, monkeypatch):
    if sys.platform == "win32":
        monkeypatch.setenv("COMPUTERNAME", "elsewhere")
    else:
        monkeypatch.setattr("os.uname", lambda: type("Machine", (), {"nodename": "elsewhere"}))
    other, taken = start("a.txt")
    assert not taken.result()
    assert other.is_first_window


def test_a_folder_that_cannot_be_made_means_a_window_for_each_start(start, tmp_path):
    (tmp_path / "file").write_text("")
    hand_over, taken = start("a.txt", home=tmp_path / "file" / "home")
    assert not taken.result()
    assert (hand_over.in_use, hand_over.collect(), hand_over.become_first_window()) == (False, [], False)


def test_a_share_without_locks_means_a_window_for_each_start(start, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(locks, "_lock", refuse)
    assert not start("a.txt")[1].result()


@pytest.mark.parametrize(
    "content",
    ['{"version": 2, "paths": ["a"]}', '{"version": 1, "paths": [3]}', '{"version": 1}', "[", ""],
)
def test_a_note_that_cannot_be_read_is_left_to_its_sender(window, content):
    note = window.folder / f"{time.time_ns()}-1.json"
    note.write_text(content)
    assert window.collect() == []
    assert note.exists()


def test_a_note_from_long_ago_is_thrown_away(window):
    note = window.folder / "1000-1.json"
    note.write_text(json.dumps({"version": 1, "paths": ["old.txt"]}))
    assert window.collect() == []
    assert not note.exists()
