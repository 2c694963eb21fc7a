"""The button that copies a view as a picture, or saves it as PNG or SVG."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMenu

from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import IconButton
from tessera.ui.widgets.drawings import Picture

if TYPE_CHECKING:
    from tessera.ui.widgets.slides import Slide

_LONGEST_FILE_NAME = 60


class PictureButton(IconButton):
    """`picture` gives what the view shows now, or None while it shows nothing.

    The name says which view that is. A `compact` button has only its icon.
    """

    def __init__(
        self, workspace: Workspace, name: str, picture: Callable[[], Picture | None], *, compact: bool = False
    ) -> None:
        super().__init__(workspace.theme, "picture", name, self.showMenu)
        self._workspace = workspace
        self._picture = picture
        # Given each message and whether all went well, where a dialog hides the window's own.
        self.tell: Callable[[str, bool], object] | None = None
        self.setText(tr("Picture"))
        if not compact:
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setPopupMode(IconButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)
        menu.addAction(tr("&Copy as a Picture"), self._copy)
        menu.addAction(tr("Save as &PNG…"), self._save_png)
        menu.addAction(tr("Save as &SVG…"), self._save_svg)
        self.setMenu(menu)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.showMenu()
        else:
            super().keyPressEvent(event)

    def _announce(self, message: str) -> None:
        if self.tell:
            self.tell(message, True)
        else:
            self._workspace.announced.emit(message)

    def _slide(self) -> "Slide | None":
        from tessera.ui.widgets.slides import Slide

        picture = self._picture()
        if picture is None:
            self._announce(tr("There is nothing here to make a picture of yet."))
            return None
        return Slide(self._workspace.theme, picture)

    def _copy(self) -> None:
        if slide := self._slide():
            QGuiApplication.clipboard().setImage(slide.image())
            self._announce(tr("The picture is copied."))

    def _save_png(self) -> None:
        from tessera.ui.widgets.slides import png_file

        if slide := self._slide():
            self._save(slide.title, "png", partial(png_file, slide.image()))

    def _save_svg(self) -> None:
        if slide := self._slide():
            self._save(slide.title, "svg", slide.svg, draws=True)

    def _save(self, title: str, suffix: str, make: Callable[[], bytes], *, draws: bool = False) -> None:
        from tessera.ui.panes.common.exporting import export

        export(
            self, self._workspace, f"{title[:_LONGEST_FILE_NAME]}.{suffix}", make, draws=draws, tell=self.tell
        )
