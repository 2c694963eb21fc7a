"""The toolbar: the three places, and the few tools of the one that shows."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QToolBar, QToolButton, QWidget

from tessera.language import tr
from tessera.ui.shell.actions import Actions
from tessera.ui.shell.choosers import ModelChooser, TokenizerChooser
from tessera.ui.state.places import Place
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import named
from tessera.ui.widgets.layouts import boxed, row
from tessera.ui.widgets.timers import later

_ICON_SIZE = QSize(17, 17)
_PROJECTOR_ICON_SIZE = QSize(22, 22)
_Style = Qt.ToolButtonStyle


class Toolbar(QToolBar):
    """On a narrow screen its tools give up their words, so that no button is pushed off."""

    def __init__(
        self, workspace: Workspace, commands: Actions, model: ModelChooser, tokenizer: TokenizerChooser
    ) -> None:
        super().__init__(movable=False)
        self._theme = workspace.theme
        self._commands = commands
        self._choosers = (model, tokenizer)
        self._buttons: list[QToolButton] = []
        self._with_words: list[QToolButton] = []
        self._fit_soon = later(self, 0, self._fit)
        self.setWindowTitle(tr("Toolbar"))
        self.toggleViewAction().setVisible(False)
        self.marks = self._marks_button()
        self._tools = self._tools_by_place(model, tokenizer)
        self._content = boxed(
            row(self._worded("open"), self._places(), None, *self._tools.values(), spacing=10)
        )
        # It never asks for more room than there is, as QToolBar would hide it whole.
        self._content.setMinimumWidth(1)
        self.addWidget(self._content)
        self.show_place(workspace.place)
        self._follow_theme()
        self._theme.changed.connect(self._follow_theme)
        model.changed.connect(self._fit_soon.start)

    def show_place(self, place: Place) -> None:
        for tools in self._tools.values():
            tools.hide()
        self._tools[place].show()
        self._fit_soon.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_soon.start()

    def _places(self) -> QFrame:
        buttons = [
            self._button(name, _Style.ToolButtonTextBesideIcon) for name in ("write", "explore", "lessons")
        ]
        frame = QFrame()
        frame.setProperty("look", "segments")
        frame.setLayout(row(*buttons, margin=2, spacing=2))
        return frame

    def _tools_by_place(self, model: ModelChooser, tokenizer: TokenizerChooser) -> dict[Place, QWidget]:
        tools: dict[Place, list[QWidget]] = {
            Place.WRITE: [model, self.marks, *map(self._button, ("focusMode", "outline", "side"))],
            Place.EXPLORE: [
                tokenizer,
                self._worded("train"),
                *map(self._button, ("whiteSpace", "projector", "side")),
            ],
            Place.LEARN: [self._worded("train"), self._worded("projector")],
        }
        return {place: boxed(row(*widgets, spacing=4)) for place, widgets in tools.items()}

    def _button(self, command: str, style: _Style = _Style.ToolButtonIconOnly) -> QToolButton:
        made = QToolButton(toolButtonStyle=style)
        made.setDefaultAction(self._commands[command])
        self._buttons.append(made)
        return made

    def _worded(self, command: str) -> QToolButton:
        made = self._button(command, _Style.ToolButtonTextBesideIcon)
        self._with_words.append(made)
        return made

    def _marks_button(self) -> QToolButton:
        made = named(QToolButton(), tr("Token marks"))
        made.setText(tr("Marks"))
        made.setToolTip(tr("How the page shows its tokens"))
        made.setToolButtonStyle(_Style.ToolButtonTextBesideIcon)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        made.setMenu(self._commands.menu("marks"))
        self._buttons.append(made)
        self._with_words.append(made)
        return made

    def _follow_theme(self) -> None:
        self.marks.setIcon(self._theme.icon("highlighter"))
        for each in self._buttons:
            each.setIconSize(_PROJECTOR_ICON_SIZE if self._theme.projector else _ICON_SIZE)
        self._fit_soon.start()

    def _fit(self) -> None:
        """Show all the words that there is room for. The choosers' go first, then the buttons'."""
        self._show_words(of_choosers=True, of_buttons=True)
        if self._is_too_wide():
            self._show_words(of_choosers=False, of_buttons=True)
        if self._is_too_wide():
            self._show_words(of_choosers=False, of_buttons=False)

    def _is_too_wide(self) -> bool:
        for part in (*self._choosers, *self._tools.values(), self._content):
            if layout := part.layout():
                layout.invalidate()
                layout.activate()
        return self._content.sizeHint().width() > self._content.width()

    def _show_words(self, *, of_choosers: bool, of_buttons: bool) -> None:
        for chooser in self._choosers:
            chooser.title.setVisible(of_choosers)
        for each in self._with_words:
            each.setToolButtonStyle(
                _Style.ToolButtonTextBesideIcon if of_buttons else _Style.ToolButtonIconOnly
            )
