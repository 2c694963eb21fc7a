"""The stage with a text box above a pane that shows the text's tokens."""

from PySide6.QtWidgets import QCheckBox, QWidget

from tessera.language import tr
from tessera.lessons.lesson import Step, WidgetKind
from tessera.lessons.prepared import Prepared
from tessera.tokenizing.vocabulary import VocabularyColumn
from tessera.ui.classroom.stages.sandbox import SandboxStage
from tessera.ui.panes.compare.side_by_side import SideBySide
from tessera.ui.panes.editor.editor import Editor
from tessera.ui.panes.tokens.experiments import BytesView, RulesOfThumb
from tessera.ui.panes.tokens.inspector import Inspector
from tessera.ui.panes.tokens.strip import TokenStrip
from tessera.ui.panes.vocabulary.browser import VocabularyBrowser
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import set_look

_WIDGETS_FOR_SENTENCES = (WidgetKind.EDITOR, WidgetKind.RULES)
_LINES_FOR_SENTENCES = 3
_EDITOR_PADDING = 42
_ABOVE_TEXT = 6


class TextStage(SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        self.editor = self._make_editor()
        document = self.workspace.document
        document.load(step.widget.text)
        document.move_cursor(document.length)
        outer.theme.changed.connect(self._fit_editor)
        self._fit_editor()

        self.special = QCheckBox(tr("Allow special tokens"))
        self.special.toggled.connect(self.workspace.set_allow_special)
        self.pane = self._make_pane()
        self.pane.setContentsMargins(0, 0, 0, 0)

        self.body.addWidget(self.editor)
        self.body.addWidget(self.special)
        self.body.addWidget(self.pane, stretch=1)
        self.special.setVisible(step.widget.special_switch)

    def text(self) -> str:
        return self.workspace.document.text()

    def show_solution(self, text: str) -> None:
        self.workspace.document.rewrite(text)

    def _make_editor(self) -> Editor:
        editor = Editor(self.workspace.document, self.workspace, top_margin=_ABOVE_TEXT)
        editor.setObjectName("lessonEditor")
        editor.setPlaceholderText(tr("Type here."))
        editor.setTabChangesFocus(True)
        set_look(editor, "card")
        return editor

    def _fit_editor(self) -> None:
        lines = _LINES_FOR_SENTENCES if self.step.widget.kind in _WIDGETS_FOR_SENTENCES else 1
        self.editor.setFixedHeight(self.editor.fontMetrics().height() * lines + _EDITOR_PADDING)

    def _make_pane(self) -> QWidget:
        match self.step.widget.kind:
            case WidgetKind.INSPECTOR:
                return Inspector(self.workspace, steps_only=True)
            case WidgetKind.COMPARE:
                names = [self.prepared.tokenizers[name].name for name in self.step.widget.tokenizers]
                return SideBySide(self.workspace, names=lambda: names)
            case WidgetKind.VOCABULARY:
                browser = VocabularyBrowser(self.workspace)
                browser.table.prefer(VocabularyColumn.RAW, instead_of=VocabularyColumn.COUNT)
                return browser
            case WidgetKind.BYTES:
                return BytesView(self.workspace)
            case WidgetKind.RULES:
                return RulesOfThumb(self.workspace)
            case _:
                return TokenStrip(self.workspace, wrap=True)
