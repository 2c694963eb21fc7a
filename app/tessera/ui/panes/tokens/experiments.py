"""Two small views for lessons: breaking a text's bytes, and testing the rules of thumb."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from tessera.language import tr, tr_plural
from tessera.tokenizing.experiments import ByteReading, guess_from_characters, guess_from_words, read_bytes_as
from tessera.tokenizing.inspecting import place_on_bytes
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.common.picture_button import PictureButton
from tessera.ui.panes.tokens.alignment import Alignment
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.bars import Bar, BarChart
from tessera.ui.widgets.cards import card, scrolling_card
from tessera.ui.widgets.drawings import Picture
from tessera.ui.widgets.fields import Choice
from tessera.ui.widgets.labels import label, named
from tessera.ui.widgets.layouts import column, row

_MOST_CHARACTERS = 40


class BytesView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokens_changed)
        self._data = b""
        self.alignment = Alignment(workspace.theme)
        self.kept = named(QSlider(Qt.Orientation.Horizontal), tr("Bytes to keep"))
        self.amount = label()
        self.encoding = Choice(tr("Read as"), {reading: reading.value for reading in ByteReading})
        self.result = label(look="large", wrap=True)
        picture_button = PictureButton(workspace, tr("Picture of the bytes"), self._picture, compact=True)
        self.setLayout(
            column(
                (scrolling_card(self.alignment), 1),
                row(self.amount, (self.kept, 1), picture_button),
                row(label(tr("Read them as")), self.encoding, (self.result, 1), spacing=12),
            )
        )
        self.kept.valueChanged.connect(self._read)
        self.encoding.changed.connect(self._read)

    def refresh(self) -> None:
        text = self.workspace.document.text()[:_MOST_CHARACTERS]
        if tokenizer := self.workspace.tokenizer:
            tokens = tokenizer.tokenize(text)
            placed = place_on_bytes(tokenizer, text, tokens.ids.tolist(), tokens.ranges())
            self.alignment.show_text(text, placed)
        self._data = text.encode("utf-8", "replace")
        self.kept.setMaximum(len(self._data))
        self.kept.setValue(len(self._data))
        self._read()

    def _picture(self) -> Picture | None:
        return self.alignment.picture(self.workspace.tokenizer_name)

    def _read(self) -> None:
        kept = self.kept.value()
        total = len(self._data)
        amount = tr_plural("Keep {kept} of {total} byte", "Keep {kept} of {total} bytes", total)
        self.amount.setText(amount.format(kept=kept, total=total))
        self.result.setText(read_bytes_as(self._data[:kept], self.encoding.value))


class RulesOfThumb(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokens_changed)
        self.chart = BarChart(workspace.theme, tr("Guesses and the real count"))
        self.setLayout(column(card(self.chart), None))

    def refresh(self) -> None:
        index = self.workspace.document.counted
        if index is None:
            return
        real = tr_plural("{count:,} token", "{count:,} tokens", index.total).format(count=index.total)
        bars = [
            _guess_bar(tr("characters ÷ 4"), guess_from_characters(index.characters)),
            _guess_bar(tr("words ÷ ¾"), guess_from_words(index.words or 0)),
            Bar(tr("real count"), index.total, real),
        ]
        self.chart.set_bars(bars)


def _guess_bar(rule: str, guess: int) -> Bar:
    return Bar(rule, guess, tr("guess: {count:,}").format(count=guess), colour="faint")
