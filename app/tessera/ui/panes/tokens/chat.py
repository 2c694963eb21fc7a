"""Build a conversation and see it as the model does."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from tessera.language import tr, tr_plural
from tessera.tokenizing.chat import (
    ChatFormat,
    ChatRole,
    ChatToken,
    Message,
    count_framing,
    has_standard_message,
    messages_fallen_out,
    next_speaker,
    render_chat,
)
from tessera.tokenizing.protocol import Tokenizer
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import IconButton, button
from tessera.ui.widgets.chips import Chip, ChipView, token_chips
from tessera.ui.widgets.fields import Choice, text_area
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import boxed, column, row, scrolling
from tessera.ui.widgets.theme import Theme

_MOST_CHIPS = 1500
_LONGEST_ONE_LINER = 59
# Of the messages and the tokens. Only their ratio counts.
_HEIGHTS = [1000, 2000]


class MessageRow(QWidget):
    changed = Signal()
    removed = Signal()

    def __init__(self, theme: Theme, message: Message) -> None:
        super().__init__()
        self.role = Choice(tr("Who speaks"), {role: role.label for role in ChatRole}, message.role)
        self.text = text_area(tr("Message"), lines=1 if len(message.text) <= _LONGEST_ONE_LINER else 3)
        self.text.setPlainText(message.text)
        remove = IconButton(theme, "x", tr("Remove this message"), self.removed.emit)
        self.setLayout(row(self.role, (self.text, 1), remove))
        self.role.changed.connect(self.changed)
        self.text.textChanged.connect(self.changed)

    def message(self) -> Message:
        # toPlainText() would turn no-break spaces into spaces.
        text = self.text.document().toRawText().replace("\u2029", "\n")
        return Message(self.role.value, text)


class ChatPane(Pane):
    """Messages above, and their tokens below.

    With a `window`, the oldest messages that do not fit in that many tokens are shown as fallen out.
    """

    def __init__(self, workspace: Workspace, messages: list[Message] | None = None, window: int = 0) -> None:
        super().__init__(workspace)
        self._window = window
        self.rows: list[MessageRow] = []
        self.tokens: list[ChatToken] = []
        self.dropped = 0
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self.splitter.setProperty("look", "gap")
        self.splitter.addWidget(self._make_messages_half())
        self.splitter.addWidget(self._make_tokens_half())
        self.splitter.setSizes(_HEIGHTS)
        self.setLayout(column(self.splitter, margin=10))
        self.overflow.hide()
        for message in messages or _example_messages():
            self.add(message)

    def _make_messages_half(self) -> QWidget:
        self._list = column(spacing=4)
        self._scroller = scrolling(column(self._list, None))
        self.format = Choice(tr("Chat format"), {each: each.label for each in ChatFormat})
        self.format.changed.connect(self.schedule)
        self.selection_button = button(tr("Add selection"), self._add_selection)
        self.selection_button.setToolTip(tr("Add the text that is selected in the editor as a message"))
        buttons = row(button(tr("Add message"), self._add_blank), self.selection_button, (self.format, 1))
        return boxed(column((self._scroller, 1), buttons))

    def _make_tokens_half(self) -> QWidget:
        self.chips = ChipView(self.workspace.theme, tr("What the model receives"), rows=3)
        self.overflow = label(look="warning", wrap=True)
        self.totals = label(wrap=True)
        return boxed(column((self.chips, 1), self.overflow, self.totals))

    def add(self, message: Message) -> MessageRow:
        added = MessageRow(self.workspace.theme, message)
        added.changed.connect(self.schedule)
        added.removed.connect(partial(self._remove, added))
        self.rows.append(added)
        self._list.addWidget(added)
        self.schedule()
        return added

    def refresh(self) -> None:
        chat_format = self.format.value
        messages = self._messages()
        catalog = self.workspace.services.catalog

        def work(_: Task) -> tuple[Tokenizer, list[ChatToken]]:
            tokenizer = catalog.load(chat_format.tokenizer_name)
            return tokenizer, render_chat(tokenizer, chat_format, messages)

        self.workspace.tasks.run(self, "chat", work, self._show)

    def _messages(self) -> list[Message]:
        return [each.message() for each in self.rows]

    def _show(self, result: tuple[Tokenizer, list[ChatToken]]) -> None:
        tokenizer, self.tokens = result
        self.dropped = messages_fallen_out(self.tokens, self._window)
        self.chips.set_chips(self._make_chips(tokenizer))
        self.totals.setText(self._totals_text())
        warning = tr("Too long. Messages that fell out: {count}.").format(count=self.dropped)
        show_text(self.overflow, warning if self.dropped else "")
        for each in self.rows:
            if each.text.hasFocus():
                self._scroller.ensureWidgetVisible(each)

    def _make_chips(self, tokenizer: Tokenizer) -> list[Chip]:
        shown = self.tokens[:_MOST_CHIPS]
        plain_chips = token_chips(tokenizer, [token.id for token in shown])
        chips = []
        for token, chip in zip(shown, plain_chips, strict=True):
            if token.message < self.dropped:
                chip = chip._replace(look="note")
            elif token.framing and not chip.look:
                chip = chip._replace(look="faded")
            # Every message opens with the same marker, and a typed one stays text.
            chips.append(chip._replace(starts_line=token.id == shown[0].id))
        return chips

    def _totals_text(self) -> str:
        total = len(self.tokens)
        framing = count_framing(self.tokens)
        text = total - framing
        text_line = tr_plural("Text: {count:,} token", "Text: {count:,} tokens", text)
        total_line = tr("In all: {count:,} of {window:,}") if self._window else tr("In all: {count:,}")
        lines = [
            text_line.format(count=text),
            self._framing_line(framing).format(count=framing),
            total_line.format(count=total, window=self._window),
        ]
        return "\n".join(lines)

    def _framing_line(self, count: int) -> str:
        if has_standard_message(self.format.value, self._messages()):
            return tr_plural(
                "Framing: {count:,} token (markers, roles and harmony’s own system message)",
                "Framing: {count:,} tokens (markers, roles and harmony’s own system message)",
                count,
            )
        return tr_plural(
            "Framing: {count:,} token (markers and roles)",
            "Framing: {count:,} tokens (markers and roles)",
            count,
        )

    def _add_blank(self) -> None:
        added = self.add(Message(next_speaker(self._messages()), ""))
        added.text.setFocus()

    def _add_selection(self) -> None:
        document = self.workspace.document
        start, end = document.selection
        if end > start:
            added = self.add(Message(ChatRole.USER, document.text(start, end)))
            added.text.setFocus()
        else:
            self.workspace.announced.emit(tr("Select some text in the editor first."))

    def _remove(self, removed: MessageRow) -> None:
        self.rows.remove(removed)
        removed.hide()  # or the second click of a double one could still reach it
        removed.deleteLater()
        self.schedule()


def _example_messages() -> list[Message]:
    return [
        Message(ChatRole.SYSTEM, tr("You are a helpful editor.")),
        Message(ChatRole.USER, tr("Hello there")),
    ]
