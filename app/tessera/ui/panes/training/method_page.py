"""Step 2: how to learn, with a sentence for each choice and a preview."""

import contextlib

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWizardPage

from tessera.documents.reading import stream_text
from tessera.errors import TesseraError
from tessera.language import tr
from tessera.training.history import History
from tessera.training.options import LARGEST_VOCABULARY, Options
from tessera.training.sources import Source, train_source
from tessera.ui.panes.training.corpus_page import CorpusPage
from tessera.ui.panes.training.step_chips import corpus_chips
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import (
    choice,
    choose,
    column,
    label,
    later,
    line_field,
    number_field,
    row,
    show_text,
)
from tessera.ui.widgets.chips import ChipView

_PREVIEW_CHARACTERS = 160


class MethodPage(QWizardPage):
    def __init__(self, workspace: Workspace, corpus: CorpusPage) -> None:
        super().__init__()
        self._workspace, self._corpus = workspace, corpus
        self._suggested: Options | None = None
        self._valid = True
        self._sentences = {
            "bpe": tr(
                "Joins the two neighbours that occur together most often, again and again. GPT models use it."
            ),
            "wordpiece": tr("Joins the two neighbours that are most rarely seen apart. BERT uses it."),
            "unigram": tr("Starts with far too many pieces and drops the least useful. T5 uses it."),
            "bytes": tr("The 256 bytes can spell any text, so nothing is ever unknown."),
            "characters": tr("Easier to read, but a character that is not in the corpus becomes unknown."),
            "whitespace": tr("Words are cut apart and the spaces are thrown away."),
            "marker": tr("Each word starts with a marker, drawn as ·, so the spaces can be put back."),
            "gpt2": tr("Words, numbers and punctuation are kept apart; a word keeps the space before it."),
            "cl100k": tr("Like GPT-2’s, but numbers go in threes and line breaks stay together."),
            "none": tr(
                "Tokens can run across words. Slow on a long text, and WordPiece gives up past "
                "1,000 characters."
            ),
            "merges": tr("Each merge adds one token to the vocabulary; more of them make texts shorter."),
            "size": tr("The number of entries in all, counting the starting symbols and special tokens."),
        }
        soon = later(self, 60, self._update)
        self.algorithm = choice(
            tr("Algorithm"),
            [("BPE", "bpe"), ("WordPiece", "wordpiece"), ("Unigram", "unigram")],
            soon.start,
        )
        self.units = choice(
            tr("Start from"),
            [(tr("Bytes"), "bytes"), (tr("Characters"), "characters")],
            soon.start,
        )
        splits = [
            (tr("GPT-2 pattern"), "gpt2"),
            (tr("cl100k pattern"), "cl100k"),
            (tr("At white space"), "whitespace"),
            (tr("With a word-start marker"), "marker"),
            (tr("Not at all"), "none"),
        ]
        self.split = choice(tr("Split first"), splits, soon.start)
        self.measure = choice(tr("Stop by"), [(tr("merges"), "merges"), (tr("entries"), "size")], soon.start)
        self.amount = number_field(tr("Stop at"), 1, LARGEST_VOCABULARY)
        self.min_count = number_field(tr("Minimum count"), 1, 1_000_000)
        self.specials = line_field(tr("Special tokens"), tr("such as <|end|> <|pad|>"))
        for signal in (self.amount.valueChanged, self.min_count.valueChanged, self.specials.textChanged):
            signal.connect(lambda _: soon.start())
        self._notes = {
            box: label(look="muted", wrap=True)
            for box in (self.algorithm, self.units, self.split, self.measure)
        }
        rows = [
            (tr("Algorithm"), row(self.algorithm), self._notes[self.algorithm]),
            (tr("Start from"), row(self.units), self._notes[self.units]),
            (tr("Split first"), row(self.split), self._notes[self.split]),
            (tr("Stop at"), row(self.amount, self.measure), self._notes[self.measure]),
            (
                tr("Minimum count"),
                row(self.min_count),
                label(tr("Anything rarer than this is not worth a token."), "muted", wrap=True),
            ),
            (
                tr("Special tokens"),
                row(self.specials),
                label(
                    tr("Optional markers, with spaces between, that get IDs of their own."),
                    "muted",
                    wrap=True,
                ),
            ),
        ]
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for number, (title, field, note) in enumerate(rows):
            grid.addWidget(label(title), number, 0)
            grid.addLayout(field, number, 1)
            grid.addWidget(note, number, 2)
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(1, 240)
        self.problem = label(look="warning", wrap=True)
        self.before, self.after = (
            ChipView(workspace.theme, name, rows=2) for name in (tr("Before training"), tr("After training"))
        )
        previews = row(
            (
                column(label(tr("Preview: the start of the corpus, before training"), "strong"), self.before),
                1,
            ),
            (column(label(tr("… and after learning from just this much"), "strong"), self.after), 1),
            spacing=14,
        )
        heading = label(tr("2. Choose how it learns"), "large")
        intro = label(
            tr("These settings suit the text that you chose, so you can simply press Next."), "muted"
        )
        self.setLayout(column(heading, intro, grid, self.problem, (previews, 1), spacing=10))

    def options(self) -> Options:
        by_merges = self.measure.currentData() == "merges"
        return Options(
            self.algorithm.currentData(),
            self.units.currentData(),
            self.split.currentData(),
            self.amount.value() if by_merges else None,
            None if by_merges else self.amount.value(),
            self.min_count.value(),
            tuple(dict.fromkeys(self.specials.text().split())),
        )

    def initializePage(self) -> None:
        suggested = self._corpus.suggested
        if suggested != self._suggested:
            self._suggested = suggested
            for box, value in (
                (self.algorithm, suggested.algorithm),
                (self.units, suggested.units),
                (self.split, suggested.split),
                (self.measure, "merges"),
            ):
                choose(box, value)
            self.amount.setValue(suggested.entries_to_learn(0))
            self.min_count.setValue(suggested.min_count)
        self._update()

    def isComplete(self) -> bool:
        return self._valid

    def validatePage(self) -> bool:
        self._update()
        return self._valid

    def _update(self) -> None:
        for box, note in self._notes.items():
            note.setText(self._sentences[box.currentData()])
        try:
            options, source = self.options(), self._corpus.source
        except TesseraError as error:
            self._valid = False
            show_text(self.problem, str(error))
        else:
            self._valid = True
            self.problem.hide()
            self._workspace.tasks.run(
                self,
                "preview",
                lambda _: _preview(source, options),
                self._show,
                failed=self._refuse,
            )
        self.completeChanged.emit()

    def _refuse(self, problem: str) -> None:
        """What fails on the start of a text fails on all of it. A folder may still hold readable files."""
        self._valid = bool(self._corpus.source.paths)
        show_text(self.problem, problem)
        self.completeChanged.emit()

    def _show(self, history: History) -> None:
        untrained = replace(history, steps=[], rounds=[])
        self.before.set_chips(corpus_chips(untrained, 0, light=False))
        self.after.set_chips(
            corpus_chips(history, len(history.steps) or max(0, len(history.rounds) - 1), light=False)
        )


def _preview(source: Source, options: Options) -> History:
    text = source.text[:5000]
    for file in source.files()[:5]:
        with contextlib.suppress(TesseraError):
            text = text.strip() or next(stream_text(file), "")
    return train_source(Source(text.lstrip()[:_PREVIEW_CHARACTERS], source.table[:40]), options).history
