"""Search, sort and scroll in o200k_base's 200,000 rows, beside plain Python lists and a 200-row table."""

import re
import statistics

from harness import finish, open_window, settle, timed, wait
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

window = open_window()
browser = window.side.open("vocabulary")
wait(lambda: browser.model.rowCount())
settle(window)
vocabulary = browser.model.vocabulary
texts = list(vocabulary.text)


def until_painted(act):
    return timed(lambda: (act(), wait(lambda: window.tasks.idle), QApplication.processEvents()))


def search(by, text):
    browser.search.clear()
    browser.by.choose(by)
    wait(lambda: window.tasks.idle)
    return until_painted(lambda: browser.search.setText(text))


def sort():
    browser.search.clear()
    browser.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    wait(lambda: window.tasks.idle)
    vocabulary._orders.clear()
    return until_painted(lambda: browser.table.sortByColumn(1, Qt.SortOrder.AscendingOrder))


def scroll():
    bar = browser.table.verticalScrollBar()
    places = [bar.maximum() * (step * 37 % 100) // 100 for step in range(1, 100)]
    return statistics.median(
        timed(lambda at=at: (bar.setValue(at), QApplication.processEvents())) for at in places
    )


pattern = re.compile("^ un.*ing$")
for name, ours, plain in (
    ("text search", lambda: search("text", "ing"), lambda: [text for text in texts if "ing" in text.lower()]),
    (
        "regex search",
        lambda: search("regex", pattern.pattern),
        lambda: [text for text in texts if pattern.search(text)],
    ),
    ("sort", sort, lambda: sorted(texts)),
):
    runs = [(ours(), timed(plain)) for _ in range(21)]
    took, baseline = map(statistics.median, zip(*runs, strict=True))
    print(
        f"{name}: {took:.0f} ms to the painted table, plain list {baseline:.0f} ms, ratio "
        f"{took / baseline:.2f}"
    )
large = scroll()
search("id", "1000-1199")
print(
    f"scroll a page: {large:.1f} ms with 200,000 rows, {(small := scroll()):.1f} ms with 200, ratio "
    f"{large / small:.2f}"
)
finish(window)
