"""Shorthands for ordinary widgets. Labels are plain text, so a user's `<b>` stays `<b>`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import QLocale, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tessera.ui.widgets.theme import Theme

# The looks that resources/style.qss defines. The empty one is a widget's usual look.
Look = Literal[
    "",
    # Labels.
    "muted", "strong", "heading", "heading_text", "large", "good", "warning", "bad", "info",
    # A button, frames and views, and a splitter.
    "primary", "card", "page", "plain", "gap",
]  # fmt: skip

_W = TypeVar("_W", bound=QWidget)
_Value = TypeVar("_Value")
_Item = QWidget | QLayout | None | tuple[QWidget | QLayout, int]

_ICON_SIZE = QSize(17, 17)
# What a text area's frame and margins add to the height of its lines.
_TEXT_AREA_TRIM = 13
_USUAL_LINES = 3
_MOST_CHOICES_SHOWN = 24
# A drop-down list asks for room for at most this many characters.
_CHOICE_CHARACTERS = 10


def label(text: str = "", look: Look = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("look", look)
    return made


def named(widget: _W, name: str) -> _W:
    """Give a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def line_field(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    return named(QLineEdit(text, placeholderText=placeholder or name), name)


class _NumberField(QSpinBox):
    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self.selectAll)  # so that typing replaces words such as "never"


def number_field(name: str, low: int, high: int, value: int = 0) -> QSpinBox:
    made = named(_NumberField(minimum=low, maximum=high, value=value), name)
    made.setGroupSeparatorShown(True)
    made.lineEdit().setTextMargins(4, 0, 0, 0)  # a style sheet's padding does not reach it
    made.setLocale(QLocale(QLocale.Language.English))  # 1,000 as in every other figure
    return made


class _TextArea(QPlainTextEdit):
    lines = 0

    def sizeHint(self) -> QSize:
        return QSize(200, self._height_of(self.lines or _USUAL_LINES))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self._height_of(self.lines or 1))

    def _height_of(self, lines: int) -> int:
        return self.fontMetrics().lineSpacing() * lines + _TEXT_AREA_TRIM


def text_area(name: str, placeholder: str = "", *, lines: int = 0) -> QPlainTextEdit:
    """A box for several lines, which Tab leaves. With `lines`, it keeps that height."""
    made = named(_TextArea(placeholderText=placeholder, tabChangesFocus=True), name)
    made.lines = lines
    made.setProperty("look", "card")
    if lines:
        made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made


def set_look(widget: QWidget, look: Look) -> None:
    """Change the look of a widget that may be showing already."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        # Qt reads the property again only when a style sheet changes, so swap one empty sheet for another.
        widget.setStyleSheet("" if widget.styleSheet() else " ")


def show_text(widget: QLabel, text: str, look: Look | None = None) -> None:
    """Set a message, and hide the label while there is none."""
    widget.setText(text)
    widget.setVisible(bool(text))
    if look is not None:
        set_look(widget, look)


def plain_tooltip(text: str) -> str:
    """A tooltip that shows the text as it is, where Qt would take some texts for HTML."""
    if not text:
        return ""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")  # the html module would slow the start
    return f"<span style='white-space:pre-wrap'>{escaped}</span>"


def without_mnemonics(text: str) -> str:
    """Text for a menu, tab or button, in which an ampersand stays an ampersand."""
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object], look: Look = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())  # Qt would pass it `checked`
    return made


class IconButton(QToolButton):
    """A button that shows only an icon, in the theme's colour. Its name is its tooltip."""

    def __init__(self, theme: Theme, icon: str, name: str, clicked: Callable[[], object]) -> None:
        super().__init__()
        self._theme = theme
        self.show_as(icon, name)
        self.clicked.connect(lambda: clicked())
        theme.changed.connect(self._redraw)

    def show_as(self, icon: str, name: str) -> None:
        self._icon = icon
        self.setToolTip(name)
        self.setAccessibleName(name)
        self._redraw()

    def _redraw(self) -> None:
        self.setIcon(self._theme.icon(self._icon))
        self.setIconSize(_ICON_SIZE * self._theme.scale)


def set_up_drop_down(box: QComboBox, name: str) -> None:
    """Name a drop-down list, and let it be narrower than its longest entry."""
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMaxVisibleItems(_MOST_CHOICES_SHOWN)


def choice(
    name: str, options: Iterable[tuple[str, object]], changed: Callable[[], object] | None = None
) -> QComboBox:
    """A drop-down list of (text, value), which can be narrower than its longest entry."""
    made = QComboBox()
    set_up_drop_down(made, name)
    lengths = []
    for text, value in options:
        made.addItem(text, value)
        lengths.append(len(text))
    longest = max(lengths, default=_CHOICE_CHARACTERS)
    made.setMinimumContentsLength(min(longest, _CHOICE_CHARACTERS))
    if changed:
        made.currentIndexChanged.connect(lambda _: changed())
    return made


class Choice(QComboBox, Generic[_Value]):
    """A drop-down list of values, each with its text. It can be narrower than its longest entry."""

    changed = Signal()

    def __init__(self, name: str, texts: Mapping[_Value, str], value: _Value | None = None) -> None:
        super().__init__()
        # Kept here, as Qt would hand a StrEnum back as a plain string.
        self._values = list(texts)
        set_up_drop_down(self, name)
        self.addItems(list(texts.values()))
        longest = max(len(text) for text in texts.values())
        self.setMinimumContentsLength(min(longest, _CHOICE_CHARACTERS))
        if value is not None:
            self.choose(value)
        self.currentIndexChanged.connect(self.changed)

    @property
    def value(self) -> _Value:
        return self._values[self.currentIndex()]

    def choose(self, value: _Value) -> None:
        """Make a value the current one. A value that is not on the list chooses the first."""
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


def choose(box: QComboBox, value: object) -> None:
    """Make current the entry that has this value, or else the first."""
    values = [box.itemData(number) for number in range(box.count())]
    box.setCurrentIndex(values.index(value) if value in values else 0)


def row(*items: _Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Items side by side. None is a stretch, and (item, n) gives an item n shares of the spare room."""
    return _fill(QHBoxLayout(), items, margin, spacing)


def column(*items: _Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    """Items one above another, given as for `row`."""
    return _fill(QVBoxLayout(), items, margin, spacing)


def _fill(layout: QBoxLayout, items: Iterable[_Item], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """A plain widget around a layout."""
    made = QWidget()
    made.setLayout(layout)
    return made


def later(parent: QObject, milliseconds: int, callback: Callable[[], object]) -> QTimer:
    """A one-shot timer, not yet started. Starting it again postpones it."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(callback)
    return timer


def ask(parent: QWidget, question: str, detail: str, *answers: str) -> str | None:
    """Ask, and give the answer chosen, or None for Cancel. The first answer is the default."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Tessera", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    for answer, its_button in zip(answers, buttons, strict=True):
        if its_button is clicked:
            return answer
    return None


def confirm(parent: QWidget, question: str, detail: str, yes: str) -> bool:
    return ask(parent, question, detail, yes) is not None


def own_viewport(area: QAbstractScrollArea) -> None:
    """Give a scroll area a viewport that is made in Python.

    Asked for a viewport that Qt made, PySide first loads every widget class: 25 ms of the start.
    """
    viewport = QWidget()
    viewport.setAcceptDrops(area.acceptDrops())
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    area.setViewport(viewport)
