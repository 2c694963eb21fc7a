"""Opening a 120,000-word .docx to its exact total, beside mammoth alone."""

import statistics

import mammoth
from harness import MOBY, finish, open_window, scratch_file, settle, timed, wait

from manuscripts import book_docx

path = scratch_file("", "book.docx")
path.write_bytes(book_docx(MOBY))
window = open_window()


def ours():
    window.area.tabs.remove(window.workspace.document)
    settle(window)
    return timed(lambda: (window.area.files.open(path), wait(lambda: window.workspace.document.counted)))


runs = [(ours(), settle(window), timed(lambda: mammoth.convert_to_html(path))) for _ in range(9)]
took, _, alone = map(statistics.median, zip(*runs, strict=True))
print(f"open the .docx: {took:.0f} ms, mammoth {alone:.0f} ms, ratio {took / alone:.2f}")
finish(window)
