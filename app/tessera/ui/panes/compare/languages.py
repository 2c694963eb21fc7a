"""What one passage costs in each language."""

from tessera.language import tr
from tessera.tokenizing.comparing import ENGLISH, LanguageCost, language_costs
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.common.tokenizer_choice import TokenizerChoice
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.bars import Bar, BarChart
from tessera.ui.widgets.chips import ChipView, token_chips
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row, scrolling

_MOST_CHIPS = 80
_ENGLISH_SHADE = 0
_OTHER_SHADE = 1
_LOST_SHADE = 3


class LanguagesView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokenizer_changed)
        self.costs: list[LanguageCost] = []
        self._language = ENGLISH
        # The tokenizer that the costs are for.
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
        catalog = self.workspace.services.catalog
        name = self.tokenizer.chosen()

        def done(costs: list[LanguageCost]) -> None:
            self.costs = costs
            self._name = name
            self._show()

        self.workspace.tasks.run(self, "languages", lambda _: language_costs(catalog.load(name)), done)

    def _choose(self, number: int) -> None:
        self._language = self.costs[number].language
        height = self.chart.row_height
        self._scroller.ensureVisible(0, number * height, xmargin=0, ymargin=height)
        self._show()

    def _show(self) -> None:
        current = [cost.language for cost in self.costs].index(self._language)
        self.chart.set_bars([_bar(cost) for cost in self.costs], current)
        if tokenizer := self.workspace.services.catalog.loaded(self._name):
            ids = tokenizer.encode(self.costs[current].text)[:_MOST_CHIPS]
            self.sample.set_chips(token_chips(tokenizer, ids.tolist()))


def _bar(cost: LanguageCost) -> Bar:
    if cost.lost:
        figure = tr("{multiple:.1f}×, {share:.0%} unknown").format(
            multiple=cost.multiple, share=cost.unknown_share
        )
        return Bar(cost.language, cost.multiple, figure, shade=_LOST_SHADE)
    shade = _ENGLISH_SHADE if cost.language == ENGLISH else _OTHER_SHADE
    return Bar(cost.language, cost.multiple, f"{cost.multiple:.1f}×", shade=shade)
