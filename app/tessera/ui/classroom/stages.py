"""Puts the real panes on a lesson's stage, each working on a scratch document of its own."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QCheckBox, QTabBar, QWidget

from tessera.language import tr
from tessera.lessons.lesson import Step
from tessera.lessons.preparing import Prepared
from tessera.services import Services
from tessera.tokenizing.chat import Message
from tessera.tokenizing.vocabulary import COLUMNS
from tessera.ui.classroom.stage import Stage
from tessera.ui.panes.compare.languages import LanguagesView
from tessera.ui.panes.compare.side_by_side import SideBySide
from tessera.ui.panes.editor.editor import Editor
from tessera.ui.panes.tokens.chat import ChatPane
from tessera.ui.panes.tokens.decode import DecodePane
from tessera.ui.panes.tokens.experiments import BytesView, RulesOfThumb
from tessera.ui.panes.tokens.inspector import Inspector
from tessera.ui.panes.tokens.strip import TokenStrip
from tessera.ui.panes.training.stepper import Stepper, StepperPart
from tessera.ui.panes.vocabulary.browser import VocabularyBrowser
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import column, label, named, row, set_look, without_mnemonics


class _SandboxStage(Stage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__()
        self.prepared, self.step = prepared, step
        # No home, so none of the user's settings or tokenizers can change a lesson.
        services = Services(Path(os.devnull), outer.services.catalog)
        for name in prepared.lesson.toys:
            services.catalog.keep_for_now(prepared.tokenizers[name])
        self.workspace = Workspace(services, outer.tasks, outer.theme, self)
        self.workspace.zoom = 4
        self.tabs = named(QTabBar(expanding=False), tr("Tokenizer"))
        names = step.widget.tokenizers if step.widget.kind != "compare" else []
        for name in names:
            self.tabs.addTab(without_mnemonics(prepared.tokenizers[name].name))
        self.badge = label()
        self.body = column(row(self.tabs, None, self.badge))
        self.setLayout(self.body)
        outer.theme.changed.connect(self._resize_tiles)
        self._resize_tiles()
        self._choose(0)
        self.tabs.currentChanged.connect(self._choose)

    @property
    def name(self) -> str:
        return self.step.widget.tokenizers[max(0, self.tabs.currentIndex())]

    def _resize_tiles(self) -> None:
        """The tiles are what the lesson is about, so they are large wherever there is room."""
        widget = self.step.widget
        growth = {"editor": 1.5, "decode": 1.6, "bytes": 1.35, "stepper": 1.35 if widget.text else 1.8}.get(
            widget.kind, 1.1
        )
        points = (
            QApplication.font().pointSizeF()
            * growth
            / (1.2 if self.workspace.theme.projector and growth > 1.2 else 1)
        )
        self.setStyleSheet(f"ChipView, Alignment {{ font-size: {points:.1f}pt }}")

    def _choose(self, _: int) -> None:
        toy = self.name in self.prepared.lesson.toys
        self.badge.setText(tr("A toy, made for this lesson") if toy else tr("Real"))
        set_look(self.badge, "warning" if toy else "good")
        self.workspace.choose_tokenizer(self.prepared.tokenizers[self.name].name)


class TextStage(_SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        workspace, widget = self.workspace, step.widget
        self.editor = Editor(workspace.document, workspace)
        self.editor.setObjectName("lessonEditor")
        self.editor.setPlaceholderText(tr("Type here."))
        self.editor.setTabChangesFocus(True)
        set_look(self.editor, "card")
        workspace.document.load(widget.text)
        workspace.document.select(workspace.document.length, workspace.document.length)
        outer.theme.changed.connect(self._fit_editor)
        self._fit_editor()
        self.special = QCheckBox(tr("Allow special tokens"))
        self.special.toggled.connect(workspace.set_allow_special)
        self.pane = self._pane()
        self.body.addWidget(self.editor)
        self.body.addWidget(self.special)
        self.special.setVisible(widget.special_switch)
        self.body.addWidget(self.pane, 1)

    def _fit_editor(self) -> None:
        lines = 3 if self.step.widget.kind in ("editor", "rules") else 1
        self.editor.setFixedHeight(self.editor.fontMetrics().height() * lines + 42)

    def _pane(self) -> QWidget:
        names = [self.prepared.tokenizers[name].name for name in self.step.widget.tokenizers]
        makers: dict[str, Callable[[Workspace], QWidget]] = {
            "inspector": partial(Inspector, steps_only=True),
            "compare": partial(SideBySide, names=lambda: names),
            "vocabulary": VocabularyBrowser,
            "bytes": BytesView,
            "rules": RulesOfThumb,
        }
        pane: QWidget = makers.get(self.step.widget.kind, partial(TokenStrip, wrap=True))(self.workspace)
        pane.setContentsMargins(0, 0, 0, 0)
        if isinstance(pane, VocabularyBrowser):  # so that the Raw column fits on a projector
            pane.table.hideColumn(COLUMNS.index("count"))
        return pane

    def text(self) -> str:
        return self.workspace.document.text()

    def show_solution(self, text: str) -> None:
        self.workspace.document.rewrite(text)


class DecodeStage(_SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        self.pane = DecodePane(self.workspace)
        self.pane.tokenizer_row.hide()  # the stage's tabs choose
        self.body.addWidget(self.pane, 1)
        self.show_solution(step.widget.text)

    def text(self) -> str:
        return self.pane.result.toPlainText()

    def show_solution(self, text: str) -> None:
        self.pane.field.setPlainText(
            " ".join(map(str, self.prepared.tokenizer_of(self.step).encode(text).tolist()))
        )


class ChatStage(_SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        messages = [
            Message(("user", "assistant")[n % 2], text) for n, text in enumerate(step.widget.messages)
        ]
        self.pane = ChatPane(self.workspace, messages, step.widget.window)
        self.pane.selection_button.hide()
        self.tabs.hide()
        self.badge.hide()
        self.body.addWidget(self.pane, 1)

    def text(self) -> str:
        return self.pane.rows[-1].message().text if self.pane.rows else ""

    def overflowed(self) -> bool:
        return self.pane.dropped > 0

    def show_solution(self, text: str) -> None:
        if self.text() != text:
            self.pane.add(Message("user", text))


class LanguagesStage(_SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        self.pane = LanguagesView(self.workspace)
        self.pane.tokenizer.hide()
        self.body.addWidget(self.pane, 1)


class TrainingStage(_SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        widget = step.widget
        if widget.kind == "chart":
            from tessera.ui.panes.training.viewer import TrainingViewer

            viewer = TrainingViewer(self.workspace, (), tools=False)
            self.stepper, self._show = viewer.stepper, viewer.show_history
            self.body.addWidget(viewer, 1)
        else:
            parts = (StepperPart.LEARNED, StepperPart.TRIAL) if widget.text else (StepperPart.PAIRS,)
            self.stepper = Stepper(outer.theme, parts)
            self._show = self.stepper.show_history
            self.body.addWidget(self.stepper, 1)
        self.stepper.secret = step.check.kind == "merge"
        self.stepper.word.setText(widget.text)
        self.tabs.currentChanged.connect(self._load)
        self._load()

    def _load(self) -> None:
        self._show(self.prepared.histories[self.name])
        self.stepper.slider.setValue(self.step.widget.at)

    def reveal(self) -> None:
        self.stepper.secret = False
        self.stepper.refresh()

    def advance(self, direction: int) -> bool:
        # After a prediction, stepping on would give away the next question.
        return self.step.check.kind != "merge" and self.stepper.advance(direction)


def make_stage(outer: Workspace, prepared: Prepared, step: Step) -> Stage:
    kinds = {
        "decode": DecodeStage,
        "chat": ChatStage,
        "languages": LanguagesStage,
        "stepper": TrainingStage,
        "chart": TrainingStage,
    }
    return kinds.get(step.widget.kind, TextStage)(outer, prepared, step)
