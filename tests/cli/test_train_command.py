import json
import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
def test_files_do_not_depend_on_hash_seed_or_locale(tessera, tmp_path, moby, algorithm):
    (tmp_path / "a.txt").write_bytes(("Łódź Łódź " + moby[:5000]).encode())
    for seed in "12":
        locale = (
            {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
            if seed == "2"
            else {}
        )
        command = [
            sys.executable,
            "-m",
            "tessera",
            "train",
            "a.txt",
            "--units",
            "characters",
            "--algorithm",
            algorithm,
            "--out",
            f"{seed}.json",
        ]
        subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | locale | {"PYTHONHASHSEED": seed},
            check=True,
            capture_output=True,
        )
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()
    assert 0 not in json.loads(tessera("encode", tmp_path / "a.txt", "--tokenizer", tmp_path / "2.json")[1])


def test_the_command_prints_merges(tessera, tmp_path):
    (tmp_path / "a.txt").write_text("bajo bajo bajo")
    words = ["train", tmp_path / "a.txt", "--out", tmp_path / "t.json", "--split", "whitespace", "--json"]
    result = json.loads(tessera(*words)[1])
    assert [(m["left"], m["right"], m["count"], m["tokens"]) for m in result["merges"]][-1] == (
        "baj",
        "o",
        3,
        3,
    )
    assert result["stop_reason"] == "no_pairs_left"
    assert "200,000" in tessera(*words, "--vocab-size", 200_001)[2]
