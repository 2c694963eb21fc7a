"""Words as tiles, as large as there is room for, which slide together when they merge."""

import math
from enum import Enum, auto

from PySide6.QtCore import QAbstractAnimation, QEvent, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tessera.ui.panes.training.tile_layout import MARGIN, PlacedWords, TiledWords, TileRuler, depth_of
from tessera.ui.panes.training.tile_motion import MergeFilm, Sprite
from tessera.ui.panes.training.tile_stamps import TileStamps
from tessera.ui.widgets.chips import Chip
from tessera.ui.widgets.layouts import own_viewport
from tessera.ui.widgets.theme import Theme

_FILM_MS = 560
_SCROLL_STEP = 20
_MOST_READ_ALOUD = 60


class TileChange(Enum):
    """How some words follow from those that were showing."""

    JUMP = auto()
    MERGE = auto()
    UNMERGE = auto()


class WordTiles(QAbstractScrollArea):
    """It holds the new words at once. A film changes only what is painted, and the next change ends it."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        own_viewport(self)
        self.zoom: float = 1
        # Before the zoom.
        self.placed: PlacedWords = {}
        self.animation = QVariantAnimation(self)
        self._theme = theme
        self._words: TiledWords = {}
        self._start: TiledWords = {}
        self._earlier: TiledWords = {}
        self._change = TileChange.JUMP
        self._film: MergeFilm | None = None
        self._ruler = TileRuler(self.font())
        self._stamps = TileStamps(theme, self.font(), self.zoom, self.devicePixelRatioF())
        self.setAccessibleName(name)
        self.setProperty("look", "card")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(_SCROLL_STEP)
        self.animation.setDuration(_FILM_MS)
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(1.0)
        self.animation.valueChanged.connect(self._repaint)
        self.animation.stateChanged.connect(self._repaint)
        theme.changed.connect(self._restyle)
        theme.motion_changed.connect(self.animation.stop)

    @property
    def chips(self) -> list[Chip]:
        return [chip for chips in self._words.values() for chip in chips]

    @property
    def is_moving(self) -> bool:
        return self.animation.state() != QAbstractAnimation.State.Stopped

    def make_room_for(self, start: TiledWords) -> None:
        """Size the tiles for words as they are before any merge, and keep each word in that place."""
        self._start = start
        self._fit()

    def show_words(self, words: TiledWords, change: TileChange = TileChange.JUMP) -> None:
        self.animation.stop()
        self._earlier = self._words
        self._words = words
        self._change = change
        self.setAccessibleDescription(" ".join(chip.text for chip in self.chips[:_MOST_READ_ALOUD]))
        self._arrange()
        if change is not TileChange.JUMP and self._theme.motion and self.isVisible():
            self.animation.start()

    def rect_of(self, word: int, place: int) -> QRectF:
        """Where a tile rests in the viewport."""
        rect = self.placed[word][place].rect
        zoomed = QRectF(rect.topLeft() * self.zoom, rect.size() * self.zoom)
        return zoomed.translated(0, -self.verticalScrollBar().value())

    def scroll_to(self, word: int, place: int) -> None:
        """Scroll just far enough to show a tile."""
        rect = self.rect_of(word, place)
        margin = MARGIN * self.zoom
        least = rect.bottom() + margin - self.viewport().height()
        most = rect.top() - margin
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(min(max(0, least), most)))

    def sprites(self) -> list[Sprite]:
        """The tiles in sight at this moment."""
        if self.is_moving:
            progress = self.animation.currentTime() / _FILM_MS
            return self._current_film().frame(progress if self._change is TileChange.MERGE else 1 - progress)
        window = self._window()
        tiles = (tile for tiles in self.placed.values() for tile in tiles if tile.rect.intersects(window))
        return [Sprite(chip, rect, glow=1 if chip.look == "lit" else 0) for chip, rect in tiles]

    def sizeHint(self) -> QSize:
        return QSize(200, 2 * (self._ruler.height + MARGIN))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._ruler.height + 2 * MARGIN)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -self.verticalScrollBar().value())
            self._stamps.paint(painter, self.sprites())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._restyle()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._restyle()
        return super().event(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._film = None
        self._repaint()

    def _restyle(self) -> None:
        self._ruler = TileRuler(self.font())
        self.updateGeometry()
        self._fit()

    def _fit(self) -> None:
        self.zoom = self._ruler.largest_zoom(self._start, self._usable_width(), self.viewport().height())
        self._stamps = TileStamps(self._theme, self.font(), self.zoom, self.devicePixelRatioF())
        self._arrange()

    def _arrange(self) -> None:
        self.placed = self._place(self._words)
        self._film = None
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, math.floor(depth_of(self.placed) * self.zoom) - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        self._repaint()

    def _place(self, words: TiledWords) -> PlacedWords:
        return self._ruler.place(words, self._usable_width() / self.zoom, self._start)

    def _usable_width(self) -> int:
        """Always less the scroll bar, so that no word moves when that comes or goes."""
        return max(4 * MARGIN, self.contentsRect().width() - self.verticalScrollBar().sizeHint().width())

    def _window(self) -> QRectF:
        """What is in sight, before the zoom."""
        top = self.verticalScrollBar().value()
        return QRectF(0, top / self.zoom, self.width() / self.zoom, self.height() / self.zoom)

    def _current_film(self) -> MergeFilm:
        if self._film is None:
            earlier = self._place(self._earlier)
            if self._change is TileChange.MERGE:
                self._film = MergeFilm(earlier, self.placed, self._window())
            else:
                self._film = MergeFilm(self.placed, earlier, self._window())
        return self._film

    def _repaint(self) -> None:
        self.viewport().update()
