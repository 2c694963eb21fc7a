"""The document's totals, the job's cost and fit, and the file's format."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QSizePolicy, QStatusBar, QToolButton

from tessera.documents.origin import Origin
from tessera.language import tr
from tessera.ui.shell.text_figures import TextFigures
from tessera.ui.shell.token_count import TokenCount
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import IconButton
from tessera.ui.widgets.labels import label, named, plain_tooltip, show_text
from tessera.ui.widgets.timers import later

_ANNOUNCEMENT_MS = 5000
_GAP = 10


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace, format_menu: QMenu, cancel: Callable[[], None]) -> None:
        super().__init__()
        self._workspace = workspace
        self._figures = TextFigures(workspace, self)
        self._shows_job = True
        self._too_long = ""
        self.tokens = TokenCount(workspace)
        self.details = label(look="muted")
        self.details.setMinimumWidth(1)
        self.message = label(look="muted")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.fit = label(look="bad")
        self.fit.setObjectName("fitWarning")
        self.cost = label(look="strong")
        self.cost.setObjectName("jobCost")
        self.progress = named(QProgressBar(textVisible=False), tr("Loading"))
        self.progress.setMaximumWidth(140)
        self.cancel = IconButton(workspace.theme, "x", tr("Cancel loading"), cancel)
        self.format = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.format.setToolTip(tr("Encoding and line endings"))
        self.format.setMenu(format_menu)
        self._arrange()

        self._clear = later(self, _ANNOUNCEMENT_MS, lambda: self._announce(""))
        self._figures.changed.connect(self._fit_figures)
        workspace.state_changed.connect(self._show_state)
        workspace.announced.connect(self._announce)

    def add_cost(self) -> None:
        """Start to show the quote, which the first paint does not wait for."""
        self._workspace.quote.changed.connect(self._show_quote)
        self.tokens.follow_quote()
        self._show_quote()

    def show_job(self, shown: bool) -> None:
        """Without the job, only the count is left."""
        self._shows_job = shown
        self.cost.setVisible(shown)
        self.format.setVisible(shown)
        self._show_fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_figures()

    def _arrange(self) -> None:
        self.setSizeGripEnabled(False)
        self.addWidget(self.tokens)
        self.addWidget(self.details)
        self.addWidget(self.message, 1)
        for widget in (self.progress, self.cancel, self.fit, self.cost, self.format):
            self.addPermanentWidget(widget)
        self.fit.hide()

    def _announce(self, text: str) -> None:
        self.message.setText(text)
        self._fit_figures()
        if text:
            self._clear.start()

    def _show_quote(self) -> None:
        from tessera.quoting import wording

        live = self._workspace.quote
        self._too_long = ""
        explanation = live.problem
        if live.problem:
            self.cost.setText(tr("No price"))
        elif live.waiting or live.job is None:
            self.cost.setText(tr("Pricing the job…"))
        else:
            quote = live.job.quote
            self._too_long = wording.fit_warning(quote)
            explanation = "\n".join([wording.subject(quote), *wording.small_print(quote)])
            self.cost.setText(wording.headline(quote))
            self.fit.setToolTip(plain_tooltip(wording.verdict(quote)))
        self.cost.setToolTip(plain_tooltip(explanation))
        self._show_fit()

    def _show_fit(self) -> None:
        show_text(self.fit, self._too_long if self._shows_job else "")
        self._fit_figures()

    def _show_state(self) -> None:
        document = self._workspace.document
        self.progress.setVisible(document.busy)
        self.cancel.setVisible(document.busy)
        if document.busy:
            self.progress.setRange(0, 100 if document.progress else 0)
            self.progress.setValue(int(document.progress * 100))
        self.format.setText(_format_name(document.origin))

    def _fit_figures(self) -> None:
        """Where room is short, the last figures are left out whole, so that no label is clipped."""
        others = (self.tokens, self.message, self.fit, self.cost, self.format)
        taken = sum(each.sizeHint().width() + _GAP for each in others if not each.isHidden())
        room = self.width() - taken - 3 * _GAP
        figures = list(self._figures.texts)
        while figures and self.details.fontMetrics().horizontalAdvance(_joined(figures)) > room:
            figures.pop()
        self.details.setText(_joined(figures))


def _joined(figures: list[str]) -> str:
    return "  ·  ".join(figures)


def _format_name(origin: Origin) -> str:
    if origin.imported:
        return tr("Imported")
    text_format = origin.text_format
    encoding = text_format.encoding_name
    if text_format.bom:
        encoding += " BOM"
    if text_format.guessed:
        encoding = tr("{encoding} (guessed)").format(encoding=encoding)
    return f"{encoding} · {text_format.newline.name}"
