import pytest

from tessera.tokenizing.id_lists import parse_ids


@pytest.mark.parametrize(
    "text", ["[1, 2, 3]", "1,2,3,", "1 2\n3", '{"input_ids": [1, 2, 3]}', "tensor([[1, 2, 3]])", "1;2\t3"]
)
def test_ids_as_people_have_them(text):
    assert parse_ids(text) == [1, 2, 3]
