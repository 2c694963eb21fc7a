"""What the panes share: the current document, tokenizer and model."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tessera.pricing import DEFAULT_MODEL
from tessera.services import Services
from tessera.storage.settings import LARGEST_ZOOM, SMALLEST_ZOOM
from tessera.tokenizing.bundled import DEFAULT_TOKENIZER
from tessera.tokenizing.protocol import Tokenizer
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.tasks import Tasks
from tessera.ui.widgets.theme import Theme

if TYPE_CHECKING:
    from tessera.pricing.prices import Model


class Workspace(QObject):
    """Its signals follow whichever document is current, so a pane connects only once."""

    document_changed = Signal()
    edited = Signal()
    tokens_changed = Signal()
    selection_changed = Signal()
    state_changed = Signal()
    tokenizer_changed = Signal()
    model_changed = Signal()
    view_changed = Signal()
    library_changed = Signal()
    token_requested = Signal(int)
    prices_changed = Signal()
    scope_changed = Signal()
    marks_changed = Signal()
    split_requested = Signal(int)
    find_requested = Signal(str)
    announced = Signal(str)

    def __init__(self, services: Services, tasks: Tasks, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.services, self.tasks, self.theme = services, tasks, theme
        self.document = OpenDocument(tasks, "", self)
        settings = services.settings
        self.tokenizer_name = settings.tokenizer_name or DEFAULT_TOKENIZER
        self.tokenizer: Tokenizer | None = None
        self.tokenizer_problem = ""
        self.model_name = settings.model_name or DEFAULT_MODEL
        self.allow_special = settings.allow_special
        self.highlight = settings.highlight
        self.white_space = settings.white_space
        self.zoom = settings.zoom
        self.is_open: Callable[[Path], bool] = lambda _: False
        self._relay(connect=True)

    @property
    def model(self) -> "Model":
        models = self.services.prices.models
        return models.get(self.model_name) or models.get(DEFAULT_MODEL) or next(iter(models.values()))

    def set_document(self, document: OpenDocument) -> None:
        self._relay(connect=False)
        self.document = document
        self._relay(connect=True)
        document.use_tokenizer(self.tokenizer, self.allow_special)
        for signal in (
            self.document_changed,
            self.state_changed,
            self.tokens_changed,
            self.selection_changed,
        ):
            signal.emit()

    def choose_model(self, name: str) -> None:
        self.model_name = name
        self.choose_tokenizer(self.model.tokenizer)
        self.model_changed.emit()

    def choose_tokenizer(self, name: str) -> None:
        catalog = self.services.catalog
        self.tokenizer_name, self.tokenizer_problem = name, ""
        self.tasks.cancel(self, "tokenizer")
        self._use(catalog.loaded(name))
        if self.tokenizer is None:
            self.tasks.run(
                self, "tokenizer", lambda _: _prepared(catalog.load(name)), self._use, failed=self._fail
            )

    def set_allow_special(self, allow: bool) -> None:
        self.allow_special = allow
        self._use(self.tokenizer)

    def set_view(
        self, *, highlight: bool | None = None, white_space: bool | None = None, zoom: int | None = None
    ) -> None:
        self.highlight = self.highlight if highlight is None else highlight
        self.white_space = self.white_space if white_space is None else white_space
        self.zoom = self.zoom if zoom is None else min(max(zoom, SMALLEST_ZOOM), LARGEST_ZOOM)
        self.view_changed.emit()

    def remember(self) -> None:
        settings = self.services.settings
        settings.model_name = self.model_name
        settings.tokenizer_name = self.tokenizer_name
        settings.allow_special = self.allow_special
        settings.highlight = self.highlight
        settings.white_space = self.white_space
        settings.zoom = self.zoom

    def _use(self, tokenizer: Tokenizer | None) -> None:
        self.tokenizer = tokenizer
        self.document.use_tokenizer(tokenizer, self.allow_special)
        self.tokenizer_changed.emit()

    def _fail(self, problem: str) -> None:
        self.tokenizer_problem = problem
        self.tasks.failed.emit(problem)
        self.tokenizer_changed.emit()

    def _relay(self, *, connect: bool) -> None:
        document = self.document
        for source, target in (
            (document.edited, self.edited),
            (document.tokens_changed, self.tokens_changed),
            (document.selection_changed, self.selection_changed),
            (document.scope_changed, self.scope_changed),
            (document.marks_changed, self.marks_changed),
            (document.state_changed, self.state_changed),
        ):
            source.connect(target) if connect else source.disconnect(target)


def _prepared(tokenizer: Tokenizer) -> Tokenizer:
    """Build the tokenizer's lazy tables now, off the window's thread."""
    tokenizer.tokenize("a")
    return tokenizer
