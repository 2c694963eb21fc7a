"""A quote's total, and whether the job fits. Its height never changes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from tessera.language import tr
from tessera.pricing.fit import Fit, Verdict
from tessera.quoting import wording
from tessera.quoting.quote import Quote
from tessera.ui.widgets.labels import OneLine, label, plain_tooltip, set_look, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.theme import Theme
from tessera.ui.widgets.window_gauge import GaugePart, WindowGauge


class QuoteCard(QFrame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.total = label("…", "huge")
        self.doubt = label(look="warning")
        self.doubt.hide()
        self.verdict = OneLine("strong")
        self.gauge = WindowGauge(theme, tr("How much of the room is taken"))
        self.measure = OneLine("muted")
        top = row(self.total, None, self.doubt)
        top.setAlignment(self.doubt, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(top, self.verdict, self.gauge, self.measure, spacing=2))
        self.setContentsMargins(14, 8, 14, 12)

    def show_instead(self, text: str) -> None:
        """Say why there is no current quote. The last one stays, greyed."""
        self.verdict.setText(text)
        set_look(self.verdict, "muted")
        self._set_figures_enabled(False)

    def show_quote(self, quote: Quote) -> None:
        self._set_figures_enabled(True)
        self.total.setText(str(quote.total))
        show_text(self.doubt, wording.doubt(quote))
        self.doubt.setToolTip(plain_tooltip(wording.reasons_for_doubt(quote)))
        self.verdict.setText(wording.verdict_in_short(quote))
        is_too_long = quote.fit.verdict in (Verdict.TOO_LONG, Verdict.REPLY_TOO_LONG)
        set_look(self.verdict, "alarm" if is_too_long else "strong")
        self._show_gauge(quote.fit)
        self.measure.setText(wording.room_taken(quote))

    def _show_gauge(self, fit: Fit) -> None:
        parts = [GaugePart(fit.input), GaugePart(fit.needed - fit.input, "faint")]
        self.gauge.show_parts(parts, fit.limit.tokens if fit.limit else 0)

    def _set_figures_enabled(self, enabled: bool) -> None:
        for widget in (self.total, self.measure):
            widget.setEnabled(enabled)
