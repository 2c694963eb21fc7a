"""Opening a text beside bare setPlainText and one tiktoken encode; then growth and stalls up to 40 MB."""

import statistics
import tracemalloc

import psutil
from harness import MOBY, finish, median_ms, open_window, scratch_file, settle, sized, timed, wait
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from references import openai_encoding
from tessera.indexing.token_index import TokenIndex

window = open_window()
workspace = window.workspace
encoding = openai_encoding("o200k_base")


def open_to_total(text):
    path, stalls = scratch_file(text), []
    window.area.tabs.remove(workspace.document)
    settle(window)
    took = timed(
        lambda: (window.area.files.open(path), stalls.append(wait(lambda: workspace.document.counted)))
    )
    return took, max(stalls[0], settle(window))


def bare(text):
    editor = QPlainTextEdit()
    editor.show()
    editor.setPlainText(text)
    QApplication.processEvents()
    encoding.encode_ordinary(text)


text = sized(MOBY, 4_000_000)
ours, theirs = statistics.median(open_to_total(text)[0] for _ in range(5)), median_ms(lambda: bare(text))
print(f"open 4 MB: {ours:.0f} ms, bare {theirs:.0f} ms, ratio {ours / theirs:.2f}")

before = psutil.Process().memory_info().rss
for megabytes in (10, 20, 40):
    took, stall = open_to_total(sized(MOBY, megabytes * 1_000_000))
    grown = (psutil.Process().memory_info().rss - before) / 1e6
    print(f"open {megabytes} MB: {took:.0f} ms, longest stall {stall:.0f} ms, memory +{grown:.0f} MB")
stall = max(timed(lambda: workspace.choose_tokenizer("cl100k_base")), settle(window))
print(f"change tokenizer at 40 MB: longest stall {stall:.0f} ms")

text = sized(MOBY, 40_000_000)
window.area.tabs.add()
QApplication.clipboard().setText(text)
stall = max(timed(window.area.tabs.editor().paste), settle(window))
print(f"paste 40 MB: longest stall {stall:.0f} ms")
QApplication.clipboard().clear()
took, stall = open_to_total(text.replace("\n", " "))
print(f"open 40 MB as one line: {took:.0f} ms, longest stall {stall:.0f} ms")

tokenizer = workspace.services.catalog.load("o200k_base")
tracemalloc.start()
index = TokenIndex(tokenizer, text)
index.finish()
print(
    f"index at 40 MB, with its copy of the text: "
    f"{tracemalloc.get_traced_memory()[0] / index.total:.1f} bytes a token"
)
finish(window)
