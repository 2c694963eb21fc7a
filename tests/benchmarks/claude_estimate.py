"""Claude's estimate of a 120,000-word text, new and after an edit, beside ctok on the whole text."""

import ctok
from harness import MOBY, timed

from tessera.tokenizing.claude import ClaudeCounter, estimate_parts

GENERATION = "4.8"
text = " ".join(MOBY.split(" ")[:120_000])
ctok.token_count("loading", GENERATION)
counter = ClaudeCounter(GENERATION)


def estimate(text):
    return sum(map(counter.count_part, estimate_parts([text])))


first, again = timed(lambda: estimate(text)), timed(lambda: estimate("An edit. " + text))
whole = timed(lambda: ctok.token_count(text, GENERATION))
print(f"first {first:.0f} ms, after an edit {again:.0f} ms, ctok {whole:.0f} ms, ratio {first / whole:.2f}")
