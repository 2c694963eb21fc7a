"""Shorthands for ordinary widgets. Labels are plain text, so a user's `<b>` stays `<b>`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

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

_W = TypeVar("_W", bound=QWidget)
_Value = TypeVar("_Value")
_Item = QWidget | QLayout | None | tuple[QWidget | QLayout, int]


def label(text: str = "", look: str = "", *, wrap: bool = False) -> QLabel:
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
        return QSize(200, self.fontMetrics().lineSpacing() * (self.lines or 3) + 13)

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self.fontMetrics().lineSpacing() * (self.lines or 1) + 13)


def text_area(name: str, placeholder: str = "", *, lines: int = 0) -> QPlainTextEdit:
    """A box for several lines, which Tab leaves. With `lines`, it keeps that height."""
    made = named(_TextArea(placeholderText=placeholder, tabChangesFocus=True), name)
    made.lines = lines
    made.setProperty("look", "card")
    if lines:
        made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made


def set_look(widget: QWidget, look: str) -> None:
    """Looks are defined in resources/style.qss."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.setStyleSheet(widget.styleSheet() + " " if not widget.styleSheet() else "")


def show_text(widget: QLabel, text: str, look: str | None = None) -> None:
    """Set a message, and hide the label while there is none."""
    widget.setText(text)
    widget.setVisible(bool(text))
    if look is not None:
        set_look(widget, look)


def plain_tooltip(text: str) -> str:
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    return f"<span style='white-space:pre-wrap'>{escaped}</span>" if text else ""


def without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object], look: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    return made


class IconButton(QToolButton):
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
        self.setIconSize(QSize(17, 17) * self._theme.scale)


def choice(
    name: str, options: Iterable[tuple[str, object]], changed: Callable[[], object] | None = None
) -> QComboBox:
    """A drop-down list of (text, value), which can be narrower than its longest entry."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMaxVisibleItems(24)
    for text, value in options:
        made.addItem(text, value)
    made.setMinimumContentsLength(
        min(10, max((len(made.itemText(n)) for n in range(made.count())), default=10))
    )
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
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(24)
        self.addItems(list(texts.values()))
        self.setMinimumContentsLength(min(10, max(map(len, texts.values()))))
        if value is not None:
            self.choose(value)
        self.currentIndexChanged.connect(self.changed)

    @property
    def value(self) -> _Value:
        return self._values[self.currentIndex()]

    def choose(self, value: _Value) -> None:
        """A value that is not on the list chooses the first."""
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


def choose(box: QComboBox, value: object) -> None:
    values = [box.itemData(number) for number in range(box.count())]
    box.setCurrentIndex(values.index(value) if value in values else 0)


def row(*items: _Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Items side by side. None is a stretch, and (item, n) gives an item n shares of the spare room."""
    return _fill(QHBoxLayout(), items, margin, spacing)


def column(*items: _Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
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
    made = QWidget()
    made.setLayout(layout)
    return made


def later(parent: QObject, milliseconds: int, callback: Callable[[], object]) -> QTimer:
    """A one-shot timer, not yet started. Starting it again postpones it."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(callback)
    return timer


def ask(parent: QWidget, question: str, detail: str, *answers: str) -> str | None:
    """The answer chosen, or None for Cancel. The first is the default."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Tessera", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((answer for answer, each in zip(answers, buttons, strict=True) if each is clicked), None)


def confirm(parent: QWidget, question: str, detail: str, yes: str) -> bool:
    return ask(parent, question, detail, yes) is not None


def own_viewport(area: QAbstractScrollArea) -> None:
    """Asked for a viewport that Qt made, PySide first loads every widget class: 25 ms of the start."""
    viewport = QWidget()
    viewport.setAcceptDrops(area.acceptDrops())
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    area.setViewport(viewport)
