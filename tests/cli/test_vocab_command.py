import csv
import io
import json

import pytest


@pytest.fixture
def vocab(tessera):
    return lambda *words: json.loads(tessera("vocab", "--tokenizer", "gpt2", "--json", *words)[1])


def test_searches(vocab):
    [row] = vocab("--search", " the", "--by", "exact")
    assert (row["id"], row["text"], row["bytes"], row["raw"], row["kind"], row["script"]) == (
        262, " the", "20746865", "Ġthe", "word start", "Latin",
    )  # fmt: skip
    assert [row["id"] for row in vocab("--search", "5-7", "--by", "id", "--descending")] == [7, 6, 5]
    assert {row["kind"] for row in vocab("--search", r"^\d{4}$", "--by", "regex")} == {"number"}
    assert [row["text"] for row in vocab("--kind", "special")] == ["<|endoftext|>"]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [("(", "not a regular"), (r"^(.+)+(.+)+(.+)+\3\2\1\d$", "too long"), ("(a{9999}){9999}", "too long")],
)
def test_a_bad_or_runaway_expression_gets_a_message(tessera, pattern, cause):
    status, _, error = tessera("vocab", "--tokenizer", "gpt2", "--search", pattern, "--by", "regex")
    assert status == 1 and cause in error


def test_csv_holds_no_formula(tessera):
    rows = list(csv.reader(io.StringIO(tessera("vocab", "--search", "=", "--csv")[1])))
    assert len(rows) > 100 and not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
