import datetime
import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from references import wordy_text
from tessera.documents.clean_ups import CLEAN_UPS
from tessera.documents.outline import outline
from tessera.errors import TesseraError
from tessera.indexing.folds import FOLD
from tessera.indexing.positions import apply_edits
from tessera.pricing.estimates import Job, estimate
from tessera.pricing.price_book import PriceBook
from tessera.pricing.table_format import bundled_price_table
from tessera.quoting.drafts import make_draft
from tessera.quoting.reports import highlighted_html
from tessera.quoting.splitting import split_text

SOL = bundled_price_table().model("gpt-6.2-sol")
MINE = {
    "name": "mine",
    "context": 9,
    "tokenizer": "gpt2",
    "prices": [{"input": [[0, "1"]], "output": [[0, "2"]]}],
}


@pytest.mark.parametrize(
    ("job", "dollars"),
    [
        (Job(272_000), "0.544"),
        (Job(272_001), "1.088004"),
        (Job(1000, 100, 200, passes=3), "0.0126"),
        (Job(1000, reply=200, batch=True), "0.002"),
        (Job(1000, reply=100, turns=3, follow_up=50), "0.0099"),  # sends 1,000, 1,150 and 1,300
        (Job(1000, passes=3, cached=True), "0.0027"),  # stored once at $2.50, read twice at $0.10
        (Job(1000, reply=100, turns=3, follow_up=50, cached=True), "0.006465"),
    ],
)
def test_arithmetic(job, dollars):
    assert estimate(SOL, job).total == Decimal(dollars)


def test_fit_keeps_room_for_the_reply():
    assert [estimate(SOL, Job(900, reply=reply, budget=1000)).over for reply in (100, 101)] == [0, 1]
    assert estimate(SOL, Job(1, reply=128_001)).reply_too_long
    assert estimate(SOL, Job(922_005)).over == 5


def test_own_prices_outlive_a_newer_table(tmp_path):
    (tmp_path / "prices-own.json").write_text(json.dumps({"version": 1, "models": [MINE]}))
    book = PriceBook(tmp_path)
    for date in ("2001-01-01", "2099-01-01"):
        (tmp_path / f"{date}.json").write_text(
            json.dumps({"version": 1, "date": date, "models": [MINE | {"context": 5}]})
        )
    with pytest.raises(TesseraError, match="older"):
        book.import_table(tmp_path / "2001-01-01.json")
    book.import_table(tmp_path / "2099-01-01.json")
    table = PriceBook(tmp_path).table
    assert (table.date.year, table.model("mine").context) == (2099, 9)
    assert table.is_old(datetime.date(2099, 6, 1)) and not table.is_old(datetime.date(2099, 2, 1))


def test_outline():
    text = (
        "Title\n\n# Part\n\nChapter 12\n\nChapter one was dull, she said.\n\n* * *\n\nLater "
        "on\n\n```\n# code\n```\n\nEnd\n===\n"
    )
    assert [(s.title[:8], s.level) for s in outline(text)] == [
        ("", 6),
        ("Part", 1),
        ("Chapter ", 2),
        ("Later on", 9),
        ("End", 1),
    ]


WRAPPED = (
    "Call me Ishmael. Some years ago, never mind how long precisely, having\nlittle or no money in my purse."
)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "wraps",
            f"{WRAPPED}\n\n- a\n- b\nRoses are red\nViolets too",
            WRAPPED.replace("\n", " ") + "\n\n- a\n- b\nRoses are red\nViolets too",
        ),
        ("spaces", "a  b \n  c\n\n \n\nd\n```\ne  f\n```", "a b\n  c\n\nd\n```\ne  f\n```"),
        ("invisible", "a\u200bb\xad 👩\u200d🔬", "ab 👩\u200d🔬"),
        (
            "notes",
            "---\nMonday: rain.\n\nShe left.\n---\n<!-- a\nb <!-- c -->",
            "---\nMonday: rain.\n\nShe left.\n---\n<!-- a\nb ",
        ),
        ("ligatures", "o\ufb03ce", "office"),
        ("notes", "---\ntitle: x\n---\n\na<!-- b -->\n<!-- c -->\nd <!-- open", "a\nd <!-- open"),
    ],
)
def test_clean_ups(name, before, after):
    assert apply_edits(before, CLEAN_UPS[name](before)) == after


@pytest.mark.parametrize("name", ["gpt2", "mistral-v3", "bert-base-uncased"])
@given(text=wordy_text, budget=st.integers(6, 40))
def test_parts_fit_and_join_back(services, name, text, budget):
    parts = split_text(text, budget, services.counters, name)
    assert "".join(part.text for part in parts) == text
    assert all(len(services.catalog.load(name).encode(part.text)) == part.tokens <= budget for part in parts)


def test_a_book_is_split_at_chapters_and_never_overwritten(tessera, tmp_path, moby):
    (tmp_path / "book.txt").write_bytes(moby.encode())
    words = ("split", tmp_path / "book.txt", "--max-tokens", 20_000, "--out", tmp_path / "out", "--json")
    assert {part["ends_at"] for part in json.loads(tessera(*words)[1])["parts"]} == {"chapter", "end"}
    assert b"".join(path.read_bytes() for path in sorted((tmp_path / "out").iterdir())).decode() == moby
    status, _, error = tessera(*words)
    assert status == 1 and "already exists" in error


def test_the_cost_command(tessera, tmp_path):
    (tmp_path / "a.md").write_text("<!-- note -->Hello, world!")
    words = ("cost", tmp_path / "a.md", "--model", "gpt-4", "--skip-notes", "--reply-tokens")
    result = json.loads(tessera(*words, 100, "--json")[1])
    assert [result[key] for key in ("input_tokens", "cost_usd", "fits", "accuracy")] == [
        4,
        0.00612,
        True,
        "exact",
    ]
    assert "Over by" in tessera(*words, 9000)[1]


def test_a_draft_leads_back_to_the_editor():
    draft = make_draft(f"🦒a{FOLD}bXXc", [(6, 8)])
    assert (draft.text(), [draft.editor_position(n) for n in range(4)]) == ("🦒abc", [0, 2, 5, 8])


def test_html_export_keeps_text_as_text(catalog):
    page = highlighted_html("<i>", catalog.load("gpt2"), "x<b>y 👩\u200d🔬").decode()
    assert "<b>" not in page and "<i>" not in page and " 👩\u200d🔬</span>" in page
