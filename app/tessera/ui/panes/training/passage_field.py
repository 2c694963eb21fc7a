"""The test passage, which the laboratory's tabs share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.training.runs import LONGEST_PASSAGE
from tessera.ui.panes.training.workbench import Workbench
from tessera.ui.widgets.fields import text_area
from tessera.ui.widgets.labels import OneLine
from tessera.ui.widgets.layouts import column


class PassageField(QWidget):
    edited = Signal()

    def __init__(self, bench: Workbench, lines: int) -> None:
        super().__init__()
        self._bench = bench
        self.area = text_area(tr("Test passage"), tr("Type some text to cut."), lines=lines)
        self.caption = OneLine("muted")
        self.setLayout(column(self.caption, self.area, spacing=3))
        self.area.textChanged.connect(self._take_typing)

    def text(self) -> str:
        """As much of the passage as is cut."""
        return self._bench.passage()[:LONGEST_PASSAGE]

    def refresh(self) -> None:
        if self._typed() != self._bench.passage():
            self.area.setPlainText(self._bench.passage())
        self._explain()

    def _typed(self) -> str:
        # The plain text would have ordinary spaces in place of no-break ones.
        return self.area.document().toRawText().replace("\u2029", "\n")

    def _take_typing(self) -> None:
        if self._typed() != self._bench.passage():
            self._bench.typed = self._typed()
            self._explain()
            self.edited.emit()

    def _explain(self) -> None:
        if len(self._bench.passage()) > LONGEST_PASSAGE:
            self.caption.setText(
                tr("Only the first {limit:,} characters are cut.").format(limit=LONGEST_PASSAGE)
            )
        else:
            self.caption.setText(tr("Test passage: change it as you like."))
