"""Paints sliding tiles. Each kind of tile is drawn once and then copied, which is far quicker."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPixmap

from tessera.ui.panes.training.tile_motion import Sprite
from tessera.ui.widgets.chips import Chip, chip_fonts, paint_chip
from tessera.ui.widgets.theme import Theme

# Over half the gap between tiles, so that the rings of a pair run into one.
_RING = 3
_RING_RADIUS = 7
_MOST_STAMPS = 2000


class TileStamps:
    """For one look of the theme, one font and one zoom."""

    def __init__(self, theme: Theme, font: QFont, zoom: float, pixel_ratio: float) -> None:
        self._theme = theme
        self._fonts = chip_fonts(font)
        self._zoom = zoom
        self._pixel_ratio = pixel_ratio
        # By chip, or None for a ring, and by size.
        self._stamps: dict[tuple[Chip | None, float, float], QPixmap] = {}

    def paint(self, painter: QPainter, sprites: list[Sprite]) -> None:
        """Ringed tiles go on top of the others, and no ring goes over its partner's tile."""
        ringed = [sprite for sprite in sprites if sprite.glow]
        self._paint_tiles(painter, [sprite for sprite in sprites if not sprite.glow])
        for sprite in ringed:
            reach = _RING + round(sprite.ripple)
            painter.setOpacity(sprite.glow)
            self._stamp(painter, None, sprite.rect.adjusted(-reach, -reach, reach, reach))
        self._paint_tiles(painter, ringed)

    def _paint_tiles(self, painter: QPainter, sprites: list[Sprite]) -> None:
        for sprite in sprites:
            painter.setOpacity(sprite.opacity)
            self._stamp(painter, sprite.chip, sprite.rect)

    def _stamp(self, painter: QPainter, chip: Chip | None, rect: QRectF) -> None:
        key = (chip, rect.width(), rect.height())
        if key not in self._stamps:
            if len(self._stamps) >= _MOST_STAMPS:
                self._stamps.clear()
            draw = self._draw_ring if chip is None else partial(self._draw_chip, chip)
            self._stamps[key] = self._drawn(draw, QRectF(QPointF(), rect.size()))
        painter.drawPixmap(rect.topLeft() * self._zoom, self._stamps[key])

    def _drawn(self, draw: Callable[[QPainter, QRectF], None], rect: QRectF) -> QPixmap:
        scale = self._zoom * self._pixel_ratio
        stamp = QPixmap(math.ceil(rect.width() * scale), math.ceil(rect.height() * scale))
        stamp.setDevicePixelRatio(self._pixel_ratio)
        stamp.fill(Qt.GlobalColor.transparent)
        with QPainter(stamp) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._zoom, self._zoom)
            draw(painter, rect)
        return stamp

    def _draw_chip(self, chip: Chip, painter: QPainter, rect: QRectF) -> None:
        # The ring marks a lit tile here, in place of a heavy outline.
        plain = chip._replace(look="") if chip.look == "lit" else chip
        paint_chip(painter, self._theme, plain, rect, self._fonts)

    def _draw_ring(self, painter: QPainter, rect: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._theme.colour("accent"))
        painter.drawRoundedRect(rect, _RING_RADIUS, _RING_RADIUS)
