from collections import Counter

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from references import wordy_text
from tessera.tokenizing.patterns import for_python
from tessera.training.corpus import WordCounter
from tessera.training.options import Options, Split, Units


@pytest.mark.parametrize("split", [Split.GPT2, Split.CL100K, Split.O200K])
@given(text=wordy_text, cut=st.integers(0, 99))
def test_the_quick_split_equals_the_pattern(split, text, cut):
    counter, text = WordCounter(Options(units=Units.CHARACTERS, split=split)), text + "x" + text
    counter.add_text([text[:cut], text[cut:]])
    assert list(counter.corpus().words.items()) == list(
        Counter(regex.findall(for_python(split), text)).items()
    )
