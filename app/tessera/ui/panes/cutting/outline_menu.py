"""The outline's commands: correcting it, and comparing it with another draft."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from tessera.documents.earlier_draft import EarlierDraft
from tessera.documents.reading import read_document
from tessera.documents.structure.sections import Section, SectionKind
from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.document_dialogs import ask_for_documents, ask_for_folder


class OutlineMenu(QMenu):
    def __init__(self, workspace: Workspace, chosen: Callable[[], Section | None], parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._chosen = chosen
        self.aboutToShow.connect(self._fill)

    def compare_with(self, path: Path) -> None:
        document = self._workspace.document
        options = self._workspace.reading_options
        self._workspace.tasks.run(
            document,
            "earlier draft",
            lambda task: EarlierDraft(read_document(path, options, task.report), path.name),
            document.compare_with,
        )

    def _fill(self) -> None:
        self.clear()
        document = self._workspace.document
        if section := self._chosen():
            self._add_corrections(section)
        self._add(
            tr("Forget My Corrections"), partial(document.set_corrections, ()), bool(document.corrections)
        )
        self.addSeparator()
        self._add(tr("Tick Only What Changed"), document.tick_changed, document.changes is not None)
        self._add(tr("Compare with Another Draft…"), self._compare_with_file)
        self._add(tr("Compare with a Folder or Project…"), self._compare_with_folder)
        if document.earlier is not document.as_opened:
            self._add(tr("Stop Comparing"), partial(document.compare_with, document.as_opened))

    def _add_corrections(self, section: Section) -> None:
        correct = partial(self._workspace.document.correct_section, section)
        if section.kind is not SectionKind.CHAPTER:
            self._add(tr("This Is a Chapter"), partial(correct, SectionKind.CHAPTER))
        if section.kind is SectionKind.FILE or not section.title:
            return
        if section.kind is SectionKind.CHAPTER:
            self._add(tr("This Is Not a Chapter"), partial(correct, None))
        others = {
            SectionKind.PART: tr("This Is a Part of the Book"),
            SectionKind.SCENE: tr("This Is a Scene"),
            SectionKind.OTHER: tr("This Is Front or Back Matter"),
        }
        for kind, text in others.items():
            if kind is not section.kind:
                self._add(text, partial(correct, kind))
        if section.kind is not SectionKind.CHAPTER:
            self._add(tr("This Is Ordinary Text"), partial(correct, None))

    def _add(self, text: str, act: Callable[[], object], enabled: bool = True) -> None:
        action = self.addAction(text)
        action.setEnabled(enabled)
        action.triggered.connect(lambda: act())  # Qt would pass it `checked`

    def _compare_with_file(self) -> None:
        for path in ask_for_documents(
            self.parentWidget(), tr("Compare with"), self._workspace.services.settings
        )[:1]:
            self.compare_with(path)

    def _compare_with_folder(self) -> None:
        if path := ask_for_folder(self.parentWidget(), tr("Compare with"), self._workspace.services.settings):
            self.compare_with(path)
