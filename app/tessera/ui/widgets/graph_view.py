"""A graph on the screen, with a line that marks one place along it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tessera.ui.widgets.graphs import Graph, GraphLayout
from tessera.ui.widgets.theme import Theme

_MARGIN = 10
_CORNER_RADIUS = 6
_MARK_RADIUS = 6
_LEAST_LINES = 9


class GraphView(QWidget):
    """The graph is painted once into a picture, so that moving the mark costs the same for any graph."""

    # A place along the graph was clicked or dragged to.
    pointed = Signal(int)

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self.graph: Graph | None = None
        self._theme = theme
        self._marked: int | None = None
        self._painted: tuple[GraphLayout, QPixmap] | None = None
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        theme.changed.connect(self._forget_picture)

    def show_graph(self, graph: Graph | None) -> None:
        self.graph = graph
        self._forget_picture()

    def mark(self, across: int) -> None:
        self._marked = across
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, _LEAST_LINES * self.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._forget_picture()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._forget_picture()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._painted and event.buttons() & Qt.MouseButton.LeftButton:
            layout, _ = self._painted
            self.pointed.emit(layout.across_at(event.position().x() - _MARGIN))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.graph is None:
            return
        if self._painted is None:
            self._painted = self._paint_picture(self.graph)
        layout, picture = self._painted
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
            if self._marked is not None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(_MARGIN, _MARGIN)
                self._paint_mark(painter, layout, self.graph, self._marked)

    def _forget_picture(self) -> None:
        self._painted = None
        self.update()

    def _paint_picture(self, graph: Graph) -> tuple[GraphLayout, QPixmap]:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(self._theme.colour("window"))
        room = self.size() - QSize(2 * _MARGIN, 2 * _MARGIN)
        layout = GraphLayout(self._theme, graph, self.font(), room.width(), room.height())
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._theme.colour("line"))
            painter.setBrush(self._theme.colour("page"))
            card = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(card, _CORNER_RADIUS, _CORNER_RADIUS)
            layout.drawing().paint_at(painter, _MARGIN, _MARGIN)
        return layout, picture

    def _paint_mark(self, painter: QPainter, layout: GraphLayout, graph: Graph, across: int) -> None:
        for number, curve in enumerate(graph.curves):
            if curve.first <= across <= curve.last:
                point = layout.point(across, curve.values[across - curve.first])
                if number == 0:
                    painter.setPen(QPen(self._theme.colour("text"), 1.5))
                    painter.drawLine(
                        QPointF(point.x(), layout.area.top()), QPointF(point.x(), layout.area.bottom())
                    )
                layout.paint_dot(painter, number, point, _MARK_RADIUS)
