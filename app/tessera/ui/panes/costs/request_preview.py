"""A request's exact text."""

from PySide6.QtWidgets import QPlainTextEdit

from tessera.indexing.folds import utf16_length
from tessera.language import tr
from tessera.quoting.requests import Request

# Of the opening and of the text, each. Qt would take too long to lay out a whole book at every change.
_MOST_SHOWN = 60_000
_OPENING_LINES_IN_VIEW = 2


class RequestPreview(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._request: Request | None = None
        self.setAccessibleName(tr("The request as it is copied"))
        self.setProperty("look", "card")

    def show_request(self, request: Request) -> None:
        """It opens at the end of what the requests share, where this one's own text begins."""
        if request == self._request:
            return
        self._request = request
        opening = _shortened(request.opening)
        self.setPlainText(opening + request.numbering + _shortened(request.text))
        own_start = self.document().findBlock(utf16_length(opening))
        top = self.document().findBlockByNumber(max(0, own_start.blockNumber() - _OPENING_LINES_IN_VIEW))
        self.verticalScrollBar().setValue(top.firstLineNumber())


def _shortened(text: str) -> str:
    if len(text) <= _MOST_SHOWN:
        return text
    half = _MOST_SHOWN // 2
    gap = tr("[{count:,} more characters are copied here, but not shown]").format(count=len(text) - 2 * half)
    return f"{text[:half]}\n\n{gap}\n\n{text[-half:]}"
