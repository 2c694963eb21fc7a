"""Characters, code points, bytes and tokens, drawn one above the other."""

from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from tessera.language import tr
from tessera.tokenizing.inspecting import Placed
from tessera.tokenizing.spelling import hex_bytes, piece_text, readable
from tessera.tokenizing.tile_colours import shade_of
from tessera.ui.widgets.chips import Chip, paint_chip, shortened
from tessera.ui.widgets.drawings import DrawingView, Picture, SizedDrawing, scaled_font
from tessera.ui.widgets.tables import LEFT
from tessera.ui.widgets.theme import ColourRole, Theme

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LARGE_FONT = 1.35
_SMALL_FONT = 0.84
_PADDING = 8
_CORNER = 4
# Enough for a byte's share of the code point above it.
_DIGITS_PER_BYTE = 4.5
# The four rows and the gap below them, in lines of text.
_BAND_HEIGHT = 6.9
_MOST_SPREAD = 1.6


class _RowPlace(NamedTuple):
    """In lines of text from the top of a band."""

    top: float
    height: float


class _AlignedRow(Enum):
    CHARACTER = _RowPlace(top=0, height=1.6)
    CODE_POINT = _RowPlace(top=1.6, height=1)
    BYTES = _RowPlace(top=2.6, height=1.2)
    TOKENS = _RowPlace(top=4, height=2.2)


class Alignment(DrawingView):
    """Each byte has a column; a character and a token each span the columns of their bytes."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(tr("Characters, bytes and tokens"), centred=True)
        self._theme = theme
        self.text = ""
        self.tokens: list[Placed] = []

    def show_text(self, text: str, tokens: list[Placed]) -> None:
        self.text = text
        self.tokens = tokens
        descriptions = (f"{token.piece.id}: {hex_bytes(token.piece.data)}" for token in tokens)
        self.setAccessibleDescription("; ".join(descriptions))
        self.redraw()

    def draw(self, font: QFont, width: float) -> SizedDrawing:
        return _AlignedBands(self._theme, self.text, self.tokens, font, width).drawing()

    def picture(self, tokenizer_name: str) -> Picture | None:
        if not self.text:
            return None
        facts = tr(
            "Characters: {characters:,}  ·  Bytes: {bytes:,}  ·  Tokens in {tokenizer}: {tokens:,}"
        ).format(
            characters=len(self.text),
            bytes=len(_utf8(self.text)),
            tokenizer=tokenizer_name,
            tokens=len(self.tokens),
        )
        return Picture(tr("From characters to bytes to tokens"), facts, self.draw)


class _AlignedBands:
    """Columns that do not fit go on in another band of rows, as words go on in another line."""

    def __init__(self, theme: Theme, text: str, tokens: list[Placed], font: QFont, width: float) -> None:
        self._theme = theme
        self._text = text
        self._tokens = tokens
        self._font = font
        self._small_font = scaled_font(font, _SMALL_FONT)
        self._metrics = QFontMetricsF(font)
        self._band_height = round(self._metrics.height() * _BAND_HEIGHT)
        self._left = (
            max(map(QFontMetricsF(self._small_font).horizontalAdvance, _titles().values())) + _PADDING
        )
        self._columns = self._place_columns(width)

    def drawing(self) -> SizedDrawing:
        right = max((column.right() for column in self._columns), default=0)
        bottom = self._box(self._columns[-1:], _AlignedRow.TOKENS).bottom() if self._columns else 0
        return SizedDrawing(right, bottom, self._paint)

    def _paint(self, painter: QPainter) -> None:
        for top in {column.top() for column in self._columns}:
            self._paint_titles(painter, top)
        start = 0
        for char in self._text:
            end = start + len(_utf8(char))
            self._paint_character(painter, char, self._columns[start:end])
            start = end
        for token in self._tokens:
            self._paint_token(painter, token, self._columns[token.start : token.end])

    def _byte_widths(self, room: float) -> list[float]:
        """Each byte's width, which is more where its token needs it, and more still if there is room."""
        digit = self._metrics.horizontalAdvance("0")
        widths = [digit * _DIGITS_PER_BYTE for _ in _utf8(self._text)]
        for token in self._tokens:
            text_width = self._metrics.horizontalAdvance(shortened(piece_text(token.piece)))
            id_width = digit * _SMALL_FONT * len(str(token.piece.id))
            needed = max(text_width, id_width) + _PADDING
            for place in range(token.start, token.end):
                widths[place] = max(widths[place], needed / (token.end - token.start))
        spread = min(max(1, (room - 1) / max(1, sum(widths))), _MOST_SPREAD)
        return [width * spread for width in widths]

    def _place_columns(self, width: float) -> list[QRectF]:
        """The top edge of each byte's column. A character stays in one band, and so does a token that can."""
        room = width - self._left
        byte_widths = self._byte_widths(room)
        token_widths = {token.start: sum(byte_widths[token.start : token.end]) for token in self._tokens}
        columns: list[QRectF] = []
        x = self._left
        y = 0.0
        for char in self._text:
            first = len(columns)
            own_widths = byte_widths[first : first + len(_utf8(char))]
            needed = sum(own_widths)
            if needed < token_widths.get(first, 0) <= room:
                needed = token_widths[first]
            if x + needed > width and x > self._left:
                x = self._left
                y += self._band_height
            for byte_width in own_widths:
                columns.append(QRectF(x, y, byte_width, 0))
                x += byte_width
        return columns

    def _box(self, columns: list[QRectF], row: _AlignedRow) -> QRectF:
        """Where a row crosses some neighbouring columns, less a pixel on each side."""
        line = self._metrics.height()
        left = columns[0].left() + 1
        right = columns[-1].right() - 1
        top = columns[0].top() + row.value.top * line
        return QRectF(round(left), round(top), round(right) - round(left), round(row.value.height * line))

    def _use(self, painter: QPainter, font: QFont, colour: ColourRole) -> None:
        painter.setFont(font)
        painter.setPen(self._theme.colour(colour))

    def _paint_titles(self, painter: QPainter, top: float) -> None:
        whole_band = QRectF(0, top, self._left, 0).adjusted(-1, 0, 1, 0)
        self._use(painter, self._small_font, "muted")
        for row, title in _titles().items():
            painter.drawText(self._box([whole_band], row), LEFT, title)

    def _paint_character(self, painter: QPainter, char: str, columns: list[QRectF]) -> None:
        data = _utf8(char)
        character_box = self._box(columns, _AlignedRow.CHARACTER)
        card = character_box.united(self._box(columns, _AlignedRow.BYTES))
        painter.setPen(self._theme.colour("line"))
        painter.setBrush(self._theme.colour("stripe"))
        painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), _CORNER, _CORNER)

        shown = readable(data)
        self._use(painter, scaled_font(self._font, _LARGE_FONT), "text")
        painter.drawText(character_box, _CENTRE, shown if len(shown) == 1 else "◌")

        self._use(painter, self._small_font, "muted")
        painter.drawText(self._box(columns, _AlignedRow.CODE_POINT), _CENTRE, f"{ord(char):04X}")

        self._use(painter, self._font, "text")
        for column, byte in zip(columns, data, strict=True):
            painter.drawText(self._box([column], _AlignedRow.BYTES), _CENTRE, f"{byte:02X}")

    def _paint_token(self, painter: QPainter, token: Placed, columns: list[QRectF]) -> None:
        fonts = (self._font, self._small_font)
        shade = shade_of(token.piece.id)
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
