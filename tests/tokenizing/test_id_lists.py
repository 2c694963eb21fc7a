import json

import numpy as np
import pytest

from tessera.tokenizing.id_lists import bracketed_ids, parse_ids


@pytest.mark.parametrize(
    "text", ["[1, 2, 3]", "1,2,3,", "1 2\n3", '{"input_ids": [1, 2, 3]}', "tensor([[1, 2, 3]])", "1;2\t3"]
)
def test_ids_as_people_have_them(text):
    assert parse_ids(text) == [1, 2, 3]


@pytest.mark.parametrize("count", [0, 3, 100_001])
def test_bracketed_ids_are_json(count):
    assert bracketed_ids(np.arange(count, dtype=np.uint32)) == json.dumps(list(range(count)))
