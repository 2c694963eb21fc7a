"""How a word was encoded: BPE's merges, WordPiece's matches or Unigram's rival splits."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSlider, QWidget

from tessera.language import tr
from tessera.tokenizing.explaining import Explanation
from tessera.tokenizing.spelling import readable
from tessera.ui.panes.tokens.merge_tree import MergeTree
from tessera.ui.widgets.basics import IconButton, boxed, column, label, named, row
from tessera.ui.widgets.chips import Chip, ChipView
from tessera.ui.widgets.theme import Theme

_MISSES_SHOWN = 2


class ExplanationView(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._explanation = Explanation([])
        self.note = label(look="muted", wrap=True)
        self.tree = MergeTree(theme)
        self._tree_area = QScrollArea(widgetResizable=True)
        self._tree_area.setWidget(self.tree)
        self._tree_area.setFrameShape(QFrame.Shape.NoFrame)
        self._tree_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Merge step"))
        self.step_text = label(wrap=True)
        self.chips = ChipView(theme, tr("Steps"), rows=0)
        back = IconButton(
            theme,
            "chevron-left",
            tr("Previous merge"),
            lambda: self.slider.setValue(self.slider.value() - 1),
        )
        forward = IconButton(
            theme,
            "chevron-right",
            tr("Next merge"),
            lambda: self.slider.setValue(self.slider.value() + 1),
        )
        self._replay = boxed(
            column(self._tree_area, row(back, (self.slider, 1), forward), self.step_text, spacing=4)
        )
        self.setLayout(column(self.note, self._replay, self.chips))
        self.slider.valueChanged.connect(self._show_step)

    def explain(self, explanation: Explanation | None, otherwise: str) -> None:
        self._explanation = explanation = explanation or Explanation([])
        self._replay.setVisible(bool(explanation.symbols))
        self.chips.setVisible(bool(explanation.ids))
        if explanation.symbols:
            note = tr("Neighbours are joined rule by rule, the lowest rank (#) first, until no rule fits.")
            if len(explanation.after(len(explanation.merges))) != len(explanation.ids):
                note += " " + tr(
                    "Last, a word listed whole is taken whole, and an unlisted character falls "
                    "back to bytes or the unknown token."
                )
            self.note.setText(note)
            self.slider.setRange(0, len(explanation.merges))
            self.slider.setValue(len(explanation.merges))
            self._show_step()
        elif explanation.matches:
            self.note.setText(
                tr(
                    "From the left, take the longest stretch that is in the vocabulary. Then do "
                    "the same with the rest."
                )
            )
            self.chips.set_chips(self._match_chips())
        elif explanation.splits:
            self.note.setText(
                tr(
                    "Each piece has a score, the logarithm of its probability. The split with the "
                    "highest sum wins."
                )
            )
            self.chips.set_chips(self._split_chips())
        else:
            self.note.setText(otherwise)

    def _show_step(self) -> None:
        explanation, step = self._explanation, self.slider.value()
        self.tree.show_word(explanation, step)
        self._tree_area.setFixedHeight(self.tree.minimumSizeHint().height() + 14)
        place = None
        if step:
            place, rank = explanation.merges[step - 1]
            left, right = map(readable, explanation.after(step - 1)[place : place + 2])
            text = tr("Step {0} of {1}: rule #{2} joins {3} and {4}")
            self.step_text.setText(text.format(step, len(explanation.merges), rank, left, right))
        else:
            self.step_text.setText(tr("Before any merge"))
        pieces = enumerate(explanation.after(step))
        self.chips.set_chips(
            [Chip(readable(data), shade=n, look="lit" if n == place else "") for n, data in pieces]
        )

    def _match_chips(self) -> list[Chip]:
        chips = []
        for step, (missed, found) in enumerate(self._explanation.matches, 1):
            chips.append(Chip(f"{step}.", look="note", starts_line=True))
            misses = [Chip(text, tr("not listed"), look="faded") for text in missed]
            if len(misses) > _MISSES_SHOWN:
                misses[1:-1] = [Chip("…", tooltip="\n".join(missed), look="note")]
            outcome = (
                Chip(found, tr("found"), step) if found else Chip("[UNK]", tr("whole word"), look="special")
            )
            chips += [*misses, outcome]
        return chips

    def _split_chips(self) -> list[Chip]:
        chips = []
        for rank, (pieces, scores) in enumerate(self._explanation.splits):
            chips.append(
                Chip(
                    f"{sum(scores):.2f}",
                    tr("rival") if rank else tr("chosen"),
                    look="note",
                    starts_line=True,
                )
            )
            for shade, (piece, score) in enumerate(zip(pieces, scores, strict=True)):
                chips.append(Chip(piece, f"{score:.1f}", shade, look="faded" if rank > 0 else ""))
        return chips
