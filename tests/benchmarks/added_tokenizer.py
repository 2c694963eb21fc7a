"""An edit in a whole book with a tokenizer file, whose path is the argument, beside encoding it all."""

import statistics
import sys
from pathlib import Path

from harness import MOBY, timed

from tessera.indexing.token_index import TokenIndex
from tessera.tokenizing.tokenizer_files import load_tokenizer_file, read_tokenizer_file

tokenizer = load_tokenizer_file("added", read_tokenizer_file(Path(sys.argv[1])))
index = TokenIndex(tokenizer, MOBY)
index.finish()


def edit(place):
    index.replace(place, place, "7")
    index.finish()


places = range(0, len(MOBY), len(MOBY) // 20)
again = statistics.median(timed(lambda place=place: edit(place)) for place in places)
whole = timed(lambda: tokenizer.encode(MOBY))
print(f"after an edit {again:.1f} ms, encoding it all {whole:.0f} ms, {whole / again:.0f} times faster")
