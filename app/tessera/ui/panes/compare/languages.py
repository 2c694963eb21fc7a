"""What one passage costs in each language."""

from tessera.language import tr
from tessera.tokenizing.comparing import LanguageCost, language_costs
from tessera.ui.panes.common.pane import Pane, TokenizerChoice, scrolling
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.bars import Bar, BarChart
from tessera.ui.widgets.basics import column, label, row
from tessera.ui.widgets.chips import ChipView, token_chips


class LanguagesView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokenizer_changed)
        self.costs: list[LanguageCost] = []
        self._language = "English"
        self._name = ""
        self.tokenizer = TokenizerChoice(workspace, tr("Tokenizer for the languages"))
        self.chart = BarChart(workspace.theme, tr("Tokens as a multiple of English"))
        self.sample = ChipView(workspace.theme, tr("The passage in the chosen language"), wrap=False)
        self._scroller = scrolling(column(self.chart, None))
        note = label(
            tr("The Universal Declaration of Human Rights, articles 1 to 3, as a multiple of English."),
            "muted",
            wrap=True,
        )
        self.setLayout(column(row((note, 1), self.tokenizer), (self._scroller, 1), self.sample))
        self.tokenizer.currentIndexChanged.connect(self.schedule)
        self.chart.chosen.connect(self._choose)

    def refresh(self) -> None:
        catalog, name = self.workspace.services.catalog, self.tokenizer.chosen()

        def done(costs: list[LanguageCost]) -> None:
            self.costs, self._name = costs, name
            self._show()

        self.workspace.tasks.run(self, "languages", lambda _: language_costs(catalog.load(name)), done)

    def _choose(self, number: int) -> None:
        self._language = self.costs[number].language
        self._scroller.ensureVisible(0, number * self.chart.row_height, 0, self.chart.row_height)
        self._show()

    def _show(self) -> None:
        bars = []
        for cost in self.costs:
            # A tokenizer that cannot write a script looks cheap in it.
            lost = (
                tr(", {0:.0%} unknown").format(cost.unknowns / cost.tokens)
                if cost.unknowns * 20 > cost.tokens
                else ""
            )
            bars.append(
                Bar(
                    cost.language,
                    cost.multiple,
                    f"{cost.multiple:.1f}×{lost}",
                    3 if lost else int(cost.language != "English"),
                )
            )
        current = [cost.language for cost in self.costs].index(self._language)
        self.chart.set_bars(bars, current)
        if tokenizer := self.workspace.services.catalog.loaded(self._name):
            self.sample.set_chips(
                token_chips(tokenizer, tokenizer.encode(self.costs[current].text)[:80].tolist())
            )
