"""The chosen model's total, its arithmetic, and whether the job fits."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from tessera.language import tr
from tessera.pricing.prices import Accuracy
from tessera.quoting.counting import method_for
from tessera.quoting.reports import Report
from tessera.storage.settings import SMALLEST_PART
from tessera.ui.panes.costs.gauge import Gauge
from tessera.ui.widgets.basics import boxed, button, column, label, plain_tooltip, row, show_text
from tessera.ui.widgets.tables import RIGHT
from tessera.ui.widgets.theme import Theme


class EstimateView(QFrame):
    jump_requested = Signal()
    split_requested = Signal()
    fitting_requested = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.total, self.accuracy = label(look="large"), label()
        self.subject = label(look="muted", wrap=True)
        self.kinds, self.sums = label(), label()
        self.sums.setAlignment(RIGHT)
        self.gauge = Gauge(theme)
        self.fit, self.warnings = label(wrap=True), label(look="warning", wrap=True)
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

    def show_waiting(self, text: str) -> None:
        self.subject.setText(text)
        self.total.setEnabled(False)

    def show_report(self, report: Report, room: int) -> None:
        """`room` is how many of the draft's tokens fit."""
        model, job, result, money = report.model, report.job, report.estimate, report.currency
        method = method_for(model)
        self.total.setEnabled(True)
        self.total.setText(money.format(result.total))
        show_text(self.accuracy, method.accuracy, "good" if method.accuracy == Accuracy.EXACT else "warning")
        self.accuracy.setToolTip(plain_tooltip(method.explanation))
        subject = tr("{0}: {1:,} tokens of text").format(model.name, job.draft)
        subject += tr(" + {0:,} of instructions").format(job.instructions) if job.instructions else ""
        if job.passes > 1:
            subject += tr(", {0:,} times").format(job.passes)
        elif job.turns > 1:
            subject += tr(", resent with the history in each of {0:,} turns").format(job.turns)
        self.subject.setText(
            subject + ("" if method.accuracy == Accuracy.EXACT else f". {method.explanation}")
        )
        names = {
            "input": tr("Input"),
            "cache_write": tr("Into cache"),
            "cached": tr("From cache"),
            "output": tr("Reply"),
        }
        self.kinds.setText("\n".join(names[line.kind] for line in result.lines))
        arithmetic = tr("{0:,} × {1} a million = {2}")
        self.sums.setText(
            "\n".join(
                arithmetic.format(line.tokens, money.format_rate(line.price), money.format(line.cost))
                for line in result.lines
            )
        )
        self.gauge.show_amounts(result.needed, job.reply, result.limit)
        if result.over:
            text = tr("Over by {3:,} tokens: it needs {0:,} of {1:,}, reply included.")
        else:
            text = tr("It fits: {0:,} of {1:,} tokens ({2:.1%}), reply included.")
        show_text(
            self.fit,
            text.format(result.needed, result.limit, result.needed / result.limit, result.over),
            "bad" if result.over else "",
        )
        self._remedies.setVisible(bool(result.over and job.draft))
        self.split.setEnabled(room >= SMALLEST_PART)
        warnings = {
            tr("The reply is longer than this model can write at once ({0:,} tokens).").format(
                model.max_output or 0
            ): result.reply_too_long,
            tr("Past {0:,} input tokens, the whole request pays a higher rate.").format(
                result.cliff
            ): result.cliff,
            tr("This model has no batch rate."): job.batch and not model.batch_rates,
            tr("This model has no cached rate."): job.cached and not model.rates.cached,
        }
        show_text(self.warnings, " ".join(text for text, applies in warnings.items() if applies))
