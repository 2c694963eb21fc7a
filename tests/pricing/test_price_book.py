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
