"""The inspector's opening: one token, large."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tessera.language import tr
from tessera.ui.widgets.chips import Chip, paint_chip, shortened
from tessera.ui.widgets.drawings import scaled_font
from tessera.ui.widgets.theme import READING_FONT, Theme

_TEXT_SCALE = 2.3
_PADDING = QSize(32, 8)
# Past this, the text is cut short, to leave room for the facts beside it.
_WIDEST = 300


class TokenPortrait(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.chip = Chip("")
        self.setAccessibleName(tr("The token"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_chip(self, chip: Chip) -> None:
        self.chip = chip._replace(caption="")
        self.setAccessibleDescription(chip.text)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        height = QFontMetrics(self._font(_TEXT_SCALE)).height() + _PADDING.height()
        width = self._text_width(_TEXT_SCALE) + _PADDING.width()
        return QSize(min(max(width, height), _WIDEST), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        fitting = _TEXT_SCALE * (_WIDEST - _PADDING.width()) / max(1, self._text_width(_TEXT_SCALE))
        font = self._font(min(max(fitting, 1), _TEXT_SCALE))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_chip(painter, self._theme, self.chip, QRectF(self.rect()), (font, font))

    def _font(self, scale: float) -> QFont:
        font = scaled_font(self.font(), scale)
        font.setFamily(READING_FONT)
        return font

    def _text_width(self, scale: float) -> int:
        return QFontMetrics(self._font(scale)).horizontalAdvance(shortened(self.chip.text))
