"""The deleting keys in a folded paragraph. Left to Qt, they could take half a fold and leave the rest."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor

from tessera.indexing.folds import FOLD
from tessera.indexing.positions import Position
from tessera.ui.state.text_buffer import TextBuffer

_Move = QTextCursor.MoveOperation
_DELETED_BY = {
    QKeySequence.StandardKey.Delete: _Move.NextCharacter,
    QKeySequence.StandardKey.DeleteEndOfWord: _Move.NextWord,
    QKeySequence.StandardKey.DeleteEndOfLine: _Move.EndOfBlock,
    QKeySequence.StandardKey.DeleteStartOfWord: _Move.PreviousWord,
    QKeySequence.StandardKey.Backspace: _Move.PreviousCharacter,
}
_BACKWARDS = (_Move.PreviousWord, _Move.PreviousCharacter)


def delete_beside_fold(document: TextBuffer, cursor: QTextCursor, event: QKeyEvent) -> bool:
    """Carry out the key if it deletes and the cursor's line has a fold at either end. False otherwise."""
    block = cursor.block()
    line_start = block.position()
    line_end = line_start + block.length() - 1
    if cursor.hasSelection() or not (document.splits_fold(line_start - 1) or document.splits_fold(line_end)):
        return False
    move = _reach_of(event)
    if move is None:
        return False
    direction = -1 if move in _BACKWARDS else 1
    while document.splits_fold(cursor.position() + direction):
        cursor.setPosition(cursor.position() + direction * len(FOLD), QTextCursor.MoveMode.KeepAnchor)
    cursor.movePosition(move, QTextCursor.MoveMode.KeepAnchor)
    document.replace(Position(cursor.selectionStart()), Position(cursor.selectionEnd()), "")
    return True


def _reach_of(event: QKeyEvent) -> QTextCursor.MoveOperation | None:
    for key, move in _DELETED_BY.items():
        if event.matches(key):
            return move
    return _Move.PreviousCharacter if event.key() == Qt.Key.Key_Backspace else None
