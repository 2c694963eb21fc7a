from hypothesis import given
from hypothesis import strategies as st

from tessera.indexing.folds import FOLD, unfold, utf16_length
from tessera.indexing.positions import Edit, PositionMap, apply_edits, edit_between, offset_after

pieces = st.lists(st.sampled_from(["a", "é", "\n", "🦒", FOLD]), max_size=12)
short_texts = st.text("ab🦒", max_size=8)


@given(pieces)
def test_positions_and_offsets_name_the_same_places(parts):
    places = PositionMap("".join(parts))
    for number in range(len(parts) + 1):
        before = "".join(parts[:number])
        assert places.offset(utf16_length(before)) == len(unfold(before))
        if parts[number : number + 1] != [FOLD]:
            assert places.position(len(unfold(before))) == utf16_length(before)


@given(short_texts, short_texts)
def test_the_edit_between_two_texts_makes_one_into_the_other(old, new):
    assert apply_edits(old, [edit_between(old, new)]) == new


def test_a_place_stays_with_its_words():
    edits = [Edit(0, 5, "orca"), Edit(10, 15, "")]
    assert [offset_after(edits, offset) for offset in (0, 5, 10, 12, 20)] == [0, 4, 9, 9, 14]
