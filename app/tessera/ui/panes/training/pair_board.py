"""A game's corpus, in which one picks two neighbours with the mouse or the keyboard."""

from bisect import bisect_left

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from tessera.language import tr
from tessera.training.by_hand import HandGame, Seam
from tessera.ui.panes.training.step_chips import count_note
from tessera.ui.panes.training.tile_layout import GAP, TiledWords
from tessera.ui.panes.training.word_tiles import TileChange, WordTiles
from tessera.ui.widgets.chips import Chip, piece_chip
from tessera.ui.widgets.presenter import CLICKER_KEYS, PROJECTOR_KEYS
from tessera.ui.widgets.theme import Theme

_MERGE_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_MARK_WIDTH = 1.5
_MARK_RADIUS = 6

# The number of a word, and of a tile in it.
_TilePlace = tuple[int, int]


def game_chip(game: HandGame, token: str) -> Chip:
    return piece_chip(game.rival.shown(token), game.id_of(token))


class PairBoard(WordTiles):
    """The chosen pair is lit wherever it occurs. Between two clicks, one tile is `held`."""

    choice_changed = Signal()
    merge_requested = Signal()
    undo_requested = Signal()

    def __init__(self, theme: Theme, game: HandGame) -> None:
        super().__init__(theme, tr("The corpus to merge by hand"))
        self._game = game
        self.chosen: Seam | None = None
        self.held: _TilePlace | None = None
        # Where the arrow keys go on from, which outlasts a merge.
        self._cursor = Seam(0, 0)
        self.viewport().setMouseTracking(True)
        self.make_room_for(self._tiled())
        self.show_words(self._tiled())

    def choose(self, seam: Seam | None, change: TileChange = TileChange.JUMP) -> None:
        """Show the game as it now stands, with this pair chosen or none."""
        self.chosen = seam
        self.held = None
        self.show_words(self._tiled(), change)
        if seam is not None:
            self._cursor = seam
            self.scroll_to(*seam)
        self.choice_changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        tile = self._tile_at(event.position())
        if tile is None or tile == self.held:
            self.choose(None)
        elif seam := self._seam_with_held(tile):
            self.choose(seam)
        else:
            self._hold(tile)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._tile_at(event.position()) is None:
            self.viewport().unsetCursor()
        else:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Dragging from one tile to its neighbour picks them too."""
        tile = self._tile_at(event.position())
        if tile is not None and (seam := self._seam_with_held(tile)):
            self.choose(seam)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _MERGE_KEYS:
            self.merge_requested.emit()
        elif key == Qt.Key.Key_Backspace:
            self.undo_requested.emit()
        elif key == Qt.Key.Key_Escape and (self.chosen or self.held):
            self.choose(None)
        elif key in CLICKER_KEYS:
            event.ignore()  # they step the game, and do not scroll
        elif seam := self._seam_for(key):
            self.choose(seam)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # On a projector the window steps with these keys, but here they must choose a pair.
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in PROJECTOR_KEYS
        ):
            event.accept()
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.is_moving:
            return
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.held is not None:
                for neighbour in self._neighbours_of(self.held):
                    self._outline(painter, self.rect_of(*neighbour), Qt.PenStyle.DotLine)
            elif self.chosen is not None:
                word, place = self.chosen
                for tile in (place, place + 1):
                    self._outline(painter, self.rect_of(word, tile), Qt.PenStyle.SolidLine)

    def _outline(self, painter: QPainter, rect: QRectF, style: Qt.PenStyle) -> None:
        painter.setPen(QPen(self._theme.colour("text"), _MARK_WIDTH * self.zoom, style))
        painter.drawRoundedRect(rect, _MARK_RADIUS * self.zoom, _MARK_RADIUS * self.zoom)

    def _hold(self, tile: _TilePlace) -> None:
        self.chosen = None
        self.held = tile
        self._cursor = Seam(*tile)
        self.show_words(self._tiled())
        self.choice_changed.emit()

    def _seam_with_held(self, tile: _TilePlace) -> Seam | None:
        if self.held is not None and tile in self._neighbours_of(self.held):
            return Seam(*min(tile, self.held))
        return None

    def _neighbours_of(self, tile: _TilePlace) -> list[_TilePlace]:
        word, place = tile
        return [
            (word, beside) for beside in (place - 1, place + 1) if 0 <= beside < len(self._game.words[word])
        ]

    def _tile_at(self, point: QPointF) -> _TilePlace | None:
        reach = GAP / 2 * self.zoom
        for word, tokens in enumerate(self._game.words):
            for place in range(len(tokens)):
                if self.rect_of(word, place).adjusted(-reach, -reach, reach, reach).contains(point):
                    return word, place
        return None

    def _seam_for(self, key: Qt.Key) -> Seam | None:
        """Where a key leads. With nothing chosen, an arrow first shows where the cursor is."""
        seams = self._game.seams()
        if not seams:
            return None
        here = min(bisect_left(seams, self._cursor), len(seams) - 1)
        match key:
            case Qt.Key.Key_Home:
                return seams[0]
            case Qt.Key.Key_End:
                return seams[-1]
            case Qt.Key.Key_Left | Qt.Key.Key_Right | Qt.Key.Key_Up | Qt.Key.Key_Down if self.chosen is None:
                return seams[here]
            case Qt.Key.Key_Left:
                return seams[max(here - 1, 0)]
            case Qt.Key.Key_Right:
                return seams[min(here + 1, len(seams) - 1)]
            case Qt.Key.Key_Up:
                return self._on_another_line(seams[here], seams[:here])
            case Qt.Key.Key_Down:
                return self._on_another_line(seams[here], seams[here:])
        return None

    def _on_another_line(self, start: Seam, candidates: list[Seam]) -> Seam:
        origin = self.rect_of(*start).topRight()

        def distance(seam: Seam) -> tuple[float, float]:
            offset = self.rect_of(*seam).topRight() - origin
            return abs(offset.y()), abs(offset.x())

        elsewhere = [seam for seam in candidates if self.rect_of(*seam).top() != origin.y()]
        return min(elsewhere, key=distance, default=start)

    def _tiled(self) -> TiledWords:
        game = self._game
        lit = self._lit_tiles()
        words = {}
        for word, tokens in enumerate(game.words):
            chips = [game_chip(game, token) for token in tokens]
            for place, chip in enumerate(chips):
                if (word, place) in lit:
                    chips[place] = chip._replace(look="lit")
            words[word] = chips + count_note(game.repeats[word])
        return words

    def _lit_tiles(self) -> set[_TilePlace]:
        if self.held is not None:
            return {self.held}
        if self.chosen is None:
            return set()
        seams = self._game.tally(self._game.pair_at(self.chosen)).seams
        return {(word, tile) for word, place in seams for tile in (place, place + 1)}
