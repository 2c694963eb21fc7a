"""What the panes share: the current document, tokenizer and model, and the quote that follows from them."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal, SignalInstance

from tessera.documents.reading_options import ReadingOptions
from tessera.pricing import DEFAULT_MODEL
from tessera.quoting.plan import Plan
from tessera.services import Services
from tessera.storage.settings import LARGEST_ZOOM, SMALLEST_ZOOM
from tessera.tokenizing import DEFAULT_TOKENIZER
from tessera.tokenizing.protocol import Tokenizer
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.tasks import Tasks
from tessera.ui.widgets.theme import Theme

if TYPE_CHECKING:
    from tessera.pricing.methods import Method
    from tessera.pricing.prices import Model
    from tessera.ui.state.live_quote import LiveQuote, QuoteInputs


class Workspace(QObject):
    # These follow whichever document is current, so a pane connects only once.
    edited = Signal()
    tokens_changed = Signal()
    selection_changed = Signal()
    state_changed = Signal()
    plan_changed = Signal()
    marks_changed = Signal()
    outline_changed = Signal()

    document_changed = Signal()
    tokenizer_changed = Signal()
    model_changed = Signal()
    view_changed = Signal()
    library_changed = Signal()
    prices_changed = Signal()

    # One pane asks, and whichever can answers.
    token_requested = Signal(int)
    find_requested = Signal(str)
    announced = Signal(str)

    def __init__(self, services: Services, tasks: Tasks, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        settings = services.settings
        self.services = services
        self.tasks = tasks
        self.theme = theme
        self.document = self.new_document("", self)
        self.tokenizer_name = settings.tokenizer_name or DEFAULT_TOKENIZER
        self.tokenizer: Tokenizer | None = None
        self.tokenizer_problem = ""
        self.model_name = settings.model_name or DEFAULT_MODEL
        self.allow_special = settings.allow_special
        self.highlight = settings.highlight
        self.white_space = settings.white_space
        self.zoom = settings.zoom
        self.is_open: Callable[[Path], bool] = lambda _: False
        for source, relay in self._relays():
            source.connect(relay)

    @property
    def model(self) -> "Model":
        models = self.services.prices.models
        return models.get(self.model_name) or models[DEFAULT_MODEL]

    @property
    def method(self) -> "Method":
        """How the model's tokens are counted."""
        from tessera.pricing.methods import method_for

        return method_for(self.model)

    @property
    def reading_options(self) -> ReadingOptions:
        return ReadingOptions(keep_emphasis=self.services.settings.keep_emphasis)

    @cached_property
    def quote(self) -> "LiveQuote":
        """It starts when it is first asked for: after the first paint, and in a lesson never."""
        from tessera.ui.state.live_quote import LiveQuote

        quote = LiveQuote(self.services.counters, self.tasks, self._quote_inputs, self)
        for signal in (self.edited, self.selection_changed, self.state_changed):
            signal.connect(quote.refresh_after_a_pause)
        for signal in (
            self.document_changed,
            self.plan_changed,
            self.outline_changed,
            self.model_changed,
            self.prices_changed,
            self.tokenizer_changed,
        ):
            signal.connect(quote.refresh)
        return quote

    def new_document(self, title: str, parent: QObject) -> OpenDocument:
        return OpenDocument(self.tasks, title, Plan().with_job(self.services.jobs.default()), parent)

    def set_document(self, document: OpenDocument) -> None:
        for source, relay in self._relays():
            source.disconnect(relay)
        self.document = document
        for source, relay in self._relays():
            source.connect(relay)
        document.use_tokenizer(self.tokenizer, self.allow_special)
        self.document_changed.emit()
        self.state_changed.emit()
        self.tokens_changed.emit()
        self.selection_changed.emit()

    def choose_model(self, name: str) -> None:
        self.model_name = name
        self.choose_tokenizer(self.model.tokenizer)
        self.model_changed.emit()

    def choose_tokenizer(self, name: str) -> None:
        catalog = self.services.catalog
        self.tokenizer_name = name
        self.tokenizer_problem = ""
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
        if highlight is not None:
            self.highlight = highlight
        if white_space is not None:
            self.white_space = white_space
        if zoom is not None:
            self.zoom = min(max(zoom, SMALLEST_ZOOM), LARGEST_ZOOM)
        self.view_changed.emit()

    def remember(self) -> None:
        settings = self.services.settings
        settings.model_name = self.model_name
        settings.tokenizer_name = self.tokenizer_name
        settings.allow_special = self.allow_special
        settings.highlight = self.highlight
        settings.white_space = self.white_space
        settings.zoom = self.zoom

    def _quote_inputs(self) -> "QuoteInputs":
        from tessera.quoting.quote import Tariff
        from tessera.ui.state.live_quote import quote_inputs

        tariff = Tariff(self.model, self.services.prices, self.services.currency)
        return quote_inputs(self.document, tariff, self.reading_options, allow_special=self.allow_special)

    def _use(self, tokenizer: Tokenizer | None) -> None:
        self.tokenizer = tokenizer
        self.document.use_tokenizer(tokenizer, self.allow_special)
        self.tokenizer_changed.emit()

    def _fail(self, problem: str) -> None:
        self.tokenizer_problem = problem
        self.tasks.failed.emit(problem)
        self.tokenizer_changed.emit()

    def _relays(self) -> list[tuple[SignalInstance, SignalInstance]]:
        document = self.document
        return [
            (document.edited, self.edited),
            (document.tokens_changed, self.tokens_changed),
            (document.selection_changed, self.selection_changed),
            (document.state_changed, self.state_changed),
            (document.plan_changed, self.plan_changed),
            (document.marks_changed, self.marks_changed),
            (document.corrected, self.outline_changed),
            (document.earlier_changed, self.outline_changed),
        ]


def _prepared(tokenizer: Tokenizer) -> Tokenizer:
    """Build the tokenizer's lazy tables now, off the window's thread."""
    tokenizer.tokenize("a")
    return tokenizer
