"""Walk through a training run, forwards and back."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHeaderView, QSlider, QWidget

from tessera.language import tr
from tessera.training.history import Candidate, History
from tessera.ui.panes.training.step_chips import corpus_chips, trial_chips
from tessera.ui.widgets.basics import IconButton, boxed, column, label, line_field, named, row
from tessera.ui.widgets.chips import ChipView
from tessera.ui.widgets.tables import (
    ALIGNMENT,
    DISPLAY,
    ROOT,
    Cell,
    HeadedModel,
    Index,
    RecordModel,
    Table,
    number_cell,
)
from tessera.ui.widgets.theme import Theme

_PLAY_MS = 900


class LearnedModel(HeadedModel):
    """The vocabulary rows that the merges so far have added."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(["", "", ""], (0,), parent)
        self.titles = [tr("ID"), tr("Token"), tr("Merge")]
        self._history: History | None = None
        self._steps = 0

    def show(self, history: History, steps: int) -> None:
        self.beginResetModel()
        self._history, self._steps = history, steps
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._steps

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        history = self._history
        if role not in (DISPLAY, ALIGNMENT) or not index.isValid() or history is None:
            return None
        if role == ALIGNMENT:
            return self.alignments[index.column()]
        step = history.steps[index.row()]
        merge = f"{history.shown(step.left)} + {history.shown(step.right)}"
        return (str(history.id_of_step(index.row())), history.shown(step.token), merge)[index.column()]


class Stepper(QWidget):
    """The position is the number of merges done, or Unigram's round from 0.

    `parts` chooses among `pairs`, `learned` and `trial`. While `secret`, the coming merge is not shown.
    """

    moved = Signal(int)

    def __init__(self, theme: Theme, parts: tuple[str, ...] = ("pairs", "learned", "trial")) -> None:
        super().__init__()
        self.history: History | None = None
        self.secret = False
        self._parts = parts
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Training step"))
        self.play_button = IconButton(theme, "play", tr("Play"), self.toggle_play)
        self.controls = boxed(
            row(
                IconButton(theme, "skip-back", tr("To the start"), lambda: self.slider.setValue(0)),
                IconButton(theme, "chevron-left", tr("Step back"), partial(self.advance, -1)),
                self.play_button,
                IconButton(theme, "chevron-right", tr("Step forward"), partial(self.advance, 1)),
                IconButton(
                    theme,
                    "skip-forward",
                    tr("To the end"),
                    lambda: self.slider.setValue(self.slider.maximum()),
                ),
                (self.slider, 1),
                spacing=2,
            )
        )
        self.facts, self.coming = label(look="muted"), label(look="strong", wrap=True)
        self.corpus = ChipView(theme, tr("The corpus at this step"), rows=2)
        self.leaders = RecordModel([tr("Leading pair"), tr("Count"), ""], (1,), self)
        self.learned = LearnedModel(self)
        self._leader_table = Table(tr("Leading pairs"), self.leaders, sortable=False)
        self.learned_table = Table(tr("Merges so far"), self.learned, sortable=False, stretch=2)
        self.learned_table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.word = line_field(tr("Try a word"))
        self.word.setMaxLength(40)
        self.trial = ChipView(theme, tr("The word, rule by rule"), rows=2)
        trying = boxed(row((column(self.word, None), 1), (self.trial, 5)))
        # A lesson has less width than the wizard, and shows fewer parts.
        top = (
            [row((self.controls, 1), self.facts)]
            if len(parts) == 3
            else [row(self.controls), row(self.facts)]
        )
        middle = row((self.corpus, 5), (self._leader_table, 3), (self.learned_table, 3))
        self.setLayout(
            column(*top, self.coming, (middle, 3), (trying, 1 if len(parts) == 3 else 3), spacing=5)
        )
        trying.setVisible("trial" in parts)
        self._player = QTimer(self, interval=_PLAY_MS)
        self._player.timeout.connect(self._play_on)
        self.slider.valueChanged.connect(self.refresh)
        self.slider.valueChanged.connect(self.moved)
        self.word.textChanged.connect(self._try_word)

    def show_history(self, history: History, position: int = 0) -> None:
        self.history = None
        self.slider.setRange(0, len(history.rounds) - 1 if history.rounds else len(history.steps))
        self.slider.setValue(position)
        self.history = history
        self.leaders.titles[0] = tr("Just removed") if history.rounds else tr("Leading pair")
        self.leaders.titles[1] = "" if history.rounds else tr("Count")
        self.leaders.titles[2] = tr("Score") if history.options.algorithm == "wordpiece" else ""
        for number in (1, 2):
            self._leader_table.setColumnHidden(number, bool(history.rounds))
        self.learned_table.setVisible("learned" in self._parts and not history.rounds)
        self.refresh()

    def advance(self, steps: int) -> bool:
        """False at either end."""
        before = self.slider.value()
        self.slider.setValue(before + steps)
        return self.slider.value() != before

    def toggle_play(self) -> None:
        if self._player.isActive():
            self._pause()
        else:
            if self.slider.value() == self.slider.maximum():
                self.slider.setValue(0)
            self._player.start()
            self.play_button.show_as("pause", tr("Pause"))

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause()

    def refresh(self) -> None:
        history, step = self.history, self.slider.value()
        if history is None:
            return
        self.corpus.set_chips(corpus_chips(history, step, light=not self.secret))
        self._leader_table.setVisible("pairs" in self._parts and not self.secret)
        self.controls.setEnabled(not self.secret)
        self._show_round(history, step) if history.rounds else self._show_merge(history, step)
        self._try_word()

    def _show_round(self, history: History, step: int) -> None:
        now = history.rounds[step]
        text = tr("Round {0} of {1}  ·  about {2:,} tokens  ·  {3:,} pieces")
        self.facts.setText(text.format(step + 1, len(history.rounds), now.tokens_left, now.size))
        last = step == len(history.rounds) - 1
        self.coming.setText(
            history.stop_message() if last else tr("Next: remove the pieces that would be missed least.")
        )
        self.leaders.set_rows(
            [(piece, [Cell(history.shown(piece)), Cell(""), Cell("")]) for piece in now.removed]
        )

    def _show_merge(self, history: History, step: int) -> None:
        text = tr("{0:,} of {1:,} merges  ·  {2:,} tokens  ·  vocabulary {3:,}")
        self.facts.setText(
            text.format(step, len(history.steps), history.tokens_after(step), len(history.alphabet) + step)
            + " + [UNK]" * history.options.has_unknown
        )
        self.learned.show(history, step)
        if step:
            self.learned_table.show_row(step - 1)
        if step == len(history.steps):
            self.coming.setText(history.stop_message())
            self.leaders.set_rows([])
            return
        best, rows = history.steps[step], []
        for each in (Candidate(*best[:4]), *best.rivals):
            tied = tr("tie") if best.tie and each.score == best.score else ""
            score = f"{each.score:.3g} " if history.options.algorithm == "wordpiece" else ""
            name = f"{history.shown(each.left)} + {history.shown(each.right)}"
            rows.append((each, [Cell(name), number_cell(each.occurrences), Cell(score + tied)]))
        self.leaders.set_rows(rows)
        text = tr("Next: {0} becomes {1}. It occurs {2:,} times.").format(
            rows[0][1][0].text, history.shown(best.token), best.occurrences
        )
        tie = " " + tr("It is a tie, won by coming first in the corpus.") if best.tie else ""
        self.coming.setText(tr("Which pair merges next?") if self.secret else text + tie)

    def _try_word(self) -> None:
        if self.history:
            self.trial.set_chips(trial_chips(self.history, self.word.text(), self.slider.value()))
            self.trial.reveal(len(self.trial.chips) - 1)

    def _play_on(self) -> None:
        if not self.advance(1) or self.slider.value() == self.slider.maximum():
            self._pause()

    def _pause(self) -> None:
        self._player.stop()
        self.play_button.show_as("play", tr("Play"))
