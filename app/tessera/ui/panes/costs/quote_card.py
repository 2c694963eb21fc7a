"""A quote's total, its arithmetic, and whether the job fits."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from tessera.language import tr
from tessera.pricing.prices import Accuracy
from tessera.quoting import wording
from tessera.quoting.quoter import QuotedJob
from tessera.quoting.spread import Spread
from tessera.ui.panes.costs.gauge import Gauge
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.labels import label, plain_tooltip, show_text
from tessera.ui.widgets.layouts import boxed, column, row
from tessera.ui.widgets.tables import RIGHT
from tessera.ui.widgets.theme import Theme


class QuoteCard(QFrame):
    jump_requested = Signal()
    split_requested = Signal()
    fitting_requested = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.total = label(look="large")
        self.accuracy = label()
        self.subject = label(look="muted", wrap=True)
        self.kinds = label()
        self.sums = label()
        self.sums.setAlignment(RIGHT)
        self.gauge = Gauge(theme)
        self.fit = label(wrap=True)
        self.warnings = label(look="warning", wrap=True)
        self.jump = button(tr("Show where"), self.jump_requested.emit)
        self.split = button(tr("Split to fit"), self.split_requested.emit)
        self.fitting = button(tr("Models that fit"), self.fitting_requested.emit)
        self._remedies = boxed(row((self.jump, 1), (self.split, 1), (self.fitting, 1)))
        self.setLayout(
            column(
                row(self.total, label(tr("in all"), "muted"), None, self.accuracy),
                self.subject,
                row(self.kinds, None, self.sums),
                self.gauge,
                self.fit,
                self._remedies,
                self.warnings,
                margin=10,
                spacing=5,
            )
        )
        for widget in (self._remedies, self.warnings, self.accuracy):
            widget.hide()

    def show_instead(self, text: str) -> None:
        """Say why there is no current quote. The last one stays, greyed, so that nothing jumps."""
        self.subject.setText(text)
        self._set_figures_enabled(False)

    def show_job(self, job: QuotedJob, spread: Spread | None) -> None:
        quote = job.quote
        method = quote.method
        is_exact = method.accuracy is Accuracy.EXACT
        self._set_figures_enabled(True)
        self.total.setText(str(quote.total))
        show_text(self.accuracy, method.accuracy.label, "good" if is_exact else "warning")
        self.accuracy.setToolTip(plain_tooltip(method.explanation))
        sentences = [wording.subject(quote)]
        if not is_exact:
            sentences.append(method.explanation)
        if spread:
            sentences.append(spread.sentence)
        self.subject.setText(" ".join(sentences))
        self.kinds.setText("\n".join(line.charge.kind.label for line in quote.lines))
        self.sums.setText("\n".join(f"{line.arithmetic} = {line.cost}" for line in quote.lines))
        self.gauge.show_fit(quote.fit)
        show_text(self.fit, wording.verdict(quote), "bad" if quote.fit.over else "")
        can_be_split = job.can_be_split
        self._remedies.setVisible(bool(quote.fit.over and quote.draft_tokens) or can_be_split)
        self.jump.setEnabled(bool(job.past_limit))
        self.split.setEnabled(can_be_split)
        show_text(self.warnings, " ".join(job.warnings))

    def _set_figures_enabled(self, enabled: bool) -> None:
        for widget in (self.total, self.kinds, self.sums, self.fit, self._remedies):
            widget.setEnabled(enabled)
