import datetime
import json

import pytest

from tessera.errors import TesseraError
from tessera.pricing.price_book import PriceBook

MINE = {
    "name": "mine",
    "context": 9,
    "tokenizer": "gpt2",
    "prices": [{"input": [[0, "1"]], "output": [[0, "2"]]}],
}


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


def book_with_own(home, entry):
    (home / "prices-own.json").write_text(json.dumps({"version": 1, "models": [MINE | entry]}))
    return PriceBook(home)


def test_prices_saved_by_the_release_keep_the_models_title_and_minimum(tmp_path):
    book = book_with_own(tmp_path, {"name": "claude-haiku-4-5", "provider": "Anthropic"})
    model = book.table.model("claude-haiku-4-5")
    assert (model.title, model.min_cacheable, model.context) == ("Claude Haiku 4.5", 4096, 9)


def test_a_model_that_was_added_before_it_was_bundled_does_not_seem_resold(tmp_path):
    book = book_with_own(tmp_path, {"name": "grok-4.7", "provider": "added by you"})
    assert book.table.model("grok-4.7").full_title == "Grok 4.7"
