"""Keystroke to painted highlight and exact total, in 40 kB and 4 MB, beside encoding it all again.

The model's own tokenizer is tried in Write. Arguments name others, which are tried in Explore.
"""

import sys

from harness import CHINESE, MOBY, finish, keystrokes, median_ms, open_window, settle, show, sized

window = open_window()


def compare(label, source):
    show(window, sized(source, 40_000))
    small = keystrokes(window)
    text = sized(source, 4_000_000)
    show(window, text)
    large = keystrokes(window)
    whole = median_ms(lambda: window.workspace.tokenizer.encode(text), 5)
    print(
        f"{label:32} 40 kB {small[0]:.2f} ms (p99 {small[1]:.1f})  4 MB {large[0]:.2f} ms (p99 "
        f"{large[1]:.1f})  "
        f"ratio {large[0] / small[0]:.2f}  whole encode {whole:.0f} ms = {whole / large[0]:.0f}x",
        flush=True,
    )


for name in sys.argv[1:] or ["o200k_base"]:
    window.workspace.choose_tokenizer(name)
    settle(window)
    compare(f"{name} English", MOBY)
    if name == "o200k_base":
        compare(f"{name} Chinese", CHINESE)
        compare(f"{name} one line", MOBY.replace("\n", " "))
finish(window)
