"""A drawing of the merges that built a word's tokens."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.tokenizing.explaining import Explanation
from tessera.tokenizing.spelling import readable
from tessera.ui.widgets.chips import Chip, ChipLook, paint_chip
from tessera.ui.widgets.theme import Theme

_SMALL_FONT = 0.78
_LINE_WIDTH = 1.3
# In pixels.
_MARGIN = 2
_SYMBOL_GAP = 3
_LEVEL_GAP = 9
_SYMBOL_PADDING = QSize(10, 6)
_RANK_PADDING = QSize(7, 3)


class _Node(NamedTuple):
    """A symbol, which is at level 0, or the piece that a merge made."""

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
        self._explanation = Explanation(ids=[])
        self._step = 0
        self.setAccessibleName(tr("Merge tree"))

    def show_word(self, explanation: Explanation, step: int) -> None:
        self._explanation = explanation
        self._step = step
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        nodes = self.nodes()
        right = max((node.rect.right() for node in nodes), default=0)
        bottom = max((node.rect.bottom() for node in nodes), default=0)
        return QSize(int(right) + 1 + _MARGIN, int(bottom) + 1 + _MARGIN)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _fonts(self) -> tuple[QFont, QFont]:
        small = self.font()
        small.setPointSizeF(small.pointSizeF() * _SMALL_FONT)
        return self.font(), small

    def nodes(self) -> list[_Node]:
        normal, small = map(QFontMetricsF, self._fonts())
        height = normal.height() + small.height() + _RANK_PADDING.height()
        nodes = self._symbol_nodes(normal, small)
        # The word's pieces after the merges so far.
        pieces = list(nodes)
        for step, (place, rank) in enumerate(self._explanation.merges, start=1):
            left, right = pieces[place : place + 2]
            lower = right if right.level > left.level else left
            width = right.rect.right() - left.rect.left()
            node = _Node(
                data=left.data + right.data,
                rect=QRectF(left.rect.left(), lower.rect.bottom() + _LEVEL_GAP, width, height),
                level=lower.level + 1,
                step=step,
                rank=f"#{rank}",
                children=(left.rect, right.rect),
            )
            pieces[place : place + 2] = [node]
            nodes.append(node)
        return nodes

    def _symbol_nodes(self, normal: QFontMetricsF, small: QFontMetricsF) -> list[_Node]:
        height = normal.height() + _SYMBOL_PADDING.height()
        # Two symbols together have room for the rank of the merge below them.
        narrowest = small.horizontalAdvance("000") + _RANK_PADDING.width()
        nodes = []
        x: float = _MARGIN
        for data in self._explanation.symbols:
            width = max(normal.horizontalAdvance(readable(data)) + _SYMBOL_PADDING.width(), narrowest)
            nodes.append(_Node(data, QRectF(x, _MARGIN, width, height), level=0))
            x += width + _SYMBOL_GAP
        return nodes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for node in self.nodes():
                self._paint_branches(painter, node)
                chip = Chip(
                    readable(node.data), caption=node.rank, shade=node.level + 1, look=self._look(node)
                )
                paint_chip(painter, self._theme, chip, node.rect, self._fonts())

    def _paint_branches(self, painter: QPainter, node: _Node) -> None:
        colour = self._theme.colour("muted" if node.step <= self._step else "line")
        painter.setPen(QPen(colour, _LINE_WIDTH))
        for child in node.children:
            x = child.center().x()
            painter.drawLine(QPointF(x, child.bottom()), QPointF(x, node.rect.top()))

    def _look(self, node: _Node) -> ChipLook:
        if node.step > self._step:
            return "faded"
        replaying = 0 < self._step < len(self._explanation.merges)
        return "lit" if replaying and node.step == self._step else ""
