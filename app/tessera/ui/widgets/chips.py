"""Tokens drawn as a row of small tiles."""

from bisect import bisect_left
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from tessera.language import tr
from tessera.tokenizing.protocol import Piece, Tokenizer
from tessera.tokenizing.spelling import hex_bytes, piece_text
from tessera.ui.widgets.labels import plain_tooltip
from tessera.ui.widgets.layouts import own_viewport
from tessera.ui.widgets.theme import Theme, tile_shades

# "" for a token, "special" for a marker, "lit" to draw the eye, "faded", or "note" for bare text.
ChipLook = Literal["", "special", "lit", "faded", "note"]

# Around the chips, in pixels.
_MARGIN = 7
_GAP = 3
_GAP_BEFORE_GROUP = 4 * _GAP
_FRAME = 3
_SCROLL_STEP = 20
# Inside a chip.
_PADDING = 6
_VERTICAL_PADDING = 7
_CAPTION_LIFT = 3
_CORNER_RADIUS = 5
_THICK_OUTLINE = 2.5

_TEXT_SCALE = 1.12
_CAPTION_SCALE = 0.84
_CAPTION_OPACITY = 0.75
_LONGEST_TEXT = 40
_MOST_READ_ALOUD = 60
_LEFT_TO_RIGHT = "\u200e"
_ARROW_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Chip(NamedTuple):
    text: str
    caption: str = ""
    shade: int = 0
    tooltip: str = ""
    look: ChipLook = ""
    # A group runs up to the next, and is kept on one line where it can be.
    starts_group: bool = False
    starts_line: bool = False


def describe(piece: Piece) -> str:
    """A token's text, ID and bytes, for a tooltip."""
    description = tr("{text}\nID {id}\nBytes {bytes}")
    return description.format(text=piece_text(piece), id=piece.id, bytes=hex_bytes(piece.data))


def token_chips(tokenizer: Tokenizer, ids: list[int]) -> list[Chip]:
    """A chip for each ID. One that the tokenizer lacks is a lit question mark."""
    chips = []
    for token_id, shade in zip(ids, tile_shades(ids), strict=True):
        caption = str(token_id)
        if piece := tokenizer.piece(token_id):
            look: ChipLook = "special" if piece.special else ""
            chips.append(Chip(piece_text(piece), caption, shade, tooltip=describe(piece), look=look))
        else:
            chips.append(Chip("?", caption, look="lit"))
    return chips


class ChipView(QAbstractScrollArea):
    """Click or use the arrow keys to pick chips; drag or hold Shift to pick several.

    With `rows=0` it is as tall as its chips and does not scroll.
    """

    picked = Signal(int, int)
    copy_requested = Signal()

    def __init__(self, theme: Theme, name: str, *, wrap: bool = True, rows: int = 1) -> None:
        super().__init__()
        own_viewport(self)
        self.chips: list[Chip] = []
        self.selection = range(0)
        self.rects: list[QRectF] = []
        self._theme = theme
        self._wrap = wrap
        self._rows = rows
        # The chip where picking began, and the one that it has reached.
        self._anchor = 0
        self._current = 0
        self.setAccessibleName(name)
        self.setProperty("look", "card")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if not wrap or not rows:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(_SCROLL_STEP)
        theme.changed.connect(self._arrange)

    def set_chips(self, chips: list[Chip], selection: range = range(0)) -> None:
        self.chips = chips
        self.selection = selection
        spoken = (f"{chip.text} {chip.caption}" for chip in chips[:_MOST_READ_ALOUD])
        self.setAccessibleDescription(" ".join(spoken))
        self._arrange()

    def select(self, selection: range) -> None:
        self.selection = selection
        if selection:
            self.reveal(selection[0])
        self.viewport().update()

    def copy(self) -> None:
        self.copy_requested.emit()

    def reveal(self, number: int) -> None:
        """Scroll just far enough to show a chip."""
        if not 0 <= number < len(self.rects):
            return
        bar = self.verticalScrollBar()
        rect = self.rects[number]
        least_scroll = int(rect.bottom()) + _MARGIN - self.viewport().height()
        most_scroll = int(rect.top()) - _MARGIN
        bar.setValue(min(max(bar.value(), least_scroll), most_scroll))

    def chip_at(self, point: QPointF) -> int | None:
        """The chip at a point of the viewport. Each reaches halfway across the gap around it."""
        scrolled = point + QPointF(0, self.verticalScrollBar().value())
        reach = _GAP / 2 + 0.5
        for number, rect in enumerate(self.rects):
            if rect.adjusted(-reach, -reach, reach, reach).contains(scrolled):
                return number
        return None

    def sizeHint(self) -> QSize:
        return QSize(200, self._height_of(self._rows or 1))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._height_of(1))

    def _height_of(self, rows: int) -> int:
        return int(rows * (self._chip_height() + _GAP) - _GAP) + 2 * _MARGIN + _FRAME

    def _fonts(self) -> tuple[QFont, QFont]:
        """The fonts of a chip's text and of its caption."""
        return self._scaled_font(_TEXT_SCALE), self._scaled_font(_CAPTION_SCALE)

    def _scaled_font(self, scale: float) -> QFont:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        return font

    def _chip_height(self) -> float:
        text_font, caption_font = self._fonts()
        height = QFontMetricsF(text_font).height()
        if not self.chips or any(chip.caption for chip in self.chips):
            height += QFontMetricsF(caption_font).height()
        return round(height + _VERTICAL_PADDING)

    def _chip_widths(self) -> list[int]:
        text_metrics, caption_metrics = map(QFontMetricsF, self._fonts())
        widths = []
        for chip in self.chips:
            text_width = text_metrics.horizontalAdvance(_shortened(chip.text))
            caption_width = caption_metrics.horizontalAdvance(chip.caption)
            widths.append(round(max(text_width, caption_width)) + 2 * _PADDING)
        return widths

    def _arrange(self) -> None:
        height = self._chip_height()
        self.rects = self._placed(height)
        last_top = self.rects[-1].top() if self.rects else _MARGIN
        content_height = int(last_top + height) + _MARGIN
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, content_height - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        if not self._rows:
            self.setFixedHeight(content_height + _FRAME)
        self.updateGeometry()
        self.viewport().update()

    def _placed(self, height: float) -> list[QRectF]:
        """Where each chip goes, laid out as words are in a paragraph."""
        right = self.viewport().width() - _MARGIN
        widths = self._chip_widths()
        rects = []
        x: float = _MARGIN
        y: float = _MARGIN
        for number, (chip, width) in enumerate(zip(self.chips, widths, strict=True)):
            if x > _MARGIN:
                needed = width
                if chip.starts_group:
                    x += _GAP_BEFORE_GROUP
                    needed = self._group_width(number, widths, right)
                if self._wrap and (chip.starts_line or x + needed > right):
                    x = _MARGIN
                    y += height + _GAP
            rects.append(QRectF(x, y, width, height))
            x += width + _GAP
        return rects

    def _group_width(self, first: int, widths: list[int], limit: int) -> int:
        """The width of the group that starts at a chip, measured no further than the limit."""
        total = widths[first]
        for number in range(first + 1, len(widths)):
            if self.chips[number].starts_group or total >= limit:
                break
            total += widths[number] + _GAP
        return total

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = self.verticalScrollBar().value()
        bottom = top + self.viewport().height()
        right = self.viewport().width()
        first = bisect_left(self.rects, float(top), key=QRectF.bottom)
        fonts = self._fonts()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, -top)
            for number in range(first, len(self.rects)):
                rect = self.rects[number]
                if rect.top() > bottom or rect.left() > right:
                    break
                selected = number in self.selection
                paint_chip(painter, self._theme, self.chips[number], rect, fonts, selected)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        number = self.chip_at(QPointF(event.pos()))
        tooltip = "" if number is None else self.chips[number].tooltip
        QToolTip.showText(event.globalPos(), plain_tooltip(tooltip))
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self.chip_at(event.position())
        if number is not None and event.button() == Qt.MouseButton.LeftButton:
            self._pick(number, extend=_shift_held(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        number = self.chip_at(event.position())
        if number is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self._pick(number, extend=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _ARROW_STEPS.get(Qt.Key(event.key()))
        if step is None or not self.chips:
            super().keyPressEvent(event)
            return
        wanted = self._moving_end() + step if self.selection else 0
        number = min(max(wanted, 0), len(self.chips) - 1)
        self._pick(number, extend=_shift_held(event))

    def _moving_end(self) -> int:
        return self.selection[0] if self._current < self._anchor else self.selection[-1]

    def _fixed_end(self) -> int:
        return self.selection[-1] if self._current < self._anchor else self.selection[0]

    def _pick(self, number: int, *, extend: bool) -> None:
        if extend and self.selection:
            self._anchor = self._fixed_end()
        else:
            self._anchor = number
        self._current = number
        self.selection = range(min(self._anchor, number), max(self._anchor, number) + 1)
        self.reveal(number)
        self.viewport().update()
        self.picked.emit(self.selection.start, self.selection.stop)


def _shift_held(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"


def paint_chip(
    painter: QPainter,
    theme: Theme,
    chip: Chip,
    rect: QRectF,
    fonts: tuple[QFont, QFont],
    selected: bool = False,
) -> None:
    """Paint one chip. The fonts are those of its text and of its caption."""
    text_font, caption_font = fonts
    if chip.look != "note":
        fill, outline = _fill_and_outline(theme, chip)
        painter.setPen(QPen(theme.colour("accent"), _THICK_OUTLINE) if selected else outline)
        painter.setBrush(fill)
        on_whole_pixels = rect.adjusted(0.5, 0.5, -0.5, -0.5)
        painter.drawRoundedRect(on_whole_pixels, _CORNER_RADIUS, _CORNER_RADIUS)

    caption_height = QFontMetricsF(caption_font).height() if chip.caption else 0
    painter.setFont(text_font)
    painter.setPen(theme.colour("muted" if chip.look in ("note", "faded") else "text"))
    text = _LEFT_TO_RIGHT + _shortened(chip.text)
    painter.drawText(rect.adjusted(0, 0, 0, -caption_height), Qt.AlignmentFlag.AlignCenter, text)

    if chip.caption:
        painter.setFont(caption_font)
        painter.setOpacity(_CAPTION_OPACITY)
        below = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(rect.adjusted(0, 0, 0, -_CAPTION_LIFT), below, chip.caption)
        painter.setOpacity(1)


def _fill_and_outline(theme: Theme, chip: Chip) -> tuple[QColor, QPen]:
    match chip.look:
        case "special":
            return theme.colour("window"), QPen(theme.colour("muted"), 1, Qt.PenStyle.DashLine)
        case "faded":
            return theme.colour("page"), QPen(theme.colour("line"), 1)
        case "lit":
            return theme.colour("soft_warning"), QPen(theme.colour("warning"), _THICK_OUTLINE)
        case _:
            return theme.tile(chip.shade), QPen(theme.tile_edge(chip.shade), 1)
