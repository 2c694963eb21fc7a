"""Step 4: name the tokenizer, test it on unseen text, and export it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWizardPage

from tessera.language import tr
from tessera.storage.samples import passages
from tessera.tokenizing.comparing import Figures, figures
from tessera.tokenizing.protocol import Tokenizer
from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file
from tessera.training.export import tokenizer_json
from tessera.training.history import History
from tessera.ui.panes.training.run_page import RunPage
from tessera.ui.panes.training.viewer import ExportButtons
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.bars import Bar, BarChart
from tessera.ui.widgets.basics import button, column, label, later, line_field, row, show_text, text_area
from tessera.ui.widgets.chips import Chip, ChipView, token_chips

_RIVALS = ("o200k_base", "gpt2", "bert-base-uncased", "bytes")


class ResultPage(QWizardPage):
    def __init__(self, workspace: Workspace, run: RunPage, finish_in: Callable[[str], None]) -> None:
        super().__init__()
        self._workspace, self._run = workspace, run
        self._built: tuple[History, Tokenizer] | None = None
        self.name = line_field(tr("Name"))
        self.name.setMaxLength(56)
        self.unseen = text_area(tr("Text that it has not seen"), lines=4)
        self.unseen.setPlainText(passages()["English"])
        self.chips = ChipView(workspace.theme, tr("Your tokenizer’s tokens"), rows=2)
        self.chart = BarChart(workspace.theme, tr("Tokens by tokenizer"))
        self.warning = label(look="warning", wrap=True)
        self.warning.hide()
        self.exports = ExportButtons(workspace)
        note = tr(
            "Finish keeps it under Tokenizer ▸ Your Tokenizers, with its history, and puts it to "
            "work in the editor."
        )
        finishing = [
            button(tr("Finish and browse its vocabulary"), partial(finish_in, "vocabulary")),
            button(tr("Finish and compare it"), partial(finish_in, "compare")),
        ]
        self.setLayout(
            column(
                label(tr("4. Name it and try it"), "large"),
                label(note, "muted", wrap=True),
                row(label(tr("Name")), (self.name, 1), *finishing),
                label(
                    tr(
                        "The real test is text that it has not seen. Change this as you like; "
                        "fewer tokens is better, if none is unknown."
                    ),
                    "strong",
                    wrap=True,
                ),
                self.unseen,
                (self.chips, 1),
                self.chart,
                self.warning,
                self.exports,
                spacing=10,
            )
        )
        self.unseen.textChanged.connect(later(self, 150, self._compare).start)

    def initializePage(self) -> None:
        if self._run.history:
            self.exports.offer(self._run.history)
            self._compare()

    def _compare(self) -> None:
        history, text, catalog = (
            self._run.history,
            self.unseen.toPlainText(),
            self._workspace.services.catalog,
        )
        if history is None:
            return
        yours = tr("yours")

        def work(task: Task) -> tuple[list[Chip], list[Figures]]:
            if self._built is None or self._built[0] is not history:
                self._built = (
                    history,
                    load_tokenizer_file(yours, TokenizerFile("tokenizer.json", tokenizer_json(history))),
                )
            own = self._built[1]
            return token_chips(own, own.encode(text[:3000]).tolist()), figures(
                [own, *map(catalog.load, _RIVALS)], text, task.checkpoint
            )

        self._workspace.tasks.run(self, "compare", work, self._show)

    def _show(self, result: tuple[list[Chip], list[Figures]]) -> None:
        self.chips.set_chips(result[0])
        own = result[1][0]
        text = tr(
            "{0:.0%} of your tokens are [UNK]: text that was lost, so the count flatters it. Train "
            "on more text, or start from bytes."
        )
        show_text(
            self.warning, text.format(own.unknowns / own.tokens) if own.unknowns * 50 > own.tokens else ""
        )
        bars = []
        for number, each in enumerate(result[1]):
            unknown = tr(", {0:,} unknown").format(each.unknowns) if each.unknowns else ""
            figure = tr("{0:,} tokens{1} (vocabulary of {2:,})").format(each.tokens, unknown, each.vocabulary)
            bars.append(Bar(each.name, each.tokens, figure, int(number > 0)))
        self.chart.set_bars(bars)
