"""The totals, the cost of sending the text, and the file's format."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QSizePolicy, QStatusBar, QToolButton

from tessera.language import tr
from tessera.ui.state.text_buffer import DocumentState
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import IconButton, label, later, named, show_text

if TYPE_CHECKING:
    from tessera.ui.shell.cost_label import CostLabel


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace, format_menu: QMenu, cancel: Callable[[], None]) -> None:
        super().__init__()
        self._workspace = workspace
        self._last_total: int | None = None
        self._figures: list[str] = []
        self.tokens = label(look="strong")
        self.tokens.setObjectName("tokenCount")
        self.details = label(look="muted")
        self.cost: CostLabel | None = None
        self.fit = label(look="bad")
        self.fit.setToolTip(tr("The faded text, after the red line, does not fit. See the Cost tab."))
        self.message = label(look="muted")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.details.setMinimumWidth(1)
        self.progress = named(QProgressBar(textVisible=False), tr("Loading"))
        self.progress.setMaximumWidth(140)
        self.cancel = IconButton(workspace.theme, "x", tr("Cancel loading"), cancel)
        self.format = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.format.setToolTip(tr("Encoding and line endings"))
        self.format.setMenu(format_menu)
        self.setSizeGripEnabled(False)
        for widget in (self.tokens, self.details, self.fit):
            self.addWidget(widget)
        self.fit.hide()
        self.addWidget(self.message, 1)
        for permanent in (self.progress, self.cancel, self.format):
            self.addPermanentWidget(permanent)
        self._details_soon = later(self, 30, self._show_details)
        self._clear = later(self, 5000, lambda: self._announce(""))
        for signal in (
            workspace.tokens_changed,
            workspace.tokenizer_changed,
            workspace.model_changed,
            workspace.prices_changed,
            workspace.theme.changed,
        ):
            signal.connect(self._show_totals)
        workspace.selection_changed.connect(self._show_tokens)
        workspace.state_changed.connect(self._show_state)
        workspace.document_changed.connect(self._forget)
        workspace.tokenizer_changed.connect(self._forget)
        workspace.document_changed.connect(self._show_fit)
        workspace.marks_changed.connect(self._show_fit)
        workspace.announced.connect(self._announce)

    def add_cost(self) -> None:
        from tessera.ui.shell.cost_label import CostLabel

        self.cost = CostLabel(self._workspace)
        self.cost.recounted.connect(self._fit_figures)
        self.insertWidget(2, self.cost)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_figures()

    def _fit_figures(self) -> None:
        """Where room is short, the last figures are left out whole, so that no label is clipped."""
        others = (self.tokens, self.cost, self.fit, self.message, self.format)
        room = self.width() - sum(
            each.sizeHint().width() + 10 for each in others if each and not each.isHidden()
        )
        wordings = ("  ·  ".join(self._figures[:kept]) for kept in range(len(self._figures), 0, -1))
        width = self.details.fontMetrics().horizontalAdvance
        self.details.setText(next((text for text in wordings if width(text) + 30 <= room), ""))

    def _announce(self, text: str) -> None:
        self.message.setText(text)
        self._fit_figures()
        if text:
            self._clear.start()

    def _show_fit(self) -> None:
        over = self._workspace.document.tokens_over
        show_text(self.fit, tr("{0:,} tokens too long").format(over) if over else "")
        self._fit_figures()

    def _forget(self) -> None:
        self._last_total = None
        self._show_tokens()

    def _show_state(self) -> None:
        document = self._workspace.document
        self.progress.setVisible(document.busy)
        self.cancel.setVisible(document.busy)
        if document.busy:
            self.progress.setRange(0, 100 if document.progress else 0)
            self.progress.setValue(int(document.progress * 100))
        origin = document.origin
        encoding = origin.text_format.encoding_name + " BOM" * origin.text_format.bom
        if origin.text_format.guessed:
            encoding = tr("{0} (guessed)").format(encoding)
        self.format.setText(
            tr("Imported") if origin.imported else f"{encoding} · {origin.text_format.newline.name}"
        )
        self._show_totals()

    def _show_tokens(self) -> None:
        document = self._workspace.document
        if index := document.counted:
            self._last_total = index.total
            text = (tr("{0:,} token") if index.total == 1 else tr("{0:,} tokens")).format(index.total)
            if document.selection[1] > document.selection[0]:
                text += " " + tr("({0:,} selected)").format(len(document.current_tokens()))
        elif document.state is DocumentState.FAILED or document.problem or self._workspace.tokenizer_problem:
            text = tr("No count")
        elif self._last_total:
            text = tr("{0:,} tokens (out of date, counting…)").format(self._last_total)
        else:
            text = tr("Counting…")
        # At a fixed size, a new total repaints this label and does not lay out the whole window.
        metrics = self.tokens.fontMetrics()
        self.tokens.setFixedSize(metrics.horizontalAdvance(text) + 24, metrics.height() + 12)
        self.tokens.setText(text)

    def _show_totals(self) -> None:
        self._show_tokens()
        if not self._details_soon.isActive():
            self._details_soon.start()

    def _show_details(self) -> None:
        index = self._workspace.document.counted
        parts = []
        if index:
            if index.words is not None:
                parts.append(
                    (tr("{0:,} word") if index.words == 1 else tr("{0:,} words")).format(index.words)
                )
            one = index.characters == 1
            parts.append((tr("{0:,} character") if one else tr("{0:,} characters")).format(index.characters))
            if ratio := index.tokens_per_word:
                parts.append(tr("{0:.2f} tokens a word").format(ratio))
        self._figures = parts
        if self.cost:
            self.cost.refresh()
        self._fit_figures()
