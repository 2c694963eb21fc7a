"""How a word was encoded: BPE's merges, WordPiece's matches or Unigram's rival splits."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSlider, QWidget

from tessera.language import tr
from tessera.tokenizing.explaining import Explanation, Match, Segmentation
from tessera.tokenizing.spelling import readable
from tessera.ui.panes.tokens.merge_tree import MergeTree
from tessera.ui.widgets.buttons import IconButton
from tessera.ui.widgets.chips import Chip, ChipLook, ChipView
from tessera.ui.widgets.labels import label, named
from tessera.ui.widgets.layouts import boxed, column, row
from tessera.ui.widgets.theme import Theme

_MISSES_SHOWN = 2
_SCROLL_BAR_ROOM = 14


class ExplanationView(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._explanation = Explanation(ids=[])
        self.note = label(look="muted", wrap=True)
        self._replay = self._make_replay(theme)
        self.chips = ChipView(theme, tr("Steps"), rows=0)
        self.setLayout(column(self.note, self._replay, self.chips))

    def _make_replay(self, theme: Theme) -> QWidget:
        """BPE's tree, with the controls that step through it."""
        self.tree = MergeTree(theme)
        self._tree_area = QScrollArea(widgetResizable=True)
        self._tree_area.setWidget(self.tree)
        self._tree_area.setFrameShape(QFrame.Shape.NoFrame)
        self._tree_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Merge step"))
        self.slider.valueChanged.connect(self._show_step)
        self.step_text = label(wrap=True)
        back = IconButton(theme, "chevron-left", tr("Previous merge"), partial(self._step, -1))
        forward = IconButton(theme, "chevron-right", tr("Next merge"), partial(self._step, 1))
        controls = row(back, (self.slider, 1), forward)
        return boxed(column(self._tree_area, controls, self.step_text, spacing=4))

    def explain(self, explanation: Explanation | None, otherwise: str) -> None:
        """Show a word's steps, or the sentence `otherwise` if there are none."""
        explanation = explanation or Explanation(ids=[])
        self._explanation = explanation
        self._replay.setVisible(bool(explanation.symbols))
        self.chips.setVisible(bool(explanation.ids))
        if explanation.symbols:
            self._show_merges(explanation)
        elif explanation.matches:
            self._show_matches(explanation.matches)
        elif explanation.splits:
            self._show_splits(explanation.splits)
        else:
            self.note.setText(otherwise)

    def _show_merges(self, explanation: Explanation) -> None:
        note = tr("Neighbours are joined rule by rule, the lowest rank (#) first, until no rule fits.")
        if not explanation.merges_tell_all:
            note += " " + tr(
                "Last, a word listed whole is taken whole, and an unlisted character falls "
                "back to bytes or the unknown token."
            )
        self.note.setText(note)
        self.slider.setRange(0, len(explanation.merges))
        self.slider.setValue(len(explanation.merges))
        self._show_step()

    def _show_matches(self, matches: tuple[Match, ...]) -> None:
        note = tr(
            "From the left, take the longest stretch that is in the vocabulary. "
            "Then do the same with the rest."
        )
        self.note.setText(note)
        chips = []
        for step, match in enumerate(matches, start=1):
            chips += _match_chips(match, step)
        self.chips.set_chips(chips)

    def _show_splits(self, splits: tuple[Segmentation, ...]) -> None:
        note = tr(
            "Each piece has a score, the logarithm of its probability. The split with the highest sum wins."
        )
        self.note.setText(note)
        chosen, *rivals = splits
        chips = _split_chips(chosen, caption=tr("chosen"), look="")
        for rival in rivals:
            chips += _split_chips(rival, caption=tr("rival"), look="faded")
        self.chips.set_chips(chips)

    def _step(self, direction: int) -> None:
        self.slider.setValue(self.slider.value() + direction)

    def _show_step(self) -> None:
        explanation = self._explanation
        step = self.slider.value()
        self.tree.show_word(explanation, step)
        self._tree_area.setFixedHeight(self.tree.minimumSizeHint().height() + _SCROLL_BAR_ROOM)
        self.step_text.setText(_describe_step(explanation, step))
        chips = [Chip(readable(data), shade=place) for place, data in enumerate(explanation.after(step))]
        if step:
            joined = explanation.merges[step - 1].place
            chips[joined] = chips[joined]._replace(look="lit")
        self.chips.set_chips(chips)


def _describe_step(explanation: Explanation, step: int) -> str:
    if not step:
        return tr("Before any merge")
    merge = explanation.merges[step - 1]
    pieces = explanation.after(step - 1)
    return tr("Step {step} of {steps}: rule #{rank} joins {left} and {right}").format(
        step=step,
        steps=len(explanation.merges),
        rank=merge.rank,
        left=readable(pieces[merge.place]),
        right=readable(pieces[merge.place + 1]),
    )


def _match_chips(match: Match, step: int) -> list[Chip]:
    """A line with the step's number, the first and last candidate that missed, and what was found."""
    misses = [Chip(text, caption=tr("not listed"), look="faded") for text in match.missed]
    if len(misses) > _MISSES_SHOWN:
        others = Chip("…", tooltip="\n".join(match.missed), look="note")
        misses = [misses[0], others, misses[-1]]
    if match.found:
        outcome = Chip(match.found, caption=tr("found"), shade=step)
    else:
        outcome = Chip("[UNK]", caption=tr("whole word"), look="special")
    return [Chip(f"{step}.", look="note", starts_line=True), *misses, outcome]


def _split_chips(split: Segmentation, caption: str, look: ChipLook) -> list[Chip]:
    """A line with the split's total score, then its pieces."""
    chips = [Chip(f"{split.total:.2f}", caption=caption, look="note", starts_line=True)]
    for shade, (piece, score) in enumerate(zip(split.pieces, split.scores, strict=True)):
        chips.append(Chip(piece, caption=f"{score:.1f}", shade=shade, look=look))
    return chips
