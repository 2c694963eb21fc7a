"""Two small views for lessons: breaking a text's bytes, and testing the rules of thumb."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from tessera.language import tr
from tessera.tokenizing.inspecting import place_on_bytes
from tessera.ui.panes.common.pane import Pane, scrolling
from tessera.ui.panes.tokens.alignment import Alignment
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.bars import Bar, BarChart
from tessera.ui.widgets.basics import choice, column, label, named, row

_MOST_CHARACTERS = 40


class BytesView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokens_changed)
        self._data = b""
        self.alignment = Alignment(workspace.theme)
        self.kept = named(QSlider(Qt.Orientation.Horizontal), tr("Bytes to keep"))
        self.amount = label()
        self.encoding = choice(tr("Read as"), [("UTF-8", "utf-8"), ("Latin-1", "latin-1")], self._read)
        self.result = label(look="large", wrap=True)
        self.setLayout(
            column(
                (scrolling(column(self.alignment, None)), 1),
                row(self.amount, (self.kept, 1)),
                row(label(tr("Read them as")), self.encoding, (self.result, 1), spacing=12),
            )
        )
        self.kept.valueChanged.connect(self._read)

    def refresh(self) -> None:
        text, tokenizer = self.workspace.document.text()[:_MOST_CHARACTERS], self.workspace.tokenizer
        if tokenizer:
            ids, starts, ends = (each.tolist() for each in tokenizer.tokenize(text))
            pieces = [piece for piece in map(tokenizer.piece, ids) if piece]
            self.alignment.show_text(text, place_on_bytes(text, pieces, list(zip(starts, ends, strict=True))))
        self._data = text.encode("utf-8", "replace")
        self.kept.setMaximum(len(self._data))
        self.kept.setValue(len(self._data))
        self._read()

    def _read(self) -> None:
        self.amount.setText(tr("Keep {0} of {1} bytes").format(self.kept.value(), len(self._data)))
        text = self._data[: self.kept.value()].decode(self.encoding.currentData(), "replace")
        self.result.setText("".join(char if char.isprintable() else "□" for char in text))


class RulesOfThumb(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokens_changed)
        self.chart = BarChart(workspace.theme, tr("Guesses and the real count"))
        self.setLayout(column(self.chart, None))

    def refresh(self) -> None:
        if index := self.workspace.document.counted:
            counts = {
                tr("characters ÷ 4"): round(index.characters / 4),
                tr("words ÷ ¾"): round((index.words or 0) * 4 / 3),
            }
            bars = [Bar(name, count, tr("guess: {0:,}").format(count)) for name, count in counts.items()]
            self.chart.set_bars(
                [
                    *bars,
                    Bar(tr("real count"), index.total, tr("{0:,} tokens").format(index.total), 2),
                ]
            )
