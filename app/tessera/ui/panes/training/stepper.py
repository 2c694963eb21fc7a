"""Walk through a training run, forwards and back."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHeaderView, QSlider, QWidget

from tessera.language import tr
from tessera.training.history import History
from tessera.training.narration import facts_at, what_comes_next
from tessera.ui.panes.training.step_chips import corpus_chips, trial_chips
from tessera.ui.panes.training.step_tables import LeadersModel, LearnedModel
from tessera.ui.widgets.buttons import IconButton
from tessera.ui.widgets.chips import ChipView
from tessera.ui.widgets.fields import line_field
from tessera.ui.widgets.labels import label, named
from tessera.ui.widgets.layouts import boxed, column, row
from tessera.ui.widgets.tables import Table
from tessera.ui.widgets.theme import Theme

_PLAY_MS = 900
_LONGEST_TRIAL = 40


class StepperPart(StrEnum):
    """What a stepper can show beside the corpus."""

    PAIRS = "pairs"
    LEARNED = "learned"
    TRIAL = "trial"


EVERY_PART = tuple(StepperPart)


class Stepper(QWidget):
    """A run at one position, which is the number of merges done, or Unigram's round from 0.

    While `secret`, the coming merge is not shown.
    """

    moved = Signal(int)

    def __init__(self, theme: Theme, parts: tuple[StepperPart, ...] = EVERY_PART) -> None:
        super().__init__()
        self.history: History | None = None
        self.secret = False
        self._parts = parts

        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Training step"))
        self.play_button = IconButton(theme, "play", tr("Play"), self.toggle_play)
        self.controls = self._make_controls(theme)
        self.facts = label(look="muted")
        self.coming = label(look="strong", wrap=True)
        self.corpus = ChipView(theme, tr("The corpus at this step"), rows=2)
        self.leaders = LeadersModel(self)
        self._leader_table = Table(tr("Leading pairs"), self.leaders, sortable=False)
        self.learned = LearnedModel(self)
        self.learned_table = self._make_learned_table()
        self.word = line_field(tr("Try a word"))
        self.word.setMaxLength(_LONGEST_TRIAL)
        self.trial = ChipView(theme, tr("The word, rule by rule"), rows=2)
        self._lay_out()

        self._player = QTimer(self, interval=_PLAY_MS)
        self._player.timeout.connect(self._play_on)
        self.slider.valueChanged.connect(self.refresh)
        self.slider.valueChanged.connect(self.moved)
        self.word.textChanged.connect(self._try_word)

    def show_history(self, history: History, position: int = 0) -> None:
        self.history = None  # so that moving the slider does not redraw the old one
        self.slider.setRange(0, history.last_position)
        self.slider.setValue(position)
        self.history = history
        has_merges = not history.rounds
        self.leaders.set_titles_for(history)
        for number in (LeadersModel.COUNT_COLUMN, LeadersModel.SCORE_COLUMN):
            self._leader_table.setColumnHidden(number, not has_merges)
        self.learned_table.setVisible(StepperPart.LEARNED in self._parts and has_merges)
        self.refresh()

    def advance(self, steps: int) -> bool:
        """Move forwards or back. Gives False at either end."""
        before = self.slider.value()
        self.slider.setValue(before + steps)
        return self.slider.value() != before

    def toggle_play(self) -> None:
        if self._player.isActive():
            self._pause()
        else:
            self._play()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause()

    def refresh(self) -> None:
        history = self.history
        if history is None:
            return
        position = self.slider.value()
        self.corpus.set_chips(corpus_chips(history, position, light=not self.secret))
        self._leader_table.setVisible(StepperPart.PAIRS in self._parts and not self.secret)
        self.controls.setEnabled(not self.secret)
        self.facts.setText(facts_at(history, position))
        self.coming.setText(what_comes_next(history, position, secret=self.secret))
        self.leaders.show(history, position)
        if not history.rounds:
            self.learned.show(history, position)
            if position:
                self.learned_table.show_row(position - 1)
        self._try_word()

    def _make_controls(self, theme: Theme) -> QWidget:
        buttons = [
            IconButton(theme, "skip-back", tr("To the start"), self._go_to_start),
            IconButton(theme, "chevron-left", tr("Step back"), partial(self.advance, -1)),
            self.play_button,
            IconButton(theme, "chevron-right", tr("Step forward"), partial(self.advance, 1)),
            IconButton(theme, "skip-forward", tr("To the end"), self._go_to_end),
        ]
        return boxed(row(*buttons, (self.slider, 1), spacing=2))

    def _make_learned_table(self) -> Table:
        table = Table(tr("Merges so far"), self.learned, sortable=False, stretch=LearnedModel.MERGE_COLUMN)
        table.horizontalHeader().setSectionResizeMode(
            LearnedModel.TOKEN_COLUMN, QHeaderView.ResizeMode.Stretch
        )
        return table

    def _lay_out(self) -> None:
        # A lesson has less width than the wizard, and shows fewer parts.
        if self._parts == EVERY_PART:
            top = [row((self.controls, 1), self.facts)]
            trial_share = 1
        else:
            top = [row(self.controls), row(self.facts)]
            trial_share = 3
        middle = row((self.corpus, 5), (self._leader_table, 3), (self.learned_table, 3))
        word_at_top = column(self.word, None)
        trying = boxed(row((word_at_top, 1), (self.trial, 5)))
        self.setLayout(column(*top, self.coming, (middle, 3), (trying, trial_share), spacing=5))
        trying.setVisible(StepperPart.TRIAL in self._parts)

    def _try_word(self) -> None:
        if self.history:
            self.trial.set_chips(trial_chips(self.history, self.word.text(), self.slider.value()))
            self.trial.reveal(len(self.trial.chips) - 1)

    def _go_to_start(self) -> None:
        self.slider.setValue(0)

    def _go_to_end(self) -> None:
        self.slider.setValue(self.slider.maximum())

    def _is_at_end(self) -> bool:
        return self.slider.value() == self.slider.maximum()

    def _play(self) -> None:
        if self._is_at_end():
            self._go_to_start()
        self._player.start()
        self.play_button.show_as("pause", tr("Pause"))

    def _play_on(self) -> None:
        self.advance(1)
        if self._is_at_end():
            self._pause()

    def _pause(self) -> None:
        self._player.stop()
        self.play_button.show_as("play", tr("Play"))
