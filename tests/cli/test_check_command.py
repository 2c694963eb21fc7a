import json
from argparse import Namespace

import pytest

from tessera.cli import check_command
from tessera.errors import TesseraError


@pytest.fixture
def check(monkeypatch, services):
    """Run the command with one engine check that breaks and one window check that holds."""
    monkeypatch.setattr(check_command, "engine_checks", lambda _: [("sums", lambda: 1 // 0)])

    def call(*, as_json):
        with pytest.raises(TesseraError, match=r"1 of 2 checks failed: sums \(.*zero\)"):
            check_command.check(lambda _: [("window", lambda: "drew")], Namespace(json=as_json), services)

    return call


def test_a_failure_does_not_stop_the_other_checks(check, capsys):
    check(as_json=False)
    failed, passed = capsys.readouterr().out.splitlines()
    assert failed.startswith("FAILED sums: ")
    assert passed == "ok     window: drew"


def test_json_lists_every_check(check, capsys):
    check(as_json=True)
    result = json.loads(capsys.readouterr().out)
    assert result["ok"] is False
    assert result["checks"][1] == {"name": "window", "ok": True, "detail": "drew"}
