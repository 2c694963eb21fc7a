"""Claude's estimate of a 120,000-word text, new and after an edit, beside ctok on the whole text."""

import ctok
from harness import MOBY, timed

from tessera.indexing.tally import Tally
from tessera.tokenizing.claude import ClaudeCounter

GENERATION = "4.8"
text = " ".join(MOBY.split(" ")[:120_000])
ctok.token_count("loading", GENERATION)
tallies = [Tally(ClaudeCounter(GENERATION))]
first = timed(lambda: tallies.append(tallies[0].of(text)))
again = timed(lambda: tallies[1].of("An edit. " + text))
whole = timed(lambda: ctok.token_count(text, GENERATION))
print(f"first {first:.0f} ms, after an edit {again:.1f} ms, ctok {whole:.0f} ms, ratio {first / whole:.2f}")
