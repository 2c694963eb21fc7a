"""A view for chips that change at every frame, as under a slider."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter, QPixmap

from tessera.ui.widgets.chips import Chip, ChipView
from tessera.ui.widgets.theme import Theme

_MOST_PICTURES = 2000


class QuickChipView(ChipView):
    """Each chip is painted once and then copied, as most of them outlast a change."""

    def __init__(self, theme: Theme, name: str, *, rows: int = 1) -> None:
        super().__init__(theme, name, rows=rows)
        # By chip, width, height and the screen's pixel ratio.
        self._pictures: dict[tuple[Chip, float, float, float], QPixmap] = {}
        theme.changed.connect(self._forget_pictures)

    def _forget_pictures(self) -> None:
        self._pictures.clear()

    def _paint_chip(
        self, painter: QPainter, chip: Chip, rect: QRectF, fonts: tuple[QFont, QFont], selected: bool
    ) -> None:
        if selected:
            super()._paint_chip(painter, chip, rect, fonts, selected)
            return
        ratio = self.devicePixelRatioF()
        key = (chip, rect.width(), rect.height(), ratio)
        if key not in self._pictures:
            if len(self._pictures) >= _MOST_PICTURES:
                self._forget_pictures()
            picture = QPixmap((rect.size() * ratio).toSize())
            picture.setDevicePixelRatio(ratio)
            picture.fill(self._theme.colour("page"))
            with QPainter(picture) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                super()._paint_chip(own, chip, QRectF(QPointF(), rect.size()), fonts, selected)
            self._pictures[key] = picture
        painter.drawPixmap(rect.topLeft(), self._pictures[key])
