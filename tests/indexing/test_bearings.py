from hypothesis import given
from hypothesis import strategies as st

from tessera.indexing.bearings import same_place
from tessera.indexing.positions import edit_between


@given(offset=st.integers(2000, 40_000), cut=st.integers(1, 900))
def test_a_place_between_two_distant_changes_keeps_its_words(moby, offset, cut):
    old = moby[50_000:100_000]
    new = old[:1000] + old[1000 + cut : 49_000] + "A new ending."
    assert same_place(old, new, edit_between(old, new), offset) == offset - cut


@given(old=st.text("ab \n", max_size=300), new=st.text("ab \n", max_size=300), data=st.data())
def test_it_is_always_a_place_in_the_new_text(old, new, data):
    offset = data.draw(st.integers(0, len(old)))
    assert 0 <= same_place(old, new, edit_between(old, new), offset) <= len(new)
