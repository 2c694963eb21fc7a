"""Characters, code points, bytes and tokens, drawn one above the other."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tessera.language import tr
from tessera.tokenizing.inspecting import Placed
from tessera.tokenizing.spelling import piece_text, readable
from tessera.ui.widgets.chips import Chip, paint_chip
from tessera.ui.widgets.tables import LEFT
from tessera.ui.widgets.theme import ColourRole, Theme, tile_shades

_CENTRE = Qt.AlignmentFlag.AlignCenter


class Alignment(QWidget):
    """Each byte has a column; a character and a token each span the columns of their bytes."""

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
        self.text, self.tokens = text, tokens
        self.setAccessibleDescription(
            "; ".join(f"{token.piece.id}: {token.piece.data.hex(' ').upper()}" for token in tokens)
        )
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        columns = self._columns(width)
        return int(columns[-1].top() + self._band()) if columns else 0

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(self.width()))

    def _band(self) -> float:
        return self.fontMetrics().height() * 6.3

    def _titles(self) -> list[str]:
        return [tr("Character"), tr("Code U+"), tr("Bytes"), tr("Tokens")]

    def _columns(self, width: int) -> list[QRectF]:
        metrics = self.fontMetrics()
        left = max(map(metrics.horizontalAdvance, self._titles())) * 0.86 + 8
        digit = metrics.horizontalAdvance("0")
        # A byte's column is wide enough for its share of the code point above and of the ID below.
        widths = [digit * 4.1 for _ in self.text.encode("utf-8", "replace")]
        for token in self.tokens:
            needed = (
                max(
                    metrics.horizontalAdvance(piece_text(token.piece)),
                    digit * 0.84 * len(str(token.piece.id)),
                )
                + 8
            )
            for place in range(token.start, token.end):
                widths[place] = max(widths[place], needed / (token.end - token.start))
        columns: list[QRectF] = []
        x, y = left, 0.0
        for char in self.text:
            own = widths[len(columns) : len(columns) + len(char.encode("utf-8", "replace"))]
            if x + sum(own) > width and x > left:
                x, y = left, y + self._band()
            for each in own:
                columns.append(QRectF(x, y, each, 0))
                x += each
        return columns

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line, columns = self._theme, self.fontMetrics().height(), self._columns(self.width())
        normal, large, small = self.font(), self.font(), self.font()
        large.setPointSizeF(large.pointSizeF() * 1.35)
        small.setPointSizeF(small.pointSizeF() * 0.84)
        rows = [(0, 1.6 * line), (1.6 * line, line), (2.6 * line, 1.1 * line), (3.8 * line, 2.1 * line)]

        def box(first: QRectF, last: QRectF, row: int) -> QRectF:
            return QRectF(
                first.left() + 1, first.top() + rows[row][0], last.right() - first.left() - 2, rows[row][1]
            )

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

            def write(
                rect: QRectF, text: str, font: QFont, role: ColourRole, align: Qt.AlignmentFlag = _CENTRE
            ) -> None:
                painter.setFont(font)
                painter.setPen(theme.colour(role))
                painter.drawText(rect, align, text)

            for top in {column.top() for column in columns}:
                for (offset, height), title in zip(rows, self._titles(), strict=True):
                    write(QRectF(0, top + offset, self.width(), height), title, small, "muted", LEFT)
            place = 0
            for char in self.text:
                data = char.encode("utf-8", "replace")
                own = columns[place : place + len(data)]
                place += len(data)
                painter.setPen(theme.colour("line"))
                painter.setBrush(theme.colour("page"))
                painter.drawRoundedRect(box(own[0], own[-1], 0).united(box(own[0], own[-1], 2)), 4, 4)
                shown = readable(data)
                write(box(own[0], own[-1], 0), shown if len(shown) == 1 else "◌", large, "text")
                write(box(own[0], own[-1], 1), f"{ord(char):04X}", small, "muted")
                for column, byte in zip(own, data, strict=True):
                    write(box(column, column, 2), f"{byte:02X}", normal, "text")
            for token, shade in zip(
                self.tokens, tile_shades([token.piece.id for token in self.tokens]), strict=True
            ):
                own = columns[token.start : token.end]
                for top in {column.top() for column in own}:
                    band = [column for column in own if column.top() == top]
                    chip = Chip(piece_text(token.piece), str(token.piece.id), shade)
                    if len(band) * 2 < len(own):  # the rest of it is on another line
                        chip = Chip("…", shade=shade)
                    paint_chip(painter, theme, chip, box(band[0], band[-1], 3), (normal, small))
