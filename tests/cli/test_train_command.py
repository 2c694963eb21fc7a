import json
import math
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


def test_the_score_is_the_plain_ratio_unless_asked(tessera, tmp_path):
    (tmp_path / "a.txt").write_text("the, " * 20 + "he te qu qu")
    words = ["train", tmp_path / "a.txt", "--out", tmp_path / "t.json", "--algorithm", "wordpiece", "--json"]
    words += ["--split", "bert"]
    by_ratio = json.loads(tessera(*words)[1])["merges"][0]
    by_likelihood = json.loads(tessera(*words, "--score", "likelihood")[1])["merges"][0]
    assert (by_ratio["left"], by_ratio["right"], by_ratio["score"]) == ("q", "##u", 2 / (2 * 2))
    assert (by_likelihood["left"], by_likelihood["right"]) == ("t", "##h")
    assert by_likelihood["score"] == pytest.approx(20 * math.log(20 * 88 / (21 * 20)))


def test_the_o200k_split_is_suggested_only_where_it_would_help(tessera, tmp_path):
    (tmp_path / "hindi.txt").write_text("सभी मनुष्यों को अधिकार प्राप्त है", encoding="utf-8")
    (tmp_path / "french.txt").write_text("Tous les êtres humains naissent égaux", encoding="utf-8")
    words = ["train", "--out", tmp_path / "t.json"]
    assert "--split o200k" in tessera(*words, tmp_path / "hindi.txt")[2]
    assert tessera(*words, tmp_path / "hindi.txt", "--split", "o200k")[2] == ""
    assert tessera(*words, tmp_path / "french.txt")[2] == ""


def test_a_rank_file_is_refused_with_berts_split(tessera, tmp_path):
    (tmp_path / "a.txt").write_text("bajo, bajo")
    status, _, problem = tessera(
        "train", tmp_path / "a.txt", "--out", tmp_path / "t.tiktoken", "--split", "bert"
    )
    assert status == 1 and "tokenizer.json" in problem
    assert not (tmp_path / "t.tiktoken").exists()
