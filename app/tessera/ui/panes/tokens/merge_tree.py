"""A drawing of the merges that built a word's tokens."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.tokenizing.explaining import Explanation
from tessera.tokenizing.spelling import readable
from tessera.ui.widgets.chips import Chip, paint_chip
from tessera.ui.widgets.theme import Theme


class _Node(NamedTuple):
    data: bytes
    rect: QRectF
    level: int
    step: int = 0
    rank: str = ""
    children: tuple[QRectF, ...] = ()


class MergeTree(QWidget):
    """Symbols along the top; each merge hangs below the two that it joins. Later steps are faded."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._explanation = Explanation([])
        self._step = 0
        self.setAccessibleName(tr("Merge tree"))

    def show_word(self, explanation: Explanation, step: int) -> None:
        self._explanation, self._step = explanation, step
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        nodes = self.nodes()
        right, bottom = (
            max((edge(node.rect) for node in nodes), default=0) for edge in (QRectF.right, QRectF.bottom)
        )
        return QSize(int(right) + 3, int(bottom) + 3)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _fonts(self) -> tuple[QFont, QFont]:
        small = self.font()
        small.setPointSizeF(small.pointSizeF() * 0.78)
        return self.font(), small

    def nodes(self) -> list[_Node]:
        normal, small = map(QFontMetricsF, self._fonts())
        leaf, merged = normal.height() + 6, normal.height() + small.height() + 3
        pieces: list[_Node] = []
        x = 2.0
        for data in self._explanation.symbols:
            width = max(normal.horizontalAdvance(readable(data)) + 10, small.horizontalAdvance("000") + 7)
            pieces.append(_Node(data, QRectF(x, 2, width, leaf), 0))
            x += width + 3
        nodes = list(pieces)
        for step, (place, rank) in enumerate(self._explanation.merges, 1):
            left, right = pieces[place : place + 2]
            level = max(left.level, right.level) + 1
            top = 2 + leaf + 9 + (level - 1) * (merged + 9)
            rect = QRectF(left.rect.left(), top, right.rect.right() - left.rect.left(), merged)
            node = _Node(left.data + right.data, rect, level, step, f"#{rank}", (left.rect, right.rect))
            pieces[place : place + 2] = [node]
            nodes.append(node)
        return nodes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for node in self.nodes():
                reached = node.step <= self._step
                painter.setPen(QPen(self._theme.colour("muted" if reached else "line"), 1.3))
                for child in node.children:
                    painter.drawLine(
                        QPointF(child.center().x(), child.bottom()),
                        QPointF(child.center().x(), node.rect.top()),
                    )
                latest = 0 < node.step == self._step < len(self._explanation.merges)
                chip = Chip(
                    readable(node.data),
                    node.rank,
                    node.level + 1,
                    look="lit" if latest else "" if reached else "faded",
                )
                paint_chip(painter, self._theme, chip, node.rect, self._fonts())
