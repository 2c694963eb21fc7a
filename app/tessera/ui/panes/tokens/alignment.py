"""Characters, code points, bytes and tokens, drawn one above the other."""

from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tessera.language import tr
from tessera.tokenizing.inspecting import Placed
from tessera.tokenizing.spelling import hex_bytes, piece_text, readable
from tessera.ui.widgets.chips import Chip, paint_chip
from tessera.ui.widgets.tables import LEFT
from tessera.ui.widgets.theme import ColourRole, Theme, tile_shades

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LARGE_FONT = 1.35
_SMALL_FONT = 0.84
# The titles are in the small font, which is a little wider than its size suggests.
_TITLE_WIDTH = 0.86
_PADDING = 8
_CORNER = 4
# Enough for a byte's share of the code point above it.
_DIGITS_PER_BYTE = 4.1
# The four rows and the gap below them, in lines of text.
_BAND_HEIGHT = 6.3
_PREFERRED_WIDTH = 200


class _RowPlace(NamedTuple):
    """In lines of text from the top of a band."""

    top: float
    height: float


class _AlignedRow(Enum):
    CHARACTER = _RowPlace(top=0, height=1.6)
    CODE_POINT = _RowPlace(top=1.6, height=1)
    BYTES = _RowPlace(top=2.6, height=1.1)
    TOKENS = _RowPlace(top=3.8, height=2.1)


class Alignment(QWidget):
    """Each byte has a column; a character and a token each span the columns of their bytes.

    Columns that do not fit go on in another band of rows, as words go on in another line.
    """

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.text = ""
        self.tokens: list[Placed] = []
        self.setAccessibleName(tr("Characters, bytes and tokens"))
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_text(self, text: str, tokens: list[Placed]) -> None:
        self.text = text
        self.tokens = tokens
        descriptions = (f"{token.piece.id}: {hex_bytes(token.piece.data)}" for token in tokens)
        self.setAccessibleDescription("; ".join(descriptions))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        columns = self._columns(width)
        return int(columns[-1].top() + self._band_height()) if columns else 0

    def sizeHint(self) -> QSize:
        return QSize(_PREFERRED_WIDTH, self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        columns = self._columns(self.width())
        shades = tile_shades([token.piece.id for token in self.tokens])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for top in {column.top() for column in columns}:
                self._paint_titles(painter, top)
            start = 0
            for char in self.text:
                end = start + len(_utf8(char))
                self._paint_character(painter, char, columns[start:end])
                start = end
            for token, shade in zip(self.tokens, shades, strict=True):
                self._paint_token(painter, token, shade, columns[token.start : token.end])

    def _band_height(self) -> float:
        return self.fontMetrics().height() * _BAND_HEIGHT

    def _byte_widths(self) -> list[float]:
        """Each byte's width, which is more where its token's text or ID needs the room."""
        metrics = self.fontMetrics()
        digit = metrics.horizontalAdvance("0")
        widths = [digit * _DIGITS_PER_BYTE for _ in _utf8(self.text)]
        for token in self.tokens:
            text_width = metrics.horizontalAdvance(piece_text(token.piece))
            id_width = digit * _SMALL_FONT * len(str(token.piece.id))
            needed = max(text_width, id_width) + _PADDING
            for place in range(token.start, token.end):
                widths[place] = max(widths[place], needed / (token.end - token.start))
        return widths

    def _columns(self, width: int) -> list[QRectF]:
        """The top edge of each byte's column. A character's bytes stay in one band."""
        widest_title = max(map(self.fontMetrics().horizontalAdvance, _titles().values()))
        left = widest_title * _TITLE_WIDTH + _PADDING
        byte_widths = self._byte_widths()
        columns: list[QRectF] = []
        x = left
        y = 0.0
        for char in self.text:
            first = len(columns)
            own_widths = byte_widths[first : first + len(_utf8(char))]
            if x + sum(own_widths) > width and x > left:
                x = left
                y += self._band_height()
            for byte_width in own_widths:
                columns.append(QRectF(x, y, byte_width, 0))
                x += byte_width
        return columns

    def _box(self, columns: list[QRectF], row: _AlignedRow) -> QRectF:
        """Where a row crosses some neighbouring columns, less a pixel on each side."""
        line = self.fontMetrics().height()
        left = columns[0].left() + 1
        right = columns[-1].right() - 1
        top = columns[0].top() + row.value.top * line
        return QRectF(left, top, right - left, row.value.height * line)

    def _font(self, scale: float) -> QFont:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        return font

    def _use(self, painter: QPainter, font: QFont, colour: ColourRole) -> None:
        painter.setFont(font)
        painter.setPen(self._theme.colour(colour))

    def _paint_titles(self, painter: QPainter, top: float) -> None:
        whole_band = QRectF(0, top, self.width(), 0).adjusted(-1, 0, 1, 0)
        self._use(painter, self._font(_SMALL_FONT), "muted")
        for row, title in _titles().items():
            painter.drawText(self._box([whole_band], row), LEFT, title)

    def _paint_character(self, painter: QPainter, char: str, columns: list[QRectF]) -> None:
        data = _utf8(char)
        character_box = self._box(columns, _AlignedRow.CHARACTER)
        card = character_box.united(self._box(columns, _AlignedRow.BYTES))
        painter.setPen(self._theme.colour("line"))
        painter.setBrush(self._theme.colour("page"))
        painter.drawRoundedRect(card, _CORNER, _CORNER)

        shown = readable(data)
        self._use(painter, self._font(_LARGE_FONT), "text")
        painter.drawText(character_box, _CENTRE, shown if len(shown) == 1 else "◌")

        self._use(painter, self._font(_SMALL_FONT), "muted")
        painter.drawText(self._box(columns, _AlignedRow.CODE_POINT), _CENTRE, f"{ord(char):04X}")

        self._use(painter, self.font(), "text")
        for column, byte in zip(columns, data, strict=True):
            painter.drawText(self._box([column], _AlignedRow.BYTES), _CENTRE, f"{byte:02X}")

    def _paint_token(self, painter: QPainter, token: Placed, shade: int, columns: list[QRectF]) -> None:
        fonts = (self.font(), self._font(_SMALL_FONT))
        for top in {column.top() for column in columns}:
            in_band = [column for column in columns if column.top() == top]
            if len(in_band) < len(columns) / 2:  # most of it is in another band
                chip = Chip("…", shade=shade)
            else:
                chip = Chip(piece_text(token.piece), caption=str(token.piece.id), shade=shade)
            paint_chip(painter, self._theme, chip, self._box(in_band, _AlignedRow.TOKENS), fonts)


def _titles() -> dict[_AlignedRow, str]:
    return {
        _AlignedRow.CHARACTER: tr("Character"),
        _AlignedRow.CODE_POINT: tr("Code U+"),
        _AlignedRow.BYTES: tr("Bytes"),
        _AlignedRow.TOKENS: tr("Tokens"),
    }


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "replace")
