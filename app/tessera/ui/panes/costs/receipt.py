"""How a quote's total comes about."""

from PySide6.QtWidgets import QFrame

from tessera.quoting import wording
from tessera.quoting.quote import Quote
from tessera.quoting.spread import Spread
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import RIGHT


class Receipt(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "ruled")
        self.kinds = label()
        self.sums = label()
        self.sums.setAlignment(RIGHT)
        self.subject = label(look="muted", wrap=True)
        self.footnote = label(look="muted", wrap=True)
        self.setLayout(column(row(self.kinds, None, self.sums), self.subject, self.footnote, spacing=6))
        self.setContentsMargins(0, 10, 0, 0)

    def show_quote(self, quote: Quote, spread: Spread | None, price_problem: str) -> None:
        self.kinds.setText("\n".join(line.charge.kind.label for line in quote.lines))
        self.sums.setText("\n".join(f"{line.arithmetic} = {line.cost}" for line in quote.lines))
        self.subject.setText(" ".join([wording.subject(quote), spread.sentence if spread else ""]).strip())
        is_in_doubt = quote.tariff.table.is_old() or price_problem
        small_print = " ".join([*wording.small_print(quote), price_problem]).strip()
        show_text(self.footnote, small_print, "warning" if is_in_doubt else "muted")
