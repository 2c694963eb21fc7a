"""Puts a huge text into a document a part at a time, so that the window keeps answering."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCursor, QTextDocument

PART_LENGTH = 500_000


def insert(cursor: QTextCursor, text: str) -> None:
    """Replace the cursor's selection with exactly this text."""
    if not text:
        cursor.removeSelectedText()
    elif text.startswith(("\ufeff", "\ufffe")):
        # PySide takes either for a byte order mark, so it is given a real one to take.
        cursor.insertText("\ufeff" + text)
    else:
        cursor.insertText(text)


class Insertion(QObject):
    """All its parts are one undo step. Nothing else may edit the document until it ends."""

    def __init__(
        self,
        cursor: QTextCursor,
        text: str,
        progressed: Callable[[float], object],
        finished: Callable[[], object],
    ) -> None:
        super().__init__(cursor.document())
        self._cursor = cursor
        self._text = text
        self._progressed = progressed
        self._finished = finished
        self._done = 0
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._insert_part)

    def start(self) -> None:
        self._cursor.beginEditBlock()
        # Qt would merge the first line with what was just typed, and undo could then not part the two.
        self._cursor.insertBlock()
        self._cursor.deletePreviousChar()
        self._cursor.endEditBlock()
        self._timer.start()
        self._insert_part()

    def finish_now(self) -> None:
        while self._timer.isActive():
            self._insert_part()

    def stop(self) -> None:
        self._timer.stop()
        self._text = ""
        self.deleteLater()

    def take_back(self) -> None:
        """Leave the document as it was, and with no way to redo the part that went in."""
        self.stop()
        document = self._cursor.document()
        document.undo()
        document.clearUndoRedoStacks(QTextDocument.Stacks.RedoStack)

    def _insert_part(self) -> None:
        part = self._text[self._done : self._done + PART_LENGTH]
        self._done += len(part)
        self._cursor.joinPreviousEditBlock()
        insert(self._cursor, part)
        self._cursor.endEditBlock()
        if self._done < len(self._text):
            self._progressed(self._done / len(self._text))
        else:
            self.stop()
            self._finished()
