"""Random work on a book in the real window. Any exception or Qt warning fails the test too.

The actions of a seed are always the same, but how they fall among the background work is not.
"""

from random_user import RandomUser


def pytest_generate_tests(metafunc):
    first, _, last = metafunc.config.getoption("seeds").partition("-")
    metafunc.parametrize("seed", range(int(first), int(last or first) + 1))


def test_the_total_and_the_text_hold_whatever_is_done(app, seed, tmp_path, moby, pytestconfig):
    user = RandomUser(app, seed, tmp_path, moby[:680_000])
    app.open(tmp_path / "book.txt")
    for _ in range(pytestconfig.getoption("bursts")):
        user.burst()
        user.check()
    assert not (tmp_path / "home" / "errors.log").exists()
