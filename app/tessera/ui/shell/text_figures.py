"""The status bar's words and characters, and the size of the selection."""

from PySide6.QtCore import QObject, Signal

from tessera.language import tr, tr_plural
from tessera.tokenizing.words import count_words
from tessera.ui.state.places import Place
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.timers import later

# They follow a moment after the total, so that a keystroke is painted first.
_DELAY_MS = 30


class TextFigures(QObject):
    """`texts` has the one that matters most first."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._selection = ""
        self._whole: list[str] = []
        self._timer = later(self, _DELAY_MS, self._measure)
        for signal in (workspace.tokens_changed, workspace.selection_changed):
            signal.connect(self._measure_soon)
        workspace.model_changed.connect(self._measure_soon)
        workspace.view_changed.connect(self._measure_soon)

    @property
    def texts(self) -> list[str]:
        return [self._selection] if self._selection else self._whole

    def _measure_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _measure(self) -> None:
        document = self._workspace.document
        self._whole = self._figures_of_whole()
        start, end = document.selection
        if end > start and document.counted:
            self._measure_selection()
        else:
            self._workspace.tasks.cancel(self, "selection")
            self._selection = ""
        self.changed.emit()

    def _figures_of_whole(self) -> list[str]:
        index = self._workspace.document.counted
        if index is None:
            return []
        figures = [] if index.words is None else [_words(index.words)]
        characters = tr_plural("{count:,} character", "{count:,} characters", index.characters)
        figures.append(characters.format(count=index.characters))
        if self._workspace.marks_are_approximate:
            figures.insert(1, tr("the marks are only a guide"))
        ratio = index.per_word(index.total)
        if ratio and self._workspace.place is Place.EXPLORE:
            figures.append(tr("{ratio:.2f} tokens a word").format(ratio=ratio))
        return figures

    def _measure_selection(self) -> None:
        workspace = self._workspace
        selected = workspace.document.snapshot_of_selection()
        tiles = len(workspace.document.current_tokens())
        method = workspace.method
        is_claudes = bool(method.claude) and workspace.place is Place.WRITE

        def work(_: Task) -> str:
            from tessera.tokenizing.counters import count

            text = selected()
            tokens = count(workspace.services.counters.of(method), [text]) if is_claudes else tiles
            message = tr_plural(
                "Selected: {words}, {count:,} token", "Selected: {words}, {count:,} tokens", tokens
            )
            return message.format(words=_words(count_words(text)), count=tokens)

        workspace.tasks.run(self, "selection", work, self._show_selection)

    def _show_selection(self, text: str) -> None:
        self._selection = text
        self.changed.emit()


def _words(number: int) -> str:
    return tr_plural("{count:,} word", "{count:,} words", number).format(count=number)
