"""Drawings that belong to no widget, so that the screen, a PNG and an SVG are painted by the same code."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

_PREFERRED_WIDTH = 200
_MOST_KEPT = 8
_RESTYLINGS = (QEvent.Type.FontChange, QEvent.Type.PaletteChange, QEvent.Type.StyleChange)


class SizedDrawing(NamedTuple):
    width: float
    height: float
    # Paints it with its top left corner at the origin.
    paint: Callable[[QPainter], None]

    def paint_at(self, painter: QPainter, left: float, top: float) -> None:
        painter.save()
        painter.translate(left, top)
        self.paint(painter)
        painter.restore()


# Lays a drawing out in a font, no wider than a width.
DrawingMaker = Callable[[QFont, float], SizedDrawing]


class Picture(NamedTuple):
    """What a view offers for a slide."""

    title: str
    subtitle: str
    draw: DrawingMaker


def scaled_font(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    scaled = QFont(font)
    scaled.setPointSizeF(font.pointSizeF() * scale)
    if bold:
        scaled.setBold(True)
    return scaled


def text_line(text: str, font: QFont, colour: QColor, widest: float) -> SizedDrawing:
    """One line of text, cut short if it is too wide."""
    metrics = QFontMetricsF(font)
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, widest)
    box = QRectF(0, 0, metrics.horizontalAdvance(shown), metrics.height())

    def paint(painter: QPainter) -> None:
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(box, Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, shown)

    return SizedDrawing(box.width(), box.height(), paint)


def stacked(drawings: Sequence[SizedDrawing], gap: float) -> SizedDrawing:
    """Drawings one below another."""

    def paint(painter: QPainter) -> None:
        top = 0.0
        for drawing in drawings:
            drawing.paint_at(painter, 0, top)
            top += drawing.height + gap

    width = max((drawing.width for drawing in drawings), default=0)
    height = sum(drawing.height + gap for drawing in drawings) - gap
    return SizedDrawing(width, max(0, height), paint)


def abreast(drawings: Sequence[SizedDrawing], gap: float) -> SizedDrawing:
    """Drawings side by side."""

    def paint(painter: QPainter) -> None:
        left = 0.0
        for drawing in drawings:
            drawing.paint_at(painter, left, 0)
            left += drawing.width + gap

    width = sum(drawing.width + gap for drawing in drawings) - gap
    return SizedDrawing(width, max(drawing.height for drawing in drawings), paint)


def shrunk_to(drawing: SizedDrawing, width: float) -> SizedDrawing:
    """The drawing, made smaller if it is too wide."""
    if drawing.width <= width:
        return drawing
    scale = width / drawing.width

    def paint(painter: QPainter) -> None:
        painter.scale(scale, scale)
        drawing.paint(painter)

    return SizedDrawing(width, drawing.height * scale, paint)


class DrawingView(QWidget):
    """Shows what `draw` gives for its font and width, and is as tall as that."""

    def __init__(self, name: str, *, centred: bool = False) -> None:
        super().__init__()
        self._centred = centred
        # By width. A layout asks for the same few again and again.
        self._drawings: dict[int, SizedDrawing] = {}
        self.setAccessibleName(name)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def draw(self, font: QFont, width: float) -> SizedDrawing:
        raise NotImplementedError

    def redraw(self) -> None:
        self._drawings.clear()
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._drawing_for(width).height)

    def sizeHint(self) -> QSize:
        return QSize(_PREFERRED_WIDTH, self.heightForWidth(self.width()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in _RESTYLINGS:
            self.redraw()

    def _drawing_for(self, width: int) -> SizedDrawing:
        if width not in self._drawings:
            if len(self._drawings) >= _MOST_KEPT:
                self._drawings.clear()
            self._drawings[width] = self.draw(self.font(), max(1, width))
        return self._drawings[width]

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing = self._drawing_for(self.width())
        left = (self.width() - drawing.width) // 2 if self._centred else 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            drawing.paint_at(painter, left, 0)
