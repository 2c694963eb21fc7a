"""What the page says of the text under the pointer."""

from PySide6.QtGui import QTextCursor

from tessera.indexing.folds import utf16_length
from tessera.indexing.positions import Position
from tessera.language import tr_plural
from tessera.tokenizing.words import word_spans
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.widgets.chips import describe

_MOST_TOKENS_DESCRIBED = 12


def tokens_described(document: OpenDocument, position: Position) -> str:
    """Each token in the glyph at a position."""
    index = document.index
    if index is None:
        return ""
    cursor = document.cursor(position, position)
    cursor.movePosition(QTextCursor.MoveOperation.NextCharacter)
    glyph_end = Position(max(cursor.position(), position + 1))
    ids = index.between(position, glyph_end).ids[:_MOST_TOKENS_DESCRIBED].tolist()
    pieces = map(index.tokenizer.piece, ids)
    return "\n\n".join(describe(piece) for piece in pieces if piece)


def word_described(document: OpenDocument, position: Position) -> str:
    """What the word at a position takes, if that is more than one token."""
    index = document.counted
    if index is None:
        return ""
    block = document.qt.findBlock(position)
    text = block.text()
    for start, end in word_spans(text):
        word_end = Position(block.position() + utf16_length(text[:end]))
        if word_end > position:
            word = text[start:end]
            word_start = Position(word_end - utf16_length(word))
            count = len(index.numbers_between(word_start, word_end))
            message = tr_plural("“{word}” takes {count} token.", "“{word}” takes {count} tokens.", count)
            return message.format(word=word, count=count) if word_start <= position and count > 1 else ""
    return ""
