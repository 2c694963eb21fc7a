import re

from tessera.cli import COMMAND_NAMES


def test_the_entry_point_knows_every_command(tessera, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    assert set(re.findall(r"(?m)^    (\w+)", tessera("--help")[1])) == COMMAND_NAMES
