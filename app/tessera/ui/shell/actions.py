"""The menus, whose actions the toolbar shares."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit

from tessera.language import tr
from tessera.storage.settings import ThemeMode
from tessera.ui.shell.toolbar import Toolbar
from tessera.ui.widgets.basics import without_mnemonics

if TYPE_CHECKING:
    from tessera.ui.shell.main_window import MainWindow

_ALWAYS = {
    "new",
    "open",
    "quit",
    "undo",
    "redo",
    "cut",
    "copy",
    "paste",
    "selectAll",
    "system",
    "light",
    "dark",
    "train",
}
_Key = QKeySequence.StandardKey
_Shortcut = QKeySequence.StandardKey | str


class Actions(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._named: dict[str, QAction] = {}
        self._icons: dict[QAction, str] = {}
        bar = window.menuBar()
        self._file_menu(bar.addMenu(tr("&File")))
        self._edit_menu(bar.addMenu(tr("&Edit")))
        self._view_menu(bar.addMenu(tr("&View")))
        self._tokenizer_menu(bar.addMenu(tr("&Tokenizer")))
        self._for_text = [action for name, action in self._named.items() if name not in _ALWAYS]
        self._learn_menu(bar.addMenu(tr("&Learn")))
        self._help_menu(bar.addMenu(tr("&Help")))
        self.toolbar = Toolbar(window.theme, window.choosers, self.__getitem__)
        window.addToolBar(self.toolbar)
        self._workspace.theme.changed.connect(self._draw_icons)
        window.side.opened.connect(lambda: self["side"].setChecked(True))
        self._draw_icons()

    def __getitem__(self, name: str) -> QAction:
        return self._named[name]

    def enable_for_text(self, enabled: bool) -> None:
        """During a lesson, nothing may act on the documents behind it."""
        for action in (*self._for_text, self._window.area.format_menu.menuAction()):
            action.setEnabled(enabled)

    def _add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        act: Callable[..., object],
        *keys: _Shortcut,
        icon: str = "",
        checked: bool | None = None,
    ) -> QAction:
        """An action with `checked` is a switch, and `act` is given its state."""
        action = self._named[name] = menu.addAction(text)
        action.setObjectName(name)
        bindings = [
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys
        ]
        action.setShortcuts(list({key.toString(): key for each in bindings for key in each}.values()))
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        if checked is None:
            action.triggered.connect(lambda: act())
        else:
            action.setCheckable(True)
            action.setChecked(checked)
            action.toggled.connect(act)
        if icon:
            self._icons[action] = icon
            action.setIconVisibleInMenu(False)
            shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({shortcut})" if shortcut else action.iconText())
        return action

    def _file_menu(self, menu: QMenu) -> None:
        area, add, workspace = self._window.area, partial(self._add, menu), self._workspace
        files = area.files
        add("new", tr("&New"), area.tabs.add, _Key.New, icon="file-plus")
        add("open", tr("&Open…"), files.ask_to_open, _Key.Open, icon="folder-open")
        add("openFolder", tr("Open a &Folder of Chapters…"), files.ask_to_open_folder, "Ctrl+Shift+O")
        recent = menu.addMenu(tr("Open &Recent"))
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        menu.addSeparator()
        add("save", tr("&Save"), lambda: files.save(workspace.document), _Key.Save, icon="save")
        add("saveAs", tr("Save &As…"), lambda: files.save_as(workspace.document), "Ctrl+Shift+S")
        menu.addMenu(area.format_menu)
        menu.addSeparator()
        add("close", tr("&Close Tab"), lambda: files.close(workspace.document), "Ctrl+W", _Key.Close)
        add("quit", tr("&Quit"), self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self, menu: QMenu) -> None:
        area, add = self._window.area, partial(self._add, menu)
        add("undo", tr("&Undo"), partial(self._edit, "undo"), _Key.Undo)
        add("redo", tr("&Redo"), partial(self._edit, "redo"), _Key.Redo)
        menu.addSeparator()
        add("cut", tr("Cu&t"), partial(self._edit, "cut"), _Key.Cut)
        add("copy", tr("&Copy"), partial(self._edit, "copy"), _Key.Copy)
        add("paste", tr("&Paste"), partial(self._edit, "paste"), _Key.Paste)
        add("selectAll", tr("Select &All"), partial(self._edit, "selectAll"), _Key.SelectAll)
        add("copyIds", tr("Copy Token &IDs"), self._window.strip.copy_ids, "Ctrl+Shift+C").setProperty(
            "forTokens", True
        )
        menu.addSeparator()
        add("find", tr("&Find…"), lambda: area.find_bar.summon(), _Key.Find)
        add(
            "replace",
            tr("R&eplace…"),
            lambda: area.find_bar.summon(replacing=True),
            _Key.Replace,
            "Ctrl+R",
        )
        add("findNext", tr("Find &Next"), lambda: area.find_bar.step(1), _Key.FindNext)
        add("findPrevious", tr("Find Pre&vious"), lambda: area.find_bar.step(-1), _Key.FindPrevious)

    def _view_menu(self, menu: QMenu) -> None:
        window, workspace, add = self._window, self._workspace, partial(self._add, menu)
        view = workspace.set_view
        add(
            "highlight",
            tr("&Highlight Tokens"),
            lambda on: view(highlight=on),
            "Ctrl+Shift+H",
            icon="highlighter",
            checked=workspace.highlight,
        )
        add(
            "whiteSpace",
            tr("Show &White Space"),
            lambda on: view(white_space=on),
            "Ctrl+Shift+P",
            icon="pilcrow",
            checked=workspace.white_space,
        )
        add("strip", tr("Token &Strip"), window.strip.setVisible, checked=not window.strip.isHidden())
        add(
            "outline",
            tr("O&utline"),
            window.show_outline,
            "F8",
            icon="panel-left",
            checked=window.outline_wanted,
        )
        add(
            "side",
            tr("Side Pane&l"),
            self._show_side,
            "F9",
            icon="panel-right",
            checked=not window.side.isHidden(),
        )
        menu.addSeparator()
        for number, (name, title) in enumerate(window.side.titles.items(), 1):
            add(f"{name}Pane", title, partial(self._open_pane, name), f"Ctrl+{number}")
        menu.addSeparator()
        add("zoomIn", tr("Zoom &In"), lambda: view(zoom=workspace.zoom + 1), _Key.ZoomIn, "Ctrl+=")
        add("zoomOut", tr("Zoom &Out"), lambda: view(zoom=workspace.zoom - 1), _Key.ZoomOut)
        add("zoomReset", tr("&Actual Size"), partial(view, zoom=0), "Ctrl+0")
        themes, group = menu.addMenu(tr("&Theme")), QActionGroup(self)
        for mode, text in (
            (ThemeMode.SYSTEM, tr("Follow the &System")),
            (ThemeMode.LIGHT, tr("&Light")),
            (ThemeMode.DARK, tr("&Dark")),
        ):
            switch = partial(self._switch_theme, mode)
            group.addAction(self._add(themes, mode, text, switch, checked=workspace.theme.mode == mode))
        menu.addSeparator()
        add("nextTab", tr("&Next Tab"), partial(window.area.tabs.step, 1), _Key.NextChild)
        add("previousTab", tr("Pre&vious Tab"), partial(window.area.tabs.step, -1), _Key.PreviousChild)
        add("nextPane", tr("Move to Next &Pane"), window.focus_next_pane, "F6")

    def _tokenizer_menu(self, menu: QMenu) -> None:
        workspace, add = self._workspace, partial(self._add, menu)
        add(
            "allowSpecial",
            tr("Allow &Special Tokens"),
            workspace.set_allow_special,
            checked=workspace.allow_special,
        )

        menu.addSeparator()
        add("inspect", tr("&Inspect This Token"), partial(self._open_pane, "token"), "Ctrl+I").setProperty(
            "forTokens", True
        )
        add("lookUp", tr("Find It in the &Vocabulary"), self._look_up, "Ctrl+L").setProperty(
            "forTokens", True
        )
        menu.addSeparator()
        add(
            "train", tr("&Train a Tokenizer…"), self._window.dialogs.train, "Ctrl+T", icon="sparkles"
        ).setIconText(tr("Train…"))
        add("addTokenizer", tr("&Add a Tokenizer…"), lambda: self._window.dialogs.library().add_file())
        add("library", tr("&Your Tokenizers…"), self._window.dialogs.library)

    def _learn_menu(self, menu: QMenu) -> None:
        modes, add = self._window.modes, partial(self._add, menu)
        add("lessons", tr("&Lessons"), modes.show_lessons, "Ctrl+Shift+L", icon="graduation-cap")
        add("lessonFile", tr("&Open a Lesson File…"), lambda: modes.show_lessons().open_file())
        add("glossary", tr("&Glossary"), partial(self._window.dialogs.manual, "glossary"))
        menu.addSeparator()
        add(
            "projector",
            tr("&Projector Mode"),
            modes.set_projector,
            "F5",
            "Shift+F5",
            icon="presentation",
            checked=False,
        )

    def _help_menu(self, menu: QMenu) -> None:
        dialogs, add = self._window.dialogs, partial(self._add, menu)
        add("manual", tr("&Manual"), partial(dialogs.manual, "editor"), "F1")
        add("writers", tr("Guide for W&riters"), partial(dialogs.manual, "writers"))
        add("teachers", tr("Guide for &Teachers"), partial(dialogs.manual, "teachers"))
        add("sample", tr("&Welcome Text"), self._window.area.show_sample)
        menu.addSeparator()
        add("about", tr("&About Tessera"), dialogs.about).setMenuRole(QAction.MenuRole.AboutRole)

    def _draw_icons(self) -> None:
        for action, name in self._icons.items():
            action.setIcon(self._workspace.theme.icon(name))

    def _show_side(self, shown: bool) -> None:
        side = self._window.side
        side.open(side.current) if shown else side.hide()

    def _open_pane(self, name: str) -> None:
        self._window.side.open(name)

    def _look_up(self) -> None:
        if (token_id := self._workspace.document.current_id()) is not None:
            self._workspace.token_requested.emit(token_id)

    def _switch_theme(self, mode: ThemeMode, on: bool) -> None:
        if on:
            self._workspace.theme.set_mode(mode)

    def _edit(self, method: str) -> None:
        field = QApplication.focusWidget()
        if method == "copy" and (copy := getattr(field, "copy", None)):
            copy()
            return
        target = field if isinstance(field, QLineEdit | QPlainTextEdit) else self._window.area.tabs.editor()
        if target.isVisible() and (method == "selectAll" or not target.isReadOnly()):
            getattr(target, method)()

    def _fill_recent(self, menu: QMenu) -> None:
        files = self._window.area.files
        menu.clear()
        for path in files.recent():
            menu.addAction(without_mnemonics(f"{path.name}  ({path.parent})"), partial(files.open, path))
        if menu.isEmpty():
            menu.addAction(tr("No recent files")).setEnabled(False)
