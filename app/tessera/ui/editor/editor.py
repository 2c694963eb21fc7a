"""The text area."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextCursor,
    QTextLine,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit, QToolTip

from tessera.documents.reading import EDITOR_LIMIT, too_large
from tessera.documents.text_format import normalise_newlines
from tessera.indexing.folds import FOLD, FOLD_MARK
from tessera.ui.editor.tiles import TilePainter
from tessera.ui.manuscript import Manuscript
from tessera.ui.widgets.basics import own_viewport, plain_tooltip
from tessera.ui.widgets.chips import describe
from tessera.ui.workspace import Workspace

_BASE_POINTS = 13
_COLUMN_CHARACTERS = 84
_LEAST_MARGIN = 16


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Editor(QPlainTextEdit):
    files_dropped = Signal(list)

    def __init__(self, document: Manuscript, workspace: Workspace) -> None:
        super().__init__()
        own_viewport(self)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.live = document
        self._workspace = workspace
        self._tiles = TilePainter(self, document, workspace)
        self._last_position = 0
        self.setDocument(document.qt)
        self.setProperty("look", "page")
        self.setAccessibleName(self.tr("Document text"))
        self.setPlaceholderText(self.tr("Type here, or drop a file on the window."))
        document.tokens_changed.connect(self._repaint_range)
        document.select_requested.connect(self._select)
        document.marks_changed.connect(self._redraw)
        document.state_changed.connect(self._follow_state)
        self.cursorPositionChanged.connect(self._follow_cursor)
        self.selectionChanged.connect(self._follow_cursor)
        workspace.view_changed.connect(self._restyle)
        workspace.theme.changed.connect(self._restyle)
        self._restyle()

    def position_at(self, point: QPoint) -> int | None:
        """The character under a point of the viewport."""
        block = self.cursorForPosition(point).block()
        inside = (
            point.toPointF() - self.blockBoundingGeometry(block).translated(self.contentOffset()).topLeft()
        )
        layout = block.layout()
        for line in map(layout.lineAt, range(layout.lineCount())):
            box = line.naturalTextRect()
            if box.contains(inside):
                return block.position() + line.xToCursor(
                    inside.x(), QTextLine.CursorPosition.CursorOnCharacter
                )
            if box.adjusted(0, 0, 2 * self.fontMetrics().averageCharWidth(), 0).contains(inside):
                is_last = line.lineNumber() == layout.lineCount() - 1
                return block.position() + line.textStart() + line.textLength() - (not is_last)
        return None

    def description_at(self, point: QPoint) -> str:
        position, index = self.position_at(point), self.live.index
        if position is None or index is None:
            return ""
        cursor = self.live.cursor(position, position)
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter)
        ids = index.between(position, max(cursor.position(), position + 1)).ids[:12].tolist()
        return "\n\n".join(describe(piece) for piece in map(index.tokenizer.piece, ids) if piece)

    def visible_range(self) -> tuple[int, int]:
        corner = self.viewport().rect().bottomRight()
        return self.cursorForPosition(QPoint(0, 0)).position(), self.cursorForPosition(corner).position()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._tiles.paint(event.rect())
        super().paintEvent(event)
        if self.live.overflow is not None:
            self._paint_overflow(self.live.overflow)

    def _paint_overflow(self, cursor: QTextCursor) -> None:
        """A line where the room runs out, and a veil over what does not fit."""
        theme, page = self._workspace.theme, self.viewport().rect()
        first, last = self.visible_range()
        if cursor.position() > last:
            return
        veil = theme.colour("page")
        veil.setAlpha(105)
        with QPainter(self.viewport()) as painter:
            if cursor.position() < first:
                painter.fillRect(page, veil)
                painter.fillRect(0, 0, 3, page.height(), theme.colour("bad"))
                return
            mark = self.cursorRect(cursor)
            painter.fillRect(mark.left(), mark.top(), page.width(), mark.height(), veil)
            painter.fillRect(0, mark.bottom() + 1, page.width(), page.height(), veil)
            painter.setPen(QPen(theme.colour("bad"), 2))
            corners = [
                (page.width(), mark.top()),
                (mark.left(), mark.top()),
                (mark.left(), mark.bottom()),
                (1, mark.bottom()),
                (1, page.height()),
            ]
            painter.drawPolyline([QPoint(*corner) for corner in corners])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre_column()
        self._tiles.forget()
        super().resizeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), plain_tooltip(self.description_at(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif turn := event.angleDelta().y():
            self._workspace.set_view(zoom=self._workspace.zoom + (1 if turn > 0 else -1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.InsertLineSeparator):
            self.insertPlainText("\n")  # Qt would insert U+2028, which looks the same but costs more
        elif (
            event.key() == Qt.Key.Key_Backspace
            and not cursor.hasSelection()
            and self._in_fold(cursor.position() - 1)
        ):
            self._delete_across_fold(
                cursor.position(), cursor.position() - len(FOLD), QTextCursor.MoveOperation.PreviousCharacter
            )
        elif (
            event.key() == Qt.Key.Key_Delete
            and not cursor.hasSelection()
            and self._in_fold(cursor.position() + 1)
        ):
            self._delete_across_fold(
                cursor.position(), cursor.position() + len(FOLD), QTextCursor.MoveOperation.NextCharacter
            )
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.textCursor().hasSelection() and event.reason() == QContextMenuEvent.Reason.Mouse:
            self.setTextCursor(self.cursorForPosition(event.pos()))
        menu = self.createStandardContextMenu()
        menu.addSeparator()
        menu.addActions([action for action in self.window().actions() if action.property("forTokens")])
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor = self.textCursor()
        data = QMimeData()  # Qt's own would turn no-break spaces into spaces, and keep folds
        data.setText(self.live.text(cursor.selectionStart(), cursor.selectionEnd()))
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = normalise_newlines(source.text())
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        if self.live.length - (end - start) + len(text) > EDITOR_LIMIT:
            self._workspace.jobs.failed.emit(
                str(too_large(self.tr("With that paste, the text"), EDITOR_LIMIT))
            )
        elif text and not self.isReadOnly():
            self.live.replace(start, end, text, self.ensureCursorVisible)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction() if dropped_paths(event.mimeData()) else super().dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_paths(event.mimeData()):
            self.dragLeaveEvent(QDragLeaveEvent())
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.files_dropped.emit(paths)
        else:
            super().dropEvent(event)

    def _in_fold(self, position: int) -> bool:
        document = self.live.qt
        return (
            document.characterAt(position - 1) == FOLD_MARK
            and document.characterAt(position) == "\u2029"
            and position < self.live.length
        )

    def _delete_across_fold(self, near: int, far: int, step: QTextCursor.MoveOperation) -> None:
        cursor = self.live.cursor(near, far)
        cursor.movePosition(step, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()

    def _follow_cursor(self) -> None:
        cursor = self.textCursor()
        position = cursor.position()
        if self._in_fold(position):
            # Typing inside a fold would break it. Step over it when moving right, otherwise stop before it.
            position += 1 if self._last_position == position - 1 else -1
            keep = cursor.hasSelection()
            cursor.setPosition(
                position, QTextCursor.MoveMode.KeepAnchor if keep else QTextCursor.MoveMode.MoveAnchor
            )
            self.setTextCursor(cursor)
        self._last_position = position
        self.live.note_selection(cursor.selectionStart(), cursor.selectionEnd())

    def _follow_state(self) -> None:
        if self.isReadOnly() != self.live.busy:
            self.setReadOnly(self.live.busy)

    def _select(self, start: int, end: int) -> None:
        scrolled = self.verticalScrollBar().value()
        self.setTextCursor(self.live.cursor(start, end))
        if self.verticalScrollBar().value() != scrolled:
            self.centerCursor()

    def _repaint_range(self, start: int, end: int) -> None:
        """Qt repaints the edited paragraph, but an edit can change tokens in the next ones too."""
        block = self.live.qt.findBlock(start)
        if start == 0 or end > block.position() + block.length():
            self.viewport().update()

    def _redraw(self) -> None:
        self._tiles.forget()
        self.viewport().update()

    def _restyle(self) -> None:
        theme = self._workspace.theme
        font = theme.reading_font(_BASE_POINTS * 1.1**self._workspace.zoom)
        if font != self.font():
            self.setFont(font)
            self.live.qt.setDefaultFont(font)
            self.setTabStopDistance(4 * self.fontMetrics().averageCharWidth())
        selection = theme.colour("accent")
        selection.setAlpha(85)
        translucent = selection.name(selection.NameFormat.HexArgb)  # so that the tiles show through
        self.setStyleSheet(f"QPlainTextEdit {{ selection-background-color: {translucent}; }}")
        # It fills its own background, which spares Qt painting every widget behind it.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self._centre_column()
        self._redraw()

    def _centre_column(self) -> None:
        column = _COLUMN_CHARACTERS * self.fontMetrics().horizontalAdvance("n")
        margin = max(_LEAST_MARGIN, (self.width() - int(column * 0.92)) // 2)
        if self.viewportMargins().left() != margin:
            self.setViewportMargins(margin, 6, margin, 0)
