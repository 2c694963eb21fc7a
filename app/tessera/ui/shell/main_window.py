"""The main window: wiring only."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QStackedWidget, QWidget

from tessera.errors import TesseraError
from tessera.services import Services
from tessera.storage.settings import PaneName
from tessera.ui.panes.editor.area import EditorArea
from tessera.ui.panes.editor.editor import dropped_paths
from tessera.ui.panes.tokens.strip import TokenStrip
from tessera.ui.shell.actions import Actions
from tessera.ui.shell.choosers import Choosers
from tessera.ui.shell.dialogs import Dialogs
from tessera.ui.shell.modes import Modes
from tessera.ui.shell.side_panel import SidePanel
from tessera.ui.shell.status_bar import StatusBar
from tessera.ui.state.tasks import Tasks
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import boxed, column, later
from tessera.ui.widgets.notices import Notices
from tessera.ui.widgets.theme import Theme

if TYPE_CHECKING:
    from tessera.ui.panes.cutting.outline_pane import OutlinePane


class MainWindow(QMainWindow):
    def __init__(self, services: Services, paths: list[Path] | None = None) -> None:
        super().__init__()
        self._settings = settings = services.settings
        self.tasks = Tasks(self)
        self.theme = Theme(settings.theme, self)
        self.workspace = workspace = Workspace(services, self.tasks, self.theme, self)
        self.notices = Notices(self.theme)
        self.area = EditorArea(workspace, self.notices)
        self.strip = TokenStrip(workspace)
        self.choosers = Choosers(workspace)
        self.status = StatusBar(workspace, self.area.format_menu, self.area.files.cancel_loading)
        self.side = SidePanel(workspace)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.outline: OutlinePane | None = None
        self.outline_wanted = settings.show_outline
        self._outline_slot = boxed(column())
        self.splitter.addWidget(self._outline_slot)
        self._outline_slot.hide()
        self.splitter.addWidget(boxed(column(self.notices, (self.area, 1), self.strip, spacing=0)))
        self.splitter.addWidget(self.side)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes(
            [290, 600, 460] if self.screen().availableSize().width() > 1300 else [215, 500, 400]
        )
        self.splitter.restoreState(QByteArray.fromBase64(settings.splitter.encode()))
        self.side.setHidden(not settings.show_side)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.splitter)
        self.setCentralWidget(self.pages)
        self.setStatusBar(self.status)
        self.strip.setHidden(not settings.show_strip)
        self.modes = Modes(self)
        self.dialogs = Dialogs(self)
        self.commands = Actions(self)
        self.setWindowIcon(self.theme.icon("tessera"))
        self.setAcceptDrops(True)
        self._placed = self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode()))
        if not self._placed:
            self.resize(QSize(1320, 820).boundedTo(self.screen().availableSize() - QSize(16, 48)))

        self._remember_soon = later(self, 500, self._remember)
        self.choosers.model.field.returnPressed.connect(lambda: self.area.tabs.editor().setFocus())
        self.tasks.failed.connect(self.notices.post)
        workspace.state_changed.connect(self._retitle)
        for signal in (
            workspace.document_changed,
            workspace.tokenizer_changed,
            workspace.view_changed,
            workspace.prices_changed,
            self.theme.changed,
            self.area.files.synchronised,
            self.area.tabs.removed,
        ):
            signal.connect(lambda *_: self._remember_soon.start())
        if problem := services.settings_file.problem:
            self.notices.post(problem, "warning")
        self.area.restore(paths or [])
        self._second_stage = later(self, 300, self._finish_starting)
        self._second_stage.start()

    def appear(self) -> None:
        """Where it was last time. The first time, it takes the whole of a laptop's screen."""
        small = self.screen().availableSize().width() <= 1400
        self.showMaximized() if small and not self._placed else self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._second_stage.isActive():
            self._second_stage.start(10)

    def show_outline(self, wanted: bool) -> None:
        self.outline_wanted = wanted
        self._outline_slot.setVisible(wanted)

    def place_outline(self) -> None:
        """It takes room only when there is something to list."""
        document = self.workspace.document
        useful = len(document.sections) > 1 or not all(document.ticked())
        self._outline_slot.setVisible(self.outline_wanted and useful and not self.theme.projector)

    def focus_next_pane(self) -> None:
        panes: list[QWidget] = [
            self.area.tabs.editor(),
            self.strip.view,
            self.side.tabBar(),
            self.choosers.model,
        ]
        panes += [self.outline.tree] if self.outline else []
        panes = [pane for pane in panes if pane.isVisible()]
        focus = QApplication.focusWidget()
        current = next(
            (n for n, pane in enumerate(panes) if focus and (pane is focus or pane.isAncestorOf(focus))), -1
        )
        if panes:
            panes[(current + 1) % len(panes)].setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.area.files.open_all(dropped_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(map(self.area.files.settle, self.area.tabs.documents())):
            event.ignore()
            return
        self._remember()
        self.tasks.shut_down()
        self.area.autosave.finish()

    def _finish_starting(self) -> None:
        """What the first paint can do without: the sample, the prices and the tokenizer."""
        workspace = self.workspace
        self.area.finish_starting()
        self.choosers.refill()
        self.status.add_cost()
        self._add_outline()
        if not self.side.isHidden():
            self.side.open(self._settings.pane)
        for problem in workspace.services.stored_data_problems():
            self.notices.post(problem, "warning")
        known = workspace.tokenizer_name in workspace.services.catalog.names()
        workspace.choose_tokenizer(workspace.tokenizer_name if known else workspace.model.tokenizer)

    def _add_outline(self) -> None:
        from tessera.ui.panes.cutting.outline_pane import OutlinePane

        self.outline = OutlinePane(self.workspace)
        if layout := self._outline_slot.layout():
            layout.addWidget(self.outline)
        self.outline.sections_changed.connect(self.place_outline)

    def _retitle(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] – Tessera")
        self.setWindowModified(document.unsaved)

    def _remember(self) -> None:
        self._remember_soon.stop()
        settings = self._settings
        self.workspace.remember()
        settings.theme = self.theme.mode
        settings.show_strip = not self.strip.isHidden()
        if not self.theme.projector:
            settings.splitter = bytes(self.splitter.saveState().toBase64().data()).decode()
            settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        settings.show_side = not self.side.isHidden()
        settings.show_outline = self.outline_wanted
        settings.pane = PaneName(self.side.current)
        self.area.remember()
        with contextlib.suppress(TesseraError):  # an unwritable folder was reported at the start
            self.workspace.services.settings_file.save()
