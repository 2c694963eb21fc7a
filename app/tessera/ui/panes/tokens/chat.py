"""Build a conversation and see it as the model does."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from tessera.language import tr
from tessera.tokenizing.chat import CHAT_FORMATS, ChatToken, Message, render_chat
from tessera.tokenizing.protocol import Tokenizer
from tessera.ui.panes.common.pane import Pane, scrolling
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import (
    IconButton,
    boxed,
    button,
    choice,
    choose,
    column,
    label,
    row,
    show_text,
    text_area,
)
from tessera.ui.widgets.chips import ChipLook, ChipView, token_chips
from tessera.ui.widgets.theme import Theme

_MOST_CHIPS = 1500


class MessageRow(QWidget):
    changed = Signal()
    removed = Signal()

    def __init__(self, theme: Theme, message: Message) -> None:
        super().__init__()
        roles = [
            (tr("System"), "system"),
            (tr("User"), "user"),
            (tr("Assistant"), "assistant"),
        ]
        self.role = choice(tr("Who speaks"), roles, self.changed.emit)
        choose(self.role, message.role)
        self.text = text_area(tr("Message"), lines=1 if len(message.text) < 60 else 3)
        self.text.setPlainText(message.text)
        self.text.textChanged.connect(self.changed)
        self.setLayout(
            row(
                self.role,
                (self.text, 1),
                IconButton(theme, "x", tr("Remove this message"), self.removed.emit),
            )
        )

    def message(self) -> Message:
        return Message(self.role.currentData(), self.text.document().toRawText().replace("\u2029", "\n"))


class ChatPane(Pane):
    """With a `window`, the oldest messages that do not fit in that many tokens are shown as fallen out."""

    def __init__(self, workspace: Workspace, messages: list[Message] | None = None, window: int = 0) -> None:
        super().__init__(workspace)
        self._window = window
        self.rows: list[MessageRow] = []
        self.tokens: list[ChatToken] = []
        self.dropped = 0
        formats = [(tr("harmony (gpt-oss)"), "harmony"), (tr("ChatML (qwen3)"), "chatml")]
        self.format = choice(tr("Chat format"), formats, self.schedule)
        self.chips = ChipView(workspace.theme, tr("What the model receives"), rows=3)
        self.totals, self.overflow = label(wrap=True), label(look="warning", wrap=True)
        self._list = column(spacing=4)
        self._scroller = scrolling(column(self._list, None))
        self.selection_button = button(tr("Add selection"), self._add_selection)
        self.selection_button.setToolTip(tr("Add the text that is selected in the editor as a message"))
        buttons = row(button(tr("Add message"), self._add_blank), self.selection_button, (self.format, 1))
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self.splitter.setProperty("look", "gap")
        self.splitter.addWidget(boxed(column((self._scroller, 1), buttons)))
        self.splitter.addWidget(boxed(column((self.chips, 1), self.overflow, self.totals)))
        self.splitter.setSizes([1000, 2000])
        self.setLayout(column(self.splitter, margin=10))
        self.overflow.hide()
        default = [
            Message("system", tr("You are a helpful editor.")),
            Message("user", tr("Hello there")),
        ]
        for message in messages or default:
            self.add(message)

    def add(self, message: Message) -> MessageRow:
        added = MessageRow(self.workspace.theme, message)
        added.changed.connect(self.schedule)
        added.removed.connect(partial(self._remove, added))
        self.rows.append(added)
        self._list.addWidget(added)
        self.schedule()
        return added

    def refresh(self) -> None:
        chat_format, messages = self.format.currentData(), [each.message() for each in self.rows]
        catalog = self.workspace.services.catalog

        def work(_: Task) -> tuple[Tokenizer, list[ChatToken]]:
            tokenizer = catalog.load(CHAT_FORMATS[chat_format])
            return tokenizer, render_chat(tokenizer, chat_format, messages)

        self.workspace.tasks.run(self, "chat", work, self._show)

    def _show(self, result: tuple[Tokenizer, list[ChatToken]]) -> None:
        tokenizer, tokens = result
        self.tokens = tokens
        excess = len(tokens) - self._window if self._window else 0
        self.dropped = tokens[excess - 1].message + 1 if excess > 0 else 0
        chips = token_chips(tokenizer, [token.id for token in tokens[:_MOST_CHIPS]])
        for number, (chip, token) in enumerate(zip(chips, tokens, strict=False)):
            kept: ChipLook = chip.look or ("faded" if token.framing else "")
            look: ChipLook = "note" if token.message < self.dropped else kept
            chips[number] = chip._replace(look=look, starts_line=token.message != tokens[number - 1].message)
        self.chips.set_chips(chips)
        framing = sum(token.framing for token in tokens)
        text = tr("Text: {0:,} tokens\nFraming: {1:,} tokens (markers and roles)\nIn all: {2:,}")
        self.totals.setText(
            text.format(len(tokens) - framing, framing, len(tokens))
            + (tr(" of {0:,}").format(self._window) if self._window else "")
        )
        show_text(
            self.overflow,
            tr("Too long. Messages that fell out: {0}.").format(self.dropped) if self.dropped else "",
        )
        for each in self.rows:
            if each.text.hasFocus():
                self._scroller.ensureWidgetVisible(each)

    def _add_blank(self) -> None:
        answering = bool(self.rows) and self.rows[-1].message().role == "user"
        self.add(Message("assistant" if answering else "user", "")).text.setFocus()

    def _add_selection(self) -> None:
        document = self.workspace.document
        start, end = document.selection
        if end > start:
            self.add(Message("user", document.text(start, end))).text.setFocus()
        else:
            self.workspace.announced.emit(tr("Select some text in the editor first."))

    def _remove(self, removed: MessageRow) -> None:
        self.rows.remove(removed)
        removed.deleteLater()
        self.schedule()
