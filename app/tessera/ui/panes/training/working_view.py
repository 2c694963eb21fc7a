"""The working of a run at one step: its vocabulary, and the arithmetic behind the next change."""

from PySide6.QtWidgets import QSlider, QStackedWidget

from tessera.language import tr
from tessera.training.history import History
from tessera.training.merge_working import (
    commonest_symbol_id,
    contest_footnote,
    contest_rule,
    contest_title,
    score_formula,
    vocabulary_sum,
    worked_pairs,
)
from tessera.training.pruning_working import pruning_after, survivors_at, survivors_note, survivors_title
from tessera.training.running_counts import RunningCounts
from tessera.ui.panes.training.score_sheet import ScoreLine, ScoreSheet
from tessera.ui.panes.training.step_chips import token_chip
from tessera.ui.panes.training.step_page import StepControls, StepView
from tessera.ui.panes.training.working_tables import GrowingVocabularyModel, RemovalsModel, SurvivorsModel
from tessera.ui.widgets.cards import card
from tessera.ui.widgets.chip_table import ChipTable
from tessera.ui.widgets.chips import Chip
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import Table
from tessera.ui.widgets.theme import Theme

_BETWEEN_HALVES = 14


class WorkingView(StepView):
    def __init__(self, theme: Theme, leader: QSlider) -> None:
        super().__init__()
        self.controls = StepControls(theme, leader)
        self.merging = MergingExhibit(theme)
        self.pruning = PruningExhibit(theme)
        self._exhibits = QStackedWidget()
        self._exhibits.addWidget(self.merging)
        self._exhibits.addWidget(self.pruning)
        self.setLayout(column(self.controls, (self._exhibits, 1), spacing=6))

    def advance(self, direction: int) -> bool:
        return self.controls.advance(direction)

    def show_step(self, history: History, position: int) -> None:
        exhibit = self.pruning if history.rounds else self.merging
        self.controls.show_step(history, position)
        self._exhibits.setCurrentWidget(exhibit)
        exhibit.show_step(history, position)


class MergingExhibit(StepView):
    """BPE and WordPiece: the vocabulary so far, beside the pairs that compete to join it."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._counted: tuple[History, RunningCounts] | None = None
        self.sum = label(wrap=True)
        self.vocabulary = GrowingVocabularyModel(self)
        self.table = ChipTable(theme, tr("The vocabulary so far"), self.vocabulary)
        self.title = label(look="heading")
        self.rule = label(wrap=True)
        self.formula = ScoreSheet(theme, tr("How a pair is scored"))
        self.sheet = ScoreSheet(theme, tr("Leading pairs and their scores"))
        sheets = card(column((self.formula, 1), (self.sheet, 5), spacing=4))
        self.footnote = label(look="muted", wrap=True)
        left = column(label(tr("The vocabulary so far"), "heading"), self.sum, (self.table, 1), spacing=4)
        right = column(self.title, self.rule, (sheets, 1), self.footnote, spacing=4)
        self.setLayout(row((left, 1), (right, 1), spacing=_BETWEEN_HALVES))

    def show_step(self, history: History, position: int) -> None:
        counts = self._counts_of(history)
        self.sum.setText(vocabulary_sum(history, position))
        self.vocabulary.show(history, counts, position)
        self.table.doItemsLayout()  # or it cannot scroll to rows that it has only just gained
        if position:
            self.table.show_row(self.vocabulary.rowCount() - 1)
        else:
            commonest = self.vocabulary.index(commonest_symbol_id(history, counts), 0)
            self.table.scrollTo(commonest, Table.ScrollHint.PositionAtCenter)
        self.title.setText(contest_title(history, position))
        self.rule.setText(contest_rule(history, position))
        show_text(self.footnote, contest_footnote(history, position))
        self.sheet.set_lines(_score_lines(history, counts, position))
        self.formula.set_lines(_formula_lines(history))
        self.formula.setVisible(bool(self.formula.lines))

    def _counts_of(self, history: History) -> RunningCounts:
        if self._counted is None or self._counted[0] is not history:
            self._counted = (history, RunningCounts(history))
            self.table.make_room_for(self.vocabulary.widest_texts(history))
        return self._counted[1]


class PruningExhibit(StepView):
    """Unigram: the pieces of a round, beside those that it is about to lose."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.survivors_title = label(look="heading")
        self.survivors_note = label(wrap=True)
        self.survivors = SurvivorsModel(self)
        self._survivors_table = ChipTable(theme, tr("Surviving pieces"), self.survivors)
        self._survivors_table.make_room_for({SurvivorsModel.LOSS_COLUMN: tr("always stays")})
        self.removals_title = label(look="heading")
        self.removals_note = label(wrap=True)
        self.removals = RemovalsModel(self)
        removals_table = ChipTable(theme, tr("Removed pieces"), self.removals)
        removals_table.make_room_for(
            {RemovalsModel.USES_COLUMN: "000,000", RemovalsModel.LOSS_COLUMN: "000,000"}
        )
        left = column(self.survivors_title, (self._survivors_table, 1), self.survivors_note, spacing=4)
        right = column(self.removals_title, (removals_table, 1), self.removals_note, spacing=4)
        self.setLayout(row((left, 4), (right, 5), spacing=_BETWEEN_HALVES))

    def show_step(self, history: History, position: int) -> None:
        survivors = survivors_at(history, position)
        self.survivors_title.setText(survivors_title(history, position))
        self.survivors_note.setText(survivors_note(history, position, len(survivors)))
        self.survivors.show(history, survivors)
        self._survivors_table.setColumnHidden(SurvivorsModel.LOSS_COLUMN, position == history.last_position)
        pruning = pruning_after(history, position)
        self.removals_title.setText(pruning.title)
        self.removals_note.setText(pruning.note)
        self.removals.show(history, pruning.removals)


def _score_lines(history: History, counts: RunningCounts, position: int) -> list[ScoreLine]:
    lines = []
    for place, (pair, arithmetic, verdict) in enumerate(worked_pairs(history, counts, position)):
        chips = [token_chip(history, pair.left), token_chip(history, pair.right)]
        lines.append(ScoreLine(chips, arithmetic, verdict, wins=place == 0))
    return lines


def _formula_lines(history: History) -> list[ScoreLine]:
    formula = score_formula(history)
    any_pair = [Chip("a", look="faded"), Chip("b", look="faded")]
    return [ScoreLine(any_pair, formula)] if formula else []
