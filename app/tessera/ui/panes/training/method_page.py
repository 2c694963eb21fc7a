"""Step 2: how to learn, with a sentence for each choice and a preview."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLabel, QWizardPage

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.training.choosing import preview
from tessera.training.history import History
from tessera.training.options import LARGEST_VOCABULARY, Options
from tessera.ui.panes.training.corpus_page import CorpusPage
from tessera.ui.panes.training.option_texts import (
    OptionText,
    SizeMeasure,
    algorithm_texts,
    measure_texts,
    split_texts,
    units_texts,
)
from tessera.ui.panes.training.step_chips import corpus_chips
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.chips import ChipView
from tessera.ui.widgets.fields import Choice, line_field, number_field
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.timers import later

_Value = TypeVar("_Value")
_PREVIEW_DELAY_MS = 60
_LARGEST_MIN_COUNT = 1_000_000
_TITLE_COLUMN, _FIELD_COLUMN, _NOTE_COLUMN = range(3)


class _ExplainedChoice(Choice[_Value]):
    """A drop-down list whose `note` explains the chosen value."""

    def __init__(self, name: str, texts: Mapping[_Value, OptionText]) -> None:
        super().__init__(name, {value: text.title for value, text in texts.items()})
        self._texts = texts
        self.note = _note()
        self.changed.connect(self._explain)
        self._explain()

    def _explain(self) -> None:
        self.note.setText(self._texts[self.value].note)


def _note(text: str = "") -> QLabel:
    return label(text, "muted", wrap=True)


class MethodPage(QWizardPage):
    def __init__(self, workspace: Workspace, corpus: CorpusPage) -> None:
        super().__init__()
        self._tasks = workspace.tasks
        self._corpus = corpus
        self._suggested: Options | None = None
        self._valid = True

        self.algorithm = _ExplainedChoice(tr("Algorithm"), algorithm_texts())
        self.units = _ExplainedChoice(tr("Start from"), units_texts())
        self.split = _ExplainedChoice(tr("Split first"), split_texts())
        self.measure = _ExplainedChoice(tr("Stop by"), measure_texts())
        self.amount = number_field(tr("Stop at"), low=1, high=LARGEST_VOCABULARY)
        self.min_count = number_field(tr("Minimum count"), low=1, high=_LARGEST_MIN_COUNT)
        self.specials = line_field(tr("Special tokens"), tr("such as <|end|> <|pad|>"))
        self.problem = label(look="warning", wrap=True)
        self.before = ChipView(workspace.theme, tr("Before training"), rows=2)
        self.after = ChipView(workspace.theme, tr("After training"), rows=2)
        self._lay_out()

        soon = later(self, _PREVIEW_DELAY_MS, self._update)
        for choice in (self.algorithm, self.units, self.split, self.measure):
            choice.changed.connect(soon.start)
        for signal in (self.amount.valueChanged, self.min_count.valueChanged, self.specials.textChanged):
            signal.connect(lambda _: soon.start())

    def options(self) -> Options:
        by_merges = self.measure.value is SizeMeasure.MERGES
        return Options(
            algorithm=self.algorithm.value,
            units=self.units.value,
            split=self.split.value,
            merges=self.amount.value() if by_merges else None,
            vocab_size=None if by_merges else self.amount.value(),
            min_count=self.min_count.value(),
            special_tokens=tuple(dict.fromkeys(self.specials.text().split())),
        )

    def initializePage(self) -> None:
        # The user's own settings stay for as long as the suggestion does.
        if self._corpus.suggested != self._suggested:
            self._suggested = self._corpus.suggested
            self._fill_in(self._suggested)
        self._update()

    def isComplete(self) -> bool:
        return self._valid

    def validatePage(self) -> bool:
        self._update()
        return self._valid

    def _lay_out(self) -> None:
        heading = label(tr("2. Choose how it learns"), "large")
        intro = label(
            tr("These settings suit the text that you chose, so you can simply press Next."), "muted"
        )
        before = column(label(tr("Preview: the start of the corpus, before training"), "strong"), self.before)
        after = column(label(tr("… and after learning from just this much"), "strong"), self.after)
        previews = row((before, 1), (after, 1), spacing=14)
        self.setLayout(column(heading, intro, self._form(), self.problem, (previews, 1), spacing=10))

    def _form(self) -> QGridLayout:
        min_count_note = _note(tr("Anything rarer than this is not worth a token."))
        specials_note = _note(tr("Optional markers, with spaces between, that get IDs of their own."))
        lines = [
            (tr("Algorithm"), row(self.algorithm), self.algorithm.note),
            (tr("Start from"), row(self.units), self.units.note),
            (tr("Split first"), row(self.split), self.split.note),
            (tr("Stop at"), row(self.amount, self.measure), self.measure.note),
            (tr("Minimum count"), row(self.min_count), min_count_note),
            (tr("Special tokens"), row(self.specials), specials_note),
        ]
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for number, (title, fields, note) in enumerate(lines):
            grid.addWidget(label(title), number, _TITLE_COLUMN)
            grid.addLayout(fields, number, _FIELD_COLUMN)
            grid.addWidget(note, number, _NOTE_COLUMN)
        grid.setColumnStretch(_NOTE_COLUMN, 1)
        grid.setColumnMinimumWidth(_FIELD_COLUMN, 240)
        return grid

    def _fill_in(self, options: Options) -> None:
        self.algorithm.choose(options.algorithm)
        self.units.choose(options.units)
        self.split.choose(options.split)
        self.measure.choose(SizeMeasure.MERGES)
        self.amount.setValue(options.entries_to_learn(symbols=0))
        self.min_count.setValue(options.min_count)

    def _update(self) -> None:
        try:
            options = self.options()
        except TesseraError as error:
            self._valid = False
            show_text(self.problem, str(error))
        else:
            self._valid = True
            self.problem.hide()
            source = self._corpus.source
            self._tasks.run(
                self, "preview", lambda _: preview(source, options), self._show, failed=self._refuse
            )
        self.completeChanged.emit()

    def _refuse(self, problem: str) -> None:
        """Show why the preview failed.

        What fails on the start of a text fails on all of it. A folder may still hold readable files.
        """
        self._valid = bool(self._corpus.source.paths)
        show_text(self.problem, problem)
        self.completeChanged.emit()

    def _show(self, history: History) -> None:
        untrained = replace(history, steps=[], rounds=[])
        self.before.set_chips(corpus_chips(untrained, position=0, light=False))
        self.after.set_chips(corpus_chips(history, history.last_position, light=False))
